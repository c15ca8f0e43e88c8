"""A forum's own bonuses in a link to the sandbox, and the grounds and goods that they count."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from django import forms
from pydantic import TypeAdapter

from warroom.core.own_bonuses import MAX_BONUSES, OwnBonus

Bonuses = tuple[OwnBonus, ...]

_MAX_BYTES = 100_000  # unpacked
_AS_JSON = TypeAdapter(Bonuses)


def pack(bonuses: Bonuses) -> str:
    """Compressed, or a long list would not fit in an address."""
    if not bonuses:
        return ""
    packed = zlib.compress(_AS_JSON.dump_json(bonuses, exclude_defaults=True))
    return urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(text: str) -> Bonuses | None:
    """None if the text is damaged."""
    if not text:
        return ()
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(f"{text}=="), _MAX_BYTES)
        bonuses = _AS_JSON.validate_json(data)
    except (ValueError, zlib.error):
        return None
    return bonuses if len(bonuses) <= MAX_BONUSES else None


def goods_counted(bonuses: Sequence[OwnBonus]) -> list[str]:
    return list(dict.fromkeys(it.per.good.casefold() for it in bonuses if it.per))


def grounds_counted(bonuses: Sequence[OwnBonus]) -> list[str]:
    return list(dict.fromkeys(it.when.ground.casefold() for it in bonuses if it.when.ground))


def good_key(good: str) -> str:
    return f"good-{good}"


class PackedBonuses(forms.CharField):
    def validate(self, value: Any) -> None:
        if unpack(value) is None:
            raise forms.ValidationError(
                "The own bonuses in this link are damaged. Was it cut short? Copy it again."
            )
