"""The close combat phase, with rules 11 and 14."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from battles.games.beer_cart.rules import nerve, scenario, wounds
from battles.games.beer_cart.rules.board import Board, Face
from battles.games.beer_cart.rules.geometry import along, gap, inches
from battles.games.beer_cart.rules.movement import walk_towards
from battles.games.beer_cart.rules.orders import Ask
from battles.games.beer_cart.rules.play import Asking, Play
from battles.games.beer_cart.rules.troops import PANIC_SPREADS, SIDE_NAMES, SIDES, TOUCH
from battles.games.beer_cart.rules.units import Unit
from warroom.core.words import counted

_FOR_A_FACE: dict[Face, int] = {"front": 0, "flank": 1, "rear": 2}
_FULL_RANK, _MOST_RANKS = 4, 3


def fight(play: Play) -> Asking[None]:
    board = play.board
    _remind_the_slayers(play)
    broken: list[Unit] = []
    for units in list(_combats(board)):
        scores: Counter[int] = Counter()
        for _, together in groupby(sorted(units, key=_speed, reverse=True), _speed):
            # Equals strike together, so all their blows are counted before any lands.
            blows = [(unit, *it) for unit in together for it in _blows(board, unit)]
            for unit, foe, attacks in blows:
                scores[unit.side] += yield from _strike(play, unit, foe, attacks)
        broken += _decide(play, units, scores)
    shaken = [it for it in board.on_table() if any(_is_near_friend(it, other) for other in broken)]
    nerve.roll_for_panic(play, shaken, "Friends have broken")


def _remind_the_slayers(play: Play) -> None:
    for unit in [
        it for it in play.board.on_table() if it.profile.kind == "slayers" and it.standing
    ]:
        roll = play.roll("slayers", unit.id)
        unit.forgets = scenario.forgets_the_game(*roll)
        state = "forget that it is a game" if unit.forgets else "remember that it is a game"
        play.tell(
            f"{unit} {state}.", roll, 11, acts=unit.forgets and bool(play.board.foes_of(unit))
        )


def _combats(board: Board) -> Iterator[list[Unit]]:
    """Each group of units that are joined by fighting."""
    seen: set[Unit] = set()
    for first in board.on_table():
        if first not in seen and first.standing and board.foes_of(first):
            group = [first]
            for unit in group:
                group += [it for it in board.foes_of(unit) if it not in group]
            seen.update(group)
            yield group


def _speed(unit: Unit) -> tuple[bool, int]:
    return unit.has_charged, unit.profile.initiative


def _blows(board: Board, unit: Unit) -> Iterator[tuple[Unit, int]]:
    """Its face fights, as far as the enemy's face reaches with a corner at each end."""
    idle = unit.standing
    for foe in board.foes_of(unit):
        fighters = min(idle, _face_length(board, unit, foe), _face_length(board, foe, unit) + 2)
        idle -= fighters
        if fighters:
            yield foe, fighters * unit.profile.attacks


def _face_length(board: Board, unit: Unit, towards: Unit) -> int:
    files, ranks = unit.shape
    if (towards.id, unit.id, "flank") in board.melees:
        return ranks
    return files if unit.is_regiment else unit.standing


def _strike(play: Play, unit: Unit, foe: Unit, attacks: int) -> Asking[int]:
    """Returns the wounds that score."""
    rune, own = (yield from _rune_in_force(play, unit)), unit.profile
    needed = 3 if own.skill > foe.profile.skill else 4
    dice = () if rune == "hits" else play.roll("hit", unit.id, attacks)
    hits = attacks if rune == "hits" else wounds.passes(dice, needed)
    odds = "and cannot miss" if rune == "hits" else f"on {needed}+"
    play.tell(f"{unit.does('swing')} at {foe}, {odds}: {counted(hits, 'hit')}.", dice)
    needed = wounds.to_wound(own.strength, foe.profile.toughness)
    needed = min(needed, 4) if own.kind == "slayers" else needed
    count = hits if rune == "wounds" else wounds.roll_to_wound(play, unit, hits, needed)
    if rune != "no_save":
        count = wounds.roll_to_save(play, foe, count, own.strength)
    if count and foe.forgets:
        play.tell(f"{foe} ignore {counted(count, 'wound')}. It is only paint.", (), 11)
        return 0
    if count := wounds.paint(foe, count):
        play.tell(f"Daub: {wounds.painted_words(foe, count)}.", (), 3, acts=count)
    return count


def _rune_in_force(play: Play, thane: Unit) -> Asking[str]:
    if not thane.rune:
        return ""
    claim = scenario.RUNES[thane.rune]
    play.tell(f"{thane} shouts that the rune on his axe {claim}!", (), 14)
    play.end_phase("Close combat")
    (answer,) = yield Ask.about(1 - thane.side, "honour", [thane])
    enemy = SIDE_NAMES[1 - thane.side]
    reply = "honours it, with a sigh" if answer.honour else "points out that it is only paint"
    play.tell(f"{enemy} {reply}.", (), 14, acts=bool(answer.honour))
    return thane.rune if answer.honour else ""


def _decide(play: Play, units: list[Unit], wounds_dealt: Counter[int]) -> list[Unit]:
    """Returns those that broke."""
    board, left = play.board, [it for it in units if it.standing]
    if len({it.side for it in left}) < 2:
        return []
    red, blue = (wounds_dealt[side] + _bonus(board, left, side) for side in SIDES)
    loser, margin = int(red > blue), abs(red - blue)
    verdict = f"{SIDE_NAMES[1 - loser]} wins by {margin}" if margin else "nobody gives way"
    play.tell(f"With ranks and flanks, Red scores {red} and Blue {blue}: {verdict}.")
    broken = []
    for unit in [it for it in left if margin and it.side == loser and nerve.can_break(it)]:
        dice, needed = play.roll("break", unit.id, 2), nerve.leadership(board, unit) - margin
        holds = sum(dice) <= needed
        outcome = "The line holds." if holds else "Broken!"
        play.tell(f"{unit.does('need')} {needed} or less to stay in the fight. {outcome}", dice)
        if not holds:
            broken.append(unit.copy())  # as it stood, for its friends to see
            _rout(play, unit)
    return broken


def _bonus(board: Board, units: list[Unit], side: int) -> int:
    own = [it for it in units if it.side == side and it.is_regiment]
    ranks = [
        it.standing // it.profile.files - 1 + (it.standing % it.profile.files >= _FULL_RANK)
        for it in own
    ]
    chargers = {it.id for it in units if it.side == side}
    faces = {it.face for it in board.melees if it.charger in chargers}
    return min(_MOST_RANKS, max([0, *ranks])) + sum(_FOR_A_FACE[it] for it in faces)


def _rout(play: Play, unit: Unit) -> None:
    board, foes = play.board, play.board.foes_of(unit)
    fled = nerve.flee(play, unit)
    goal, cart = unit.box.centre, board.carts[unit.side]
    for foe in foes:
        holds_the_cart = gap(foe.box, cart.box) <= TOUCH
        if not unit.standing or foe.profile.is_machine or board.foes_of(foe) or holds_the_cart:
            continue
        board.disengage(foe)  # from any that are all painted, and may yet wipe it off
        dice, rolled = nerve.roll_to_run(play, foe, "pursue")
        if is_caught := rolled > fled:
            board.remove(unit, "run down")
        outcome = f": {unit} run down and daubed to the last beard" if is_caught else ", in vain"
        walk_towards(play, foe, along(foe.box.centre, goal, rolled), rolled)
        play.tell(f"{foe.does('pursue')} {inches(rolled)}{outcome}.", dice)


def _is_near_friend(unit: Unit, broken: Unit) -> bool:
    is_friend = unit.side == broken.side and unit.id != broken.id
    return is_friend and gap(unit.box, broken.box) <= PANIC_SPREADS
