"""Telling when one name could pass for another."""

import unicodedata

# Cyrillic and Greek letters that are drawn like Latin ones, in either case.
_TWINS = {
    "a": "аα",
    "b": "вβ",
    "c": "с",
    "d": "ԁ",
    "e": "еε",
    "h": "нһη",
    "j": "ј",
    "k": "кκ",
    "l": "i1ıіӏι",  # a capital I is drawn like a small L
    "m": "мμ",
    "n": "ν",
    "o": "0оο",
    "p": "рρ",
    "s": "ѕ",
    "t": "тτ",
    "x": "хχ",
    "y": "уυ",
    "z": "ζ",
}
_TO_LATIN = {ord(twin): latin for latin, twins in _TWINS.items() for twin in twins}


def outline_of(name: str) -> str:
    """The name without what a reader could miss: case, accents, punctuation and twin letters."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)).translate(_TO_LATIN)
