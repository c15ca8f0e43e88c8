"""Wounding, saving, paint and knock-outs: rules 3, 10 and 12."""

from battles.games.beer_cart.rules import scenario
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.units import Unit
from warroom.core.words import counted

NEVER = 7


def to_wound(strength: int, toughness: int) -> int:
    return max(2, min(6, 4 + toughness - strength)) if toughness - strength <= 3 else NEVER


def to_save(target: Unit, strength: int) -> int:
    """With rule 10's +1."""
    if target.profile.save is None:
        return NEVER
    return max(2, min(NEVER, target.profile.save - 1 + max(0, strength - 3)))


def passes(dice: tuple[int, ...], needed: int) -> int:
    return sum(face >= needed for face in dice)


def roll_to_wound(play: Play, by: Unit, hits: int, needed: int) -> int:
    if not hits:
        return 0
    dice = play.roll("wound", by.id, hits)
    wounds = passes(dice, needed)
    play.tell(f"To wound on {needed}+: {counted(wounds, 'wound')}.", dice)
    return wounds


def roll_to_save(play: Play, target: Unit, wounds: int, strength: int) -> int:
    """Returns the wounds that got through."""
    needed = to_save(target, strength)
    if not wounds or needed == NEVER:
        return wounds
    dice = play.roll("save", target.id, wounds)
    saved = passes(dice, needed)
    text = f"Armour is better against blunt weapons, and saves on {needed}+: {saved} saved."
    play.tell(text, dice, 10, acts=dice.count(needed))
    return wounds - saved


def paint(unit: Unit, wounds: int = 1, slot: int | None = None) -> int:
    """From the rear rank, unless a slot is named. Returns how many wounds there was room for."""
    wounds = min(wounds, unit.wounds_left)
    for _ in range(wounds):
        if unit.hurt + 1 < unit.profile.wounds:
            unit.hurt += 1
        else:
            unit.mark(rearmost(unit) if slot is None else slot, "painted")
    unit.wet += wounds
    return wounds


def painted_words(unit: Unit, wounds: int) -> str:
    if unit.profile.wounds > 1:
        outcome = ", and has 1 wound left" if unit.standing else " all over, and out"
        return f"{unit} is painted{outcome}"
    return f"{unit.some(wounds)} {'is' if wounds == 1 else 'are'} painted"


def knock_out(unit: Unit, slot: int) -> None:
    unit.mark(slot, "knocked_out")
    if unit.profile.wounds > 1:
        unit.wet = 0  # no rag will wake a thane


def rearmost(unit: Unit) -> int:
    return max(slot for slot, it in enumerate(unit.slots) if it == "standing")


def wipe_off(play: Play) -> None:
    for unit in play.board.on_table():
        wounds, unit.wet = unit.wet, 0
        if wounds and unit.profile.kind == "slayers":
            play.tell(f"{unit} are too proud to wipe off their paint.", (), 12)
        elif wounds:
            _try_the_rag(play, unit, wounds)


def _try_the_rag(play: Play, unit: Unit, wounds: int) -> None:
    dice = play.roll("wipe", unit.id, wounds)
    clean = sum(map(scenario.wipes_off, dice))
    rub = f"{unit.does('rub')} at {counted(wounds, 'wound')} while nobody is looking"
    play.tell(f"{rub}: {clean or 'none'} wiped off.", dice, 12)
    if not clean:
        return
    dice = play.roll("caught", unit.id, clean)
    caught = sum(map(scenario.is_caught, dice))
    back = clean - caught
    seen = f"An umpire catches {caught}, rag in hand" if caught else "No umpire sees it"
    for _ in range(back):
        if "painted" in unit.slots:
            unit.mark(unit.slots.index("painted"), "standing")
        else:
            unit.hurt -= 1
    play.tell(f"{seen}: {back or 'none'} back in the game.", dice, 12, acts=back)
