"""Making the WebP files that are stored. This is slow, so it is done before the write lock."""

import hashlib
from dataclasses import dataclass
from io import BytesIO
from itertools import product

from PIL import Image, ImageChops, ImageDraw, ImageOps, ImageStat

from warroom.core.errors import Refusal
from warroom.pictures.decoding import LIMITS, MAP_LIMITS, decoded
from warroom.pictures.models import FACE, WHOLE

TILE = 512
OVERVIEW = 1_000

Size = tuple[int, int]
_SMOOTH = Image.Resampling.LANCZOS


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
    return _encoded((width, height), parts, levels)


def banner(content: bytes) -> Encoded:
    with decoded(content, LIMITS, needed=2_000) as image:
        whole = _within(image, 2_000, 600)
    return _encoded(whole.size, {WHOLE: _webp(whole)})


def portrait(content: bytes) -> Encoded:
    with decoded(content, LIMITS, needed=1_000) as image:
        whole = _within(image, 400, 500)
    face = ImageOps.fit(whole, (128, 128), _SMOOTH, centering=(0.5, 0.2))
    return _encoded(whole.size, {WHOLE: _webp(whole), FACE: _webp(face)})


def cut_out(content: bytes, size: Size, outline: list[tuple[float, float]]) -> Encoded:
    """A picture that can fill the outline is cut to it. A figure on nothing is set inside it."""
    with decoded(content, LIMITS, needed=1_000) as image:
        small = _within(image, 1_000, 1_000).convert("RGBA")
    if not (drawn := small.getbbox()):
        raise Refusal("bad_picture", "The picture is wholly transparent.", field="picture")
    figure, mask = small.crop(drawn), _mask(size, outline)
    whole = ImageOps.fit(figure, size, _SMOOTH)
    if ImageStat.Stat(whole.getchannel("A"), mask).mean[0] < 0.95 * 255:
        room = round(size[0] * 0.8), round(size[1] * 0.68)
        scale = min(room[0] / figure.width, room[1] / figure.height)
        figure, whole = _scaled(figure, scale), Image.new("RGBA", size)
        # Above the middle, where a shield is widest.
        whole.paste(
            figure, ((size[0] - figure.width) // 2, (size[1] * 6 // 7 - figure.height) // 2)
        )
    whole.putalpha(ImageChops.multiply(whole.getchannel("A"), mask))
    return _encoded(size, {WHOLE: _webp(whole)})


def _mask(size: Size, outline: list[tuple[float, float]]) -> Image.Image:
    """Drawn large and reduced, for a smooth edge."""
    mask = Image.new("L", (size[0] * 4, size[1] * 4))
    ImageDraw.Draw(mask).polygon([(x * mask.width, y * mask.height) for x, y in outline], 255)
    return mask.reduce(4)


def _encoded(size: Size, parts: dict[str, bytes], levels: int = 0) -> Encoded:
    digest = hashlib.sha256()
    for content in parts.values():
        digest.update(content)
    return Encoded(*size, parts, levels, digest.digest())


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
    return _scaled(image, min(width / image.width, height / image.height, 1))


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, _SMOOTH, reducing_gap=3)


def _webp(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=85, method=2)  # twice the default's speed, and nearly as small
    return file.getvalue()
