"""Making the WebP files that are stored. This is slow, so it is done before the write lock."""

import hashlib
from dataclasses import dataclass
from io import BytesIO
from itertools import product

from PIL import Image

from warroom.pictures.decoding import MAP_LIMITS, decoded
from warroom.pictures.models import WHOLE

TILE = 512
OVERVIEW = 1_000


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    parts: dict[str, bytes]  # by name
    levels: int
    digest: bytes


def tiled(content: bytes) -> Encoded:
    """A pyramid of tiles, and an overview."""
    with decoded(content, MAP_LIMITS) as image:
        width, height = image.size
        levels = 1 + ((max(image.size) - 1) // TILE).bit_length()
        parts = {}
        for level in reversed(range(levels)):
            if WHOLE not in parts and max(image.size) <= 2 * OVERVIEW:
                parts[WHOLE] = _webp(_within(image, OVERVIEW, OVERVIEW))
            parts |= _tiles(image, level)
            image = image.reduce(2)
    return _encoded(width, height, parts, levels)


def _encoded(width: int, height: int, parts: dict[str, bytes], levels: int = 0) -> Encoded:
    digest = hashlib.sha256()
    for content in parts.values():
        digest.update(content)
    return Encoded(width, height, parts, levels, digest.digest())


def _tiles(image: Image.Image, level: int) -> dict[str, bytes]:
    tiles = {}
    for left, top in product(range(0, image.width, TILE), range(0, image.height, TILE)):
        box = left, top, min(left + TILE, image.width), min(top + TILE, image.height)
        tile = Image.new("RGBA", (TILE, TILE))
        tile.paste(image.crop(box))
        tiles[f"{level}-{left // TILE}-{top // TILE}"] = _webp(tile)
    return tiles


def _within(image: Image.Image, width: int, height: int) -> Image.Image:
    """Never enlarged."""
    scale = min(width / image.width, height / image.height, 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _webp(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=85, method=2)  # twice the default's speed, and nearly as small
    return file.getvalue()
