"""How a sheet's headings are compared, and those that a skill's name must keep clear of."""

import re

from ledgers.models.named import name_key

# Those of the sheet of characters, before its skills.
CHARACTER_HEADINGS = (
    "character, name, character name, house, house name, houses, family, faction, allegiance, "
    "affiliation, loyalty, sworn to, player, played by, member, username, title, state, status, "
    "place, location, where, position, stationed at"
)


def heading_keys(headings: str) -> set[str]:
    return {heading_key(it) for it in headings.split(",")} - {""}


def heading_key(heading: str) -> str:
    """`No. of Men`, `MEN:` and `Men (total)` are one heading."""
    bare = re.sub(r"\((total|\d ?[-–] ?\d{1,3})\)", "", name_key(heading))
    words = re.sub(r"[\W_]+", " ", bare)
    words = re.sub(r"^(number of|no of|of|total) | (bonus|rating|count)$", "", words.strip())
    return words.replace(" ", "")


def skill_headings(name: str) -> str:
    whole = name.replace(",", " ")
    return f"{name}, {whole}, {whole} skill"
