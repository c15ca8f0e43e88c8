"""The house rules of war, with their defaults and limits. No Django, so the rules can read it.

The settings page and the rules page are both drawn from the titles and groups given here.
"""

from typing import Any, Literal

from pydantic import ConfigDict, Field, ValidationInfo, field_validator

from warroom.core.own_bonuses import MAX_BONUSES, OwnBonus
from warroom.core.values import Value

ROLLS = "Rolls"
LOSSES = "Losses"
BONUSES = "Bonuses"
MORALE = "Battles by morale"
DRAGONS = "Dragons and scorpions"
THE_END = "The end of a battle"
AT_SEA = "At sea"
SIEGES = "Sieges"
CAMPAIGN = "A campaign"
TAVERN = "Azgh raban"

# Why a lower value would let a fight go on for ever, by setting: (least value, reason).
_NEEDED_TO_END = {
    "die_faces": (2, "with fewer than 2 faces a tie would be rolled again for ever"),
    "dice_per_roll": (1, "with no dice a tie would be rolled again for ever"),
    "unit_percent": (1, "with no unit the loser of a turn would lose nobody"),
    "morale_start": (1, "an army with no morale could not begin"),
    "loser_percent": (1, "with no losses a battle of ties could go on for ever"),
    "hunger_percent": (1, "a starving garrison would hold out for ever"),
}


def number_setting(default: int, group: str, title: str, least: int, most: int, **more: Any) -> Any:
    extra: dict[str, Any] = {"group": group}
    return Field(default, title=title, ge=least, le=most, json_schema_extra=extra, **more)


def _of_morale(default: int, title: str, least: int, most: int) -> Any:
    """Like every setting since the first release, it is left out of a proof at its default."""
    return number_setting(default, MORALE, title, least, most, exclude_if=lambda it: it == default)


def choice_setting(default: str | bool, group: str, title: str, **labels: str) -> Any:
    return Field(default, title=title, json_schema_extra={"group": group, "labels": {**labels}})


class Rulings(Value):
    model_config = ConfigDict(strict=True)

    die_faces: int = number_setting(20, ROLLS, "Faces on a die", 2, 100)
    dice_per_roll: int = number_setting(3, ROLLS, "Dice that a side rolls", 1, 10)
    ties: Literal["reroll", "defender"] = choice_setting(
        "reroll", ROLLS, "On a tie", reroll="Both roll again", defender="The defender wins"
    )

    unit_percent: int = number_setting(10, LOSSES, "Unit, in % of the larger side", 1, 100)
    fodder_percent: int = number_setting(10, LOSSES, "Fodder, in % of the unit", 0, 100)
    unit_basis: Literal["start", "each_turn"] = choice_setting(
        "start",
        LOSSES,
        "Unit and fodder are worked out",
        start="Once, at the start",
        each_turn="Before every turn",
    )
    fodder_spares_last_man: bool = choice_setting(
        False, LOSSES, "Fodder spares the winner's last man"
    )
    allied_losses: Literal["proportional", "equal"] = choice_setting(
        "proportional",
        LOSSES,
        "Allies share a loss",
        proportional="In proportion to men standing",
        equal="Equally",
    )

    troop_step: int = number_setting(5_000, BONUSES, "Men for each Troop bonus", 1, 10_000_000)
    troop_points: int = number_setting(3, BONUSES, "Points for each Troop bonus", 0, 100)
    troop_bonus: Literal["live", "start"] = choice_setting(
        "live",
        BONUSES,
        "The Troop bonus counts",
        live="Men standing as the turn begins",
        start="Men at the start",
    )
    commander_points: int = number_setting(2, BONUSES, "Points for a commander", 0, 100)
    crown_points: int = number_setting(3, BONUSES, "Points for the King or the Hand", 0, 100)
    commander_bonus: Literal["per_turn", "per_die"] = choice_setting(
        "per_turn", BONUSES, "A commander counts", per_turn="Once a turn", per_die="Once a die"
    )
    royal_points: int = number_setting(2, BONUSES, "Points for fighting for the King", 0, 100)

    bonuses: tuple[OwnBonus, ...] = Field(
        (), strict=False, max_length=MAX_BONUSES, exclude_if=lambda it: not it
    )

    battle_system: Literal["attrition", "morale"] = Field(
        "attrition",
        title="A battle ends",
        exclude_if=lambda it: it == "attrition",
        json_schema_extra={
            "group": MORALE,
            "labels": {"attrition": "When an army is dead", "morale": "When an army breaks"},
        },
    )
    morale_start: int = _of_morale(100, "Morale at the start", 1, 1_000)
    numbers_step_percent: int = _of_morale(20, "Each +1 for Numbers takes, in % more", 1, 1_000)
    numbers_cap: int = _of_morale(15, "The most that Numbers give", 0, 100)
    loser_percent: int = _of_morale(3, "A turn's loser loses, in % of the smaller side", 1, 100)
    winner_percent: int = _of_morale(1, "Its winner loses, in % of the smaller side", 0, 100)
    rout_percent: int = _of_morale(10, "A routed side loses, in % of its troops", 0, 100)

    large_dragon_burns: int = number_setting(500, DRAGONS, "Men a large dragon burns", 0, 1_000_000)
    teenage_dragon_burns: int = number_setting(
        100, DRAGONS, "Men a teenage dragon burns", 0, 1_000_000
    )
    infant_dragon_burns: int = number_setting(
        0, DRAGONS, "Men an infant dragon burns", 0, 1_000_000
    )
    scorpion_dice: int = number_setting(3, DRAGONS, "Dice that a scorpion rolls", 1, 10)
    scorpion_hits_on: int = number_setting(40, DRAGONS, "A scorpion hits on", 1, 1_000)
    hits_to_down: int = number_setting(1, DRAGONS, "Hits that down a dragon", 1, 20)

    gods_coin: Literal["everyone", "losers", "off"] = choice_setting(
        "everyone",
        THE_END,
        "The God's Coin is flipped by",
        everyone="Every commander",
        losers="The losing commanders",
        off="Nobody",
    )
    coins_alike: int = number_setting(2, THE_END, "Flips alike that decide the God's Coin", 1, 10)
    retreat_days: int = number_setting(1, THE_END, "Days that a retreat takes", 0, 365)

    men_per_ship: int = number_setting(100, AT_SEA, "Men that a ship holds", 1, 10_000)
    naval_bonuses: Literal["sea", "all"] = choice_setting(
        "sea",
        AT_SEA,
        "Bonuses at sea",
        sea="Sea and Commander",
        all="Sea, Commander, Troop, Homeland and Royal",
    )

    mouths_per_food: int = number_setting(
        100, SIEGES, "Mouths that one food feeds for a day", 1, 100_000
    )
    hunger_percent: int = number_setting(10, SIEGES, "Dead of a hungry day, in %", 1, 100)
    wall_dice: int = number_setting(3, SIEGES, "Dice for the wall", 1, 10)
    assault_dice: int = number_setting(2, SIEGES, "Dice for an assault", 1, 10)
    assault_every_days: int = number_setting(1, SIEGES, "Days from one assault to the next", 1, 365)
    failed_assault_percent: int = number_setting(
        0, SIEGES, "Cost of a failed assault, in %", 0, 100
    )
    siege_level_inside: bool = choice_setting(
        False, SIEGES, "The Siege Level counts inside the walls"
    )
    archer_percent: int = number_setting(20, SIEGES, "Archers, in % of the men", 1, 100)

    levy_recovery_percent: int = number_setting(
        1, CAMPAIGN, "A day's levy, in % of the cap", 0, 100
    )

    durins_beard: Literal["exact_total", "natural"] = choice_setting(
        "exact_total",
        TAVERN,
        "Durin's beard needs pool 100, roll 100",
        exact_total="And a total of exactly 200",
        natural="And nothing more",
    )

    @field_validator(*_NEEDED_TO_END, mode="before")
    @classmethod
    def _every_fight_ends(cls, value: object, info: ValidationInfo) -> object:
        least, reason = _NEEDED_TO_END[str(info.field_name)]
        if isinstance(value, int) and value < least:
            raise ValueError(f"Every fight must end, and {reason}. Use {least} or more.")
        return value
