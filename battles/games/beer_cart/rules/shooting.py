"""The shooting phase: crossbows, and the machines of rules 6 to 9."""

from collections import Counter
from collections.abc import Sequence

from battles.games.beer_cart.rules import aiming, wounds
from battles.games.beer_cart.rules.charges import face_met
from battles.games.beer_cart.rules.nerve import roll_for_panic
from battles.games.beer_cart.rules.orders import Order
from battles.games.beer_cart.rules.play import Mark, Play
from battles.games.beer_cart.rules.templates import ARTILLERY_DIE, Under, landing, under_template
from battles.games.beer_cart.rules.units import Unit
from warroom.core.words import counted

CROSSBOW_STRENGTH = 4
BOLT_STRENGTH = 5
_EVERY_OTHER_TURN = 4  # each side's turn counts as one


def shoot(play: Play, orders: Sequence[Order]) -> None:
    board = play.board
    before = {unit: unit.standing for unit in board.on_table()}
    scorched: list[Unit] = []
    for order in orders:
        unit, target = board.units[order.unit], board.units[str(order.target)]
        if not unit.standing or not target.standing:
            play.tell(
                f"{unit.does('hold')} fire, as an earlier shot has done for it or its target."
            )
        elif aiming.names_a_range(unit):
            scorched += _lob(play, unit, target, order.range)
        else:
            play.marks.append(Mark("shot", unit.box.centre, target.box.centre))
            (_fire_bolt if unit.profile.is_machine else _fire_crossbows)(play, unit, target)
    roll_for_panic(play, scorched, "Drenched by the flame cannon")
    thinned = [it for it, count in before.items() if (count - it.standing) * 4 >= count]
    roll_for_panic(play, [it for it in thinned if it not in scorched], "A quarter down")


def _fire_crossbows(play: Play, unit: Unit, target: Unit) -> None:
    needed = aiming.to_hit(unit, target)
    dice = play.roll("hit", unit.id, aiming.crossbows_in_front(unit))
    hits = wounds.passes(dice, needed)
    play.tell(f"{unit} shoot at {target}, on {needed}+: {counted(hits, 'hit')}.", dice)
    needed = wounds.to_wound(CROSSBOW_STRENGTH, target.profile.toughness)
    wounded = wounds.roll_to_wound(play, unit, hits, needed)
    if count := wounds.paint(target, wounds.roll_to_save(play, target, wounded, CROSSBOW_STRENGTH)):
        play.tell(f"Splat: {wounds.painted_words(target, count)}.", (), 3, acts=count)


def _fire_bolt(play: Play, unit: Unit, target: Unit) -> None:
    needed, roll = aiming.to_hit(unit, target), play.roll("hit", unit.id)
    shot = f"{unit} looses a padded bolt at {target}, on {needed}+"
    if not wounds.passes(roll, needed):
        play.tell(f"{shot}, and startles a goat.", roll, 9)
        return
    first, *behind = _line_of_fire(unit, target)
    wounds.knock_out(target, first)
    play.tell(f"{shot}, and knocks out {target.some(1)}.", roll, 9, acts=1)
    for strength, slot in zip(range(BOLT_STRENGTH - 1, 0, -1), behind, strict=False):
        needed = wounds.to_wound(strength, target.profile.toughness)
        roll, flight = (
            play.roll("wound", unit.id),
            f"He flies into the next rank at Strength {strength}",
        )
        if not wounds.passes(roll, needed):
            play.tell(f"{flight}, needs {needed}+, and is caught.", roll, 9)
            return
        wounds.knock_out(target, slot)
        play.tell(f"{flight}, needs {needed}+, and knocks out another.", roll, 9, acts=1)


def _line_of_fire(gun: Unit, target: Unit) -> list[int]:
    """The slots that a bolt runs through: the fullest file, or from the flank the fullest rank."""
    standing = [slot for slot, it in enumerate(target.slots) if it == "standing"]
    if not target.is_regiment:
        return standing[:1]
    files, face = target.shape[0], face_met(gun, target)
    lines: dict[int, list[int]] = {}
    for slot in standing:
        lines.setdefault(slot // files if face == "flank" else slot % files, []).append(slot)
    return max(lines.values(), key=len)[:: -1 if face == "rear" else 1]


def _lob(play: Play, gun: Unit, target: Unit, named: int | None) -> list[Unit]:
    """Returns the units that must test for panic because of it."""
    board, is_flame = play.board, gun.profile.kind == "flame-cannon"
    if named is None:
        named = aiming.best_range(gun, target, aiming.outcomes_by_range(board, gun, target))
    roll, shot = play.roll("artillery", gun.id), f'{gun} names {named}" towards {target}'
    if not (extra := ARTILLERY_DIE.get(roll[0])):
        (_flame_misfires if is_flame else _cannon_misfires)(play, gun, shot, roll)
        return []
    end = landing(gun, target, named + extra)
    caught = under_template(board, gun, end)
    play.marks.append(Mark("flame" if is_flame else "burst", gun.box.centre, end))
    outcome = "" if caught else " Only the grass is painted."
    play.tell(f'{shot}, and the die adds {extra}".{outcome}', roll, 8 if is_flame else 6)
    if not is_flame:
        _burst(play, gun, caught)
        return []
    gun.ready_on_turn = board.turn + _EVERY_OTHER_TURN
    for it in caught:
        wounds.knock_out(it.unit, it.slot)
    counts = Counter(it.unit for it in caught)
    for unit, count in counts.items():
        whose = ", on its own side" * (unit.side == gun.side)
        text = f"A wave of paint knocks out {unit.some(count)}{whose}."
        play.tell(text, (), 8, acts=count)
    return list(counts)


def _burst(play: Play, gun: Unit, caught: list[Under]) -> None:
    splattered: dict[Unit, list[int]] = {}
    for unit, slot, is_knocked_out in caught:
        if is_knocked_out:
            wounds.knock_out(unit, slot)
            play.tell(
                f"The bag of paint lands on {unit.some(1)}, and knocks him out.", (), 6, acts=1
            )
        else:
            splattered.setdefault(unit, []).append(slot)
    for unit, slots in splattered.items():
        dice = play.roll("splatter", gun.id, len(slots))
        count = sum(
            wounds.paint(unit, 1, it) for it, face in zip(slots, dice, strict=True) if face >= 4
        )
        outcome = wounds.painted_words(unit, count) if count else f"{unit.does('stay')} clean"
        play.tell(f"The splatter sticks on 4+: {outcome}.", dice, 6, acts=count)


def _cannon_misfires(play: Play, gun: Unit, shot: str, roll: tuple[int, ...]) -> None:
    wounds.paint(gun, gun.standing)
    play.tell(
        f"{shot}. Misfire! The bag bursts in the barrel and paints the whole crew.", roll, 7, acts=1
    )


def _flame_misfires(play: Play, gun: Unit, shot: str, roll: tuple[int, ...]) -> None:
    play.tell(f"{shot}. Misfire! Something gurgles.", roll, 8)
    roll = play.roll("misfire", gun.id)
    if roll[0] <= 2:
        play.board.remove(gun, "burst")
        outcome = "The tank bursts: the machine is out, and its crew are a new colour."
    elif roll[0] <= 4:
        gun.ready_on_turn = play.board.turn + _EVERY_OTHER_TURN
        outcome = "The nozzle is clogged: no shot now, nor next turn."
    else:
        outcome = "It only dribbles: no shot this turn."
    play.tell(outcome, roll, 8, acts=1)
