"""What staff can put right in a tally or in typed-in dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from battles.dice.source import CLASH, COIN, SCORPION, Address
from battles.dice.typed import list_name
from battles.rules.roster import Roster
from battles.rules.sides import SIDES, Side
from battles.rules.tally import Modifier, Tally
from battles.rules.variants import VARIANTS, leaders
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings


@dataclass(frozen=True)
class Correction:
    """Whatever is left out stays as it was."""

    from_turn: int = 1  # it applies from the tally that this turn was fought under
    bonus: tuple[Side, Modifier] | None = None
    sizes: Mapping[int, int] = field(default_factory=dict)  # men, or a fleet's ships, by force
    ratings: Mapping[str, int | None] = field(
        default_factory=dict
    )  # by House, or by side for its leader
    scorpions: Mapping[Side, int | None] = field(default_factory=dict)
    homeland: int | None = None
    royal: str | None = None  # a side, or "neither"
    turn: int = 0  # whose typed dice were wrong
    dice: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by `typed.list_name`
    flips: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by commander


Mending = Correction  # its name in the first release


def mend_tally(
    tally: Tally, roster: Roster, mending: Correction, more: Mapping[int, tuple[int, int]]
) -> tuple[Tally, Roster, list[str]]:
    """Also gives each change in words. `more` is men and ships from an earlier phase."""
    data, listing, changes = tally.model_dump(), roster.model_dump(), []

    def put(target: dict[str, Any], key: str, value: object, what: str) -> None:
        if value is not None and target[key] != value:
            changes.append(f"{what}: {_in_words(target[key])} → {_in_words(value)}")
            target[key] = value

    put(data, "homeland", mending.homeland, "Homeland")
    variant, ratings = VARIANTS[tally.kind], _ratings_by_house(mending, tally)
    for side in SIDES:
        host, lines = data[side], listing["sides"][side]["forces"]
        for line in lines:
            men, ships = more.get(line["force_id"], (0, 0))
            line.update(men=line["men"] + men, ships=line["ships"] + ships)
            counted = "ships" if line["ships"] else "men"
            put(line, counted, mending.sizes.get(line["force_id"]), f"{line['force']}, {counted}")
        for contingent in host["forces"]:
            own = [line for line in lines if line["fights_under"] == contingent["house"]]
            contingent.update({name: sum(line[name] for line in own) for name in ("men", "ships")})
            if (
                tally.kind == "naval"
                and contingent["men"] > contingent["ships"] * tally.rulings.men_per_ship
            ):
                raise Refusal(
                    "overloaded",
                    f"{contingent['house']}'s ships would be overloaded.",
                    field="size",
                )
            house, rating = contingent["house"], variant.rating_name
            put(contingent, rating.lower(), ratings.get(house), f"{house}'s {rating}")
        put(host, "scorpions", mending.scorpions.get(side), f"The {side}'s scorpions")
        put(
            host,
            "royal",
            mending.royal and mending.royal == side,
            f"The {side} fights for the King",
        )
        if mending.bonus and mending.bonus[0] == side:
            modifier = mending.bonus[1]
            if not modifier.amount:
                raise Refusal("no_change", "A bonus of 0 changes nothing.", field="bonus_amount")
            host["modifiers"] = (*host["modifiers"], modifier.model_dump())
            changes.append(f"The {side} gets {modifier.name} {modifier.amount:+}")
    return Tally.model_validate(data), Roster.model_validate(listing), changes


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else f"{value:,}"


def carried_on(mending: Correction, tally: Tally, roster: Roster, following: Tally) -> Correction:
    """What is left of a correction of `tally` for the next phase's."""
    counted = {line.force_id for side in roster.sides.values() for line in side.forces}
    scorpions = {
        side: max(following.host(side).scorpions + count - tally.host(side).scorpions, 0)
        for side, count in mending.scorpions.items()
        if count is not None
    }
    sizes = {pk: size for pk, size in mending.sizes.items() if pk not in counted}
    return replace(
        mending, sizes=sizes, scorpions=scorpions, ratings=_ratings_by_house(mending, tally)
    )


def _ratings_by_house(mending: Correction, tally: Tally) -> dict[str, int | None]:
    names: Mapping[Any, str] = leaders(tally)
    return {names.get(key, key): rating for key, rating in mending.ratings.items()}


def mend_dice(shown: dict[Address, int], rulings: Rulings, mending: Correction) -> list[str]:
    """Replaces whole lists of typed dice in `shown`, and gives each change in words."""
    changes = []
    per_roll = {CLASH: rulings.dice_per_roll, SCORPION: rulings.scorpion_dice}
    for purpose, size in per_roll.items():
        for side in SIDES:
            name = list_name(purpose, side)
            if faces := mending.dice.get(name):
                if len(faces) % size or not all(1 <= face <= rulings.die_faces for face in faces):
                    message = (
                        f"Give whole rolls of {size} dice, each from 1 to {rulings.die_faces}."
                    )
                    raise Refusal("no_such_face", message, field=name)
                old = _replace(shown, (mending.turn, purpose, side), faces, size)
                typed = " → ".join(" ".join(map(str, it)) or "none" for it in (old, faces))
                changes.append(f"Turn {mending.turn}, the {side}'s {purpose} dice: {typed}")
    for commander, flips in mending.flips.items():
        old = _replace(shown, (0, COIN, commander), flips, len(flips))
        typed = " → ".join(" ".join("HT"[flip - 1] for flip in it) for it in (old, flips))
        changes.append(f"{commander}'s flips: {typed}")
    return changes


def _replace(
    shown: dict[Address, int], start: tuple[int, str, str], faces: Sequence[int], size: int
) -> list[int]:
    """Returns the faces that were there."""
    old = [shown.pop(address) for address in sorted(it for it in shown if it[:3] == start)]
    shown.update({Address(*start, *divmod(at, size)): face for at, face in enumerate(faces)})
    return old
