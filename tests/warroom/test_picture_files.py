"""What becomes of each kind of file that people upload as a picture."""

import struct
import zlib
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from tests.cast import refused
from tests.limits.capped import needs_caps, outcome_of
from tests.pictures import BLUE, GREEN, RED, WHITE, is_near, quarters, saved
from warroom.core.errors import Refusal
from warroom.pictures.decoding import FORMATS
from warroom.pictures.encoding import banner, tiled

ORIENTATION, ARTIST = 0x0112, 0x013B


def stored(content):
    return Image.open(BytesIO(banner(content).parts["whole"]))


def corners(image):
    width, height = image.size
    spots = [(3, 3), (width - 4, 3), (3, height - 4), (width - 4, height - 4)]
    return [image.convert("RGBA").getpixel(it) for it in spots]


def has_corners(image, *colours):
    return all(map(is_near, corners(image), colours))


@pytest.mark.parametrize(
    ("mode", "kind"),
    [*(("RGB", it) for it in FORMATS), ("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "PNG")],
)
def test_colours_come_through(mode, kind):
    image = quarters().quantize() if mode == "P" else quarters().convert(mode)
    found = stored(saved(image, kind))
    assert (found.format, found.size) == ("WEBP", (80, 40))
    assert has_corners(found, RED, GREEN, BLUE, WHITE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, ARTIST: "A secret"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "icc_profile": profile, "xmp": b"A secret", "comment": b"A secret"}
    content = saved(quarters(), kind, **extras) + b"A secret"
    assert (stored(content).size, tiled(content).height) == ((40, 80), 80)
    assert has_corners(stored(content), BLUE, RED, WHITE, GREEN)
    for part in [*banner(content).parts.values(), *tiled(content).parts.values()]:
        assert not any(it in part for it in (b"secret", b"EXIF", b"ICCP", b"XMP "))


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    assert has_corners(stored(saved(quarters(), icc_profile=swapped)), BLUE, GREEN, RED, WHITE)


def test_broken_metadata_spoils_nothing():
    content = saved(quarters(), icc_profile=b"nonsense", exif=b"Exif\0\0nonsense")
    assert has_corners(stored(content), RED, GREEN, BLUE, WHITE)


def test_sixteen_bit_grey_keeps_its_shades_and_its_clear_one():
    image = Image.new("I;16", (40, 40), 0x8000)
    image.paste(Image.new("I;16", (40, 20), 0x2000))
    assert has_corners(stored(saved(image)), *[(32,) * 3] * 2, *[(128,) * 3] * 2)
    assert [it[3] for it in corners(stored(saved(image, transparency=0x2000)))] == [0, 0, 255, 255]


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_palettes_clear_colour_stays_clear(kind):
    image = quarters().quantize()
    found = stored(saved(image, kind, transparency=image.getpixel((0, 0))))
    assert [it[3] for it in corners(found)] == [0, 255, 255, 255]


def test_grey_with_alpha_keeps_both():
    assert is_near(corners(stored(saved(Image.new("LA", (9, 9), (90, 128)))))[0], (90, 90, 90, 128))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    later = Image.new("RGB", (80, 40))
    found = stored(saved(quarters(), kind, save_all=True, append_images=[later]))
    assert (found.n_frames, has_corners(found, RED, GREEN, BLUE, WHITE)) == (1, True)


@pytest.mark.parametrize("kind", ["BMP", "TIFF", "ICO", "EPS", "PDF"])
def test_no_other_decoder_runs(kind):
    with refused("bad_picture", "not a PNG, JPEG, WebP or GIF"):
        banner(saved(quarters(), kind))


def test_svg_is_refused_with_advice():
    with refused("bad_picture", "Export the drawing as a PNG"):
        banner(b'<?xml version="1.0"?>\n<SVG xmlns="http://www.w3.org/2000/svg"/>')


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("kept", [0.01, 0.5, 0.9])
def test_a_file_that_is_cut_short_is_refused(kind, kept):
    content = saved(Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 100), kind)
    with refused("bad_picture", "cut short or damaged"):
        banner(content[: max(int(len(content) * kept), 16)])


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(FORMATS), st.dictionaries(st.integers(0, 400), st.integers(0, 255)))
def test_a_damaged_file_is_read_or_refused(kind, damage):
    exif = Image.Exif()
    exif[ORIENTATION] = 3
    content = bytearray(saved(quarters((8, 4)), kind, exif=exif))
    for at, value in damage.items():
        content[at % len(content)] = value
    try:
        outcome = stored(bytes(content)).format
    except Refusal as refusal:
        outcome = refusal.code
    assert outcome in ("WEBP", "bad_picture")


def png_of(side, animated=False):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    frame = struct.pack(">5I2H2B", 0, side, side, 0, 0, 1, 1, 1, 0)  # cleared once it is shown
    frames = chunk(b"acTL", struct.pack(">II", 2, 0)) + chunk(b"fcTL", frame) if animated else b""
    header = chunk(b"IHDR", struct.pack(">II5B", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + frames + chunk(b"IDAT", zlib.compress(bytes(99)))


def gif_of(side):
    small = saved(quarters(), "GIF")
    return small[:6] + struct.pack("<HH", side, side) + small[10:]


def jpeg_of(side):
    return saved(quarters(), "JPEG").replace(
        struct.pack(">HH", 40, 80), struct.pack(">HH", side, side)
    )


@needs_caps
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: png_of(6_001), "6,001 × 6,001 pixels. Scale it down to 6,000 pixels a side"),
        (lambda: png_of(50_000, animated=True), "50,000 × 50,000 pixels"),
        (lambda: gif_of(60_000), "far too large"),
        (lambda: jpeg_of(9_000), "9,000 × 9,000 pixels"),
        (lambda: saved(Image.new("RGB", (6_001, 1)), "WEBP"), "6,001 × 1 pixels"),
        (lambda: saved(quarters(), "JPEG") + b"\xff\xda" * 1_000, "more than 1,000 scans"),
        (lambda: bytes(10 * 2**20 + 1), "larger than 10 MB"),
    ],
    ids=["png", "animated png", "gif", "jpeg", "webp", "scans", "bytes"],
)
def test_what_would_unpack_too_far_is_refused_from_its_header(make, words):
    assert words in outcome_of(banner, make())


def test_the_map_may_be_larger():
    with refused("bad_picture", "Scale it down to 8,000"):
        tiled(png_of(8_001))
