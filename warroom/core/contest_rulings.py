"""The house rules of jousts, duels, melees and archery contests, and of the injuries in them.

They are apart from the rules of war, so that a battle's proof carries only what a battle reads.
"""

from math import sqrt
from typing import Literal

from pydantic import ConfigDict, ValidationInfo, field_validator

from warroom.core.rulings import choice_setting, number_setting
from warroom.core.values import Value

JOUSTS = "Jousts"
DUELS = "Duels"
CROWDS = "Melees and archery contests"
INJURIES = "Injuries"

_NO_LOWER_THAN = {
    "lance_lead": "hit_lead",
    "unhorse_lead": "lance_lead",
    "maimed_up_to": "dead_up_to",
    "wounded_up_to": "maimed_up_to",
}
_ENDLESS = "Every contest must end, and"
_TIES = (2, "with fewer than 2 faces equals would tie for ever")
_NEEDED_TO_END = {
    **dict.fromkeys(("joust_faces", "duel_faces", "melee_faces", "arrow_faces"), _TIES),
    "joust_dice": (1, "with no dice equals would tie for ever"),
    "hit_points": (1, "riders who scored nothing for a hit could stay level for ever"),
    "lance_points": (1, "riders who scored nothing for a lance could stay level for ever"),
    "damage_dice": (1, "with no damage nobody would tire"),
}


class ContestRulings(Value):
    model_config = ConfigDict(strict=True, validate_default=True)

    joust_dice: int = number_setting(3, JOUSTS, "Dice that a rider rolls", 1, 10)
    joust_faces: int = number_setting(20, JOUSTS, "Faces on a rider's die", 2, 100)
    hit_lead: int = number_setting(6, JOUSTS, "The lead that is a hit", 1, 1_000)
    hit_points: int = number_setting(1, JOUSTS, "Points for a hit", 1, 20)
    lance_lead: int = number_setting(16, JOUSTS, "The lead that breaks a lance", 1, 2_000)
    lance_points: int = number_setting(3, JOUSTS, "Points for a broken lance", 1, 20)
    unhorse_lead: int = number_setting(25, JOUSTS, "The lead that unhorses", 1, 2_000)
    tilts: int = number_setting(7, JOUSTS, "Tilts in a joust", 1, 25)

    stamina: int = number_setting(30, DUELS, "Stamina at the start", 1, 100)
    duel_faces: int = number_setting(20, DUELS, "Faces on a duellist's die", 2, 100)
    damage_dice: int = number_setting(2, DUELS, "Dice for a blow", 1, 5)
    damage_faces: int = number_setting(5, DUELS, "Faces on a blow's die", 2, 20)
    single_combat: Literal["roll", "duel"] = choice_setting(
        "roll",
        DUELS,
        "Single combat in a parley",
        roll="One roll, which hurts nobody",
        duel="A duel between two characters",
    )

    melee_faces: int = number_setting(20, CROWDS, "Faces on the die in a melee", 2, 100)
    arrows: int = number_setting(7, CROWDS, "Arrows that an archer shoots", 1, 20)
    arrow_faces: int = number_setting(100, CROWDS, "Faces on an arrow's die", 2, 1_000)

    injury_faces: int = number_setting(100, INJURIES, "Faces on the injury die", 2, 1_000)
    dead_up_to: int = number_setting(1, INJURIES, "Dead on a roll of up to", 0, 1_000)
    maimed_up_to: int = number_setting(3, INJURIES, "Maimed on a roll of up to", 0, 1_000)
    wounded_up_to: int = number_setting(20, INJURIES, "Wounded on a roll of up to", 0, 1_000)
    wound_penalty: int = number_setting(2, INJURIES, "A wound takes off every skill", 0, 100)
    wound_days: int = number_setting(14, INJURIES, "Days that a wound lasts", 1, 365)
    maiming_penalty: int = number_setting(3, INJURIES, "A maiming takes off every skill", 0, 100)

    @field_validator(*_NEEDED_TO_END, mode="before")
    @classmethod
    def _every_contest_ends(cls, value: object, info: ValidationInfo) -> object:
        least, reason = _NEEDED_TO_END[str(info.field_name)]
        if isinstance(value, int) and value < least:
            raise ValueError(f"{_ENDLESS} {reason}. Use {least} or more.")
        return value

    @field_validator("hit_lead")
    @classmethod
    def _equal_riders_can_score(cls, lead: int, info: ValidationInfo) -> int:
        """Within two standard deviations of a tilt's lead, which about one tilt in 20 passes."""
        if (dice := info.data.get("joust_dice")) and (faces := info.data.get("joust_faces")):
            most = min(dice * (faces - 1), int(2 * sqrt(dice * (faces**2 - 1) / 6)))
            if lead > most:
                seldom = f"equal riders with {dice}d{faces} would seldom or never lead by {lead}"
                raise ValueError(f"{_ENDLESS} {seldom}. Use {most} or less.")
        return lead

    @field_validator(*_NO_LOWER_THAN)
    @classmethod
    def _steps_rise(cls, value: int, info: ValidationInfo) -> int:
        before = _NO_LOWER_THAN[str(info.field_name)]
        if value < (least := info.data.get(before, 0)):
            raise ValueError(f"It cannot be below “{cls.model_fields[before].title}”, {least}.")
        return value
