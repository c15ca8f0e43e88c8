"""The subject, goods, yields and ratings among a row's values."""

from collections.abc import Mapping
from typing import Any

Values = Mapping[str, Any]  # by column key; a missing or None value leaves things as they are

# What a row is about, where that can be named only once.
SUBJECTS = {"houses": "house", "castles": "castle", "characters": "character", "places": "place"}

# These goods are columns by their own slugs. Any other could clash with a column, as "sea" would.
PLAIN_GOODS = ("food", "gold", "scorpions")


def good_key(slug: str) -> str:
    return slug if slug in PLAIN_GOODS else f"good:{slug}"


def yield_key(slug: str) -> str:
    return f"yield:{slug}"


def skill_key(slug: str) -> str:
    return f"skill:{slug}"


def own_key(name: str) -> str:
    return f"own:{name}"


def goods_in(row: Values) -> dict[str, int]:
    plain = {slug: row[slug] for slug in PLAIN_GOODS if row.get(slug) is not None}
    return plain | _marked(row, "good:")


def yields_in(row: Values) -> dict[str, int]:
    return _marked(row, "yield:")


def ratings_in(row: Values) -> dict[str, int]:
    return _marked(row, "skill:")


def _marked(row: Values, mark: str) -> dict[str, int]:
    given = {key: value for key, value in row.items() if value is not None}
    return {key.removeprefix(mark): value for key, value in given.items() if key.startswith(mark)}
