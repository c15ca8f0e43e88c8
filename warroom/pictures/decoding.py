"""An uploaded file as plain sRGB pixels, the right way up. Nothing else of the file is kept."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES, megabytes

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Pillow's other decoders never see an upload
MAX_JPEG_SCANS = 1_000  # each is a pass over every pixel, and may take only a few bytes

_PNG = b"\x89PNG"
_SIGNATURES = (_PNG, b"\xff\xd8\xff", b"GIF8")
_PILLOWS_ERRORS = (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error)
_one_at_a_time = Lock()  # as an unpacked picture can take hundreds of megabytes


@dataclass(frozen=True)
class Limits:
    file_bytes: int
    side: int

    def __str__(self) -> str:
        size = megabytes(self.file_bytes)
        return f"PNG, JPEG, WebP or GIF, up to {size} and {self.side:,} pixels a side."


MAP_LIMITS = Limits(40 * 2**20, 8_000)
LIMITS = Limits(MAX_FILE_BYTES, 6_000)


@contextmanager
def decoded(content: bytes, limits: Limits, needed: int | None = None) -> Iterator[Image.Image]:
    """RGB or RGBA; of an animation, the first frame. A JPEG may shrink to `needed` a side."""
    if len(content) > limits.file_bytes:
        raise _refused(f"The file is larger than {megabytes(limits.file_bytes)}.")
    with _refusing_damage(limits):
        image = _opened(content, limits)
    with _one_at_a_time:
        with _refusing_damage(limits):
            if needed:
                image.draft(None, (needed, needed))
            image.load()
            _turn_upright(image)
            image = _in_srgb(image)
        image.info = {}
        yield image


def _opened(content: bytes, limits: Limits) -> Image.Image:
    """Reads only the header."""
    for size in _sizes_in_png(content):
        _require_size(size, limits)
    try:
        image = Image.open(BytesIO(content), formats=FORMATS)
    except UnidentifiedImageError:
        if content.startswith(_SIGNATURES) or content[8:12] == b"WEBP":
            raise
        if b"<svg" in content[:4096].lower():
            raise _refused(
                "SVG is not taken. Export the drawing as a PNG, and send that."
            ) from None
        raise _refused("That is not a PNG, JPEG, WebP or GIF picture. Save it as one.") from None
    _require_size(image.size, limits)
    if image.format in ("JPEG", "MPO") and content.count(b"\xff\xda") > MAX_JPEG_SCANS:
        raise _refused(f"The JPEG has more than {MAX_JPEG_SCANS:,} scans. Save it again.")
    return image


def _sizes_in_png(content: bytes) -> Iterator[tuple[int, int]]:
    """Pillow fills a canvas for an animated PNG as it opens it, before any size can be checked."""
    at, kind = 8, b""
    while content.startswith(_PNG) and kind != b"IDAT" and at + 16 <= len(content):
        length, kind, width, height = struct.unpack_from(">I4sII", content, at)
        if kind == b"IHDR":
            yield width, height
        at += length + 12


def _require_size(size: tuple[int, int], limits: Limits) -> None:
    if max(size) > limits.side:
        raise _too_many_pixels(f"{size[0]:,} × {size[1]:,} pixels", limits)


@contextmanager
def _refusing_damage(limits: Limits) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise _too_many_pixels("far too large", limits) from None
    except _PILLOWS_ERRORS:
        raise _refused("The picture is cut short or damaged. Save it again.") from None


def _turn_upright(image: Image.Image) -> None:
    with suppress(*_PILLOWS_ERRORS, TypeError):  # bad EXIF spoils no pixel
        ImageOps.exif_transpose(image, in_place=True)


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = _from_16_bit_grey(image)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    if profile:
        # A profile that is broken, or is for grey, is passed over, as browsers do.
        with suppress(ImageCms.PyCMSError):
            srgb, in_place = ImageCms.createProfile("sRGB"), image.mode == mode
            made = ImageCms.profileToProfile(
                image, BytesIO(profile), srgb, outputMode=mode, inPlace=in_place
            )
            image = made or image
    return image if image.mode == mode else image.convert(mode)


def _from_16_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion turns all but the darkest shades white."""
    wide, shades = image.convert("I"), range(2**16)
    grey = wide.point([it >> 8 for it in shades], "L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(wide.point([0 if it == clear else 255 for it in shades], "L"))
    return grey


def _too_many_pixels(size: str, limits: Limits) -> Refusal:
    return _refused(f"The picture is {size}. Scale it down to {limits.side:,} pixels a side.")


def _refused(message: str) -> Refusal:
    return Refusal("bad_picture", message, field="picture")
