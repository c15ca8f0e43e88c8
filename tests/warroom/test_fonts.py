import gzip
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from PIL import ImageFont

from tests.commands import ROOT

REGULAR = "fonts/sans/SourceSansPro-Regular.ttf"
FILE = Path(finders.find(REGULAR))


def test_a_font_is_sent_compressed_and_kept(client):
    response = client.get(f"/static/{REGULAR}", headers={"Accept-Encoding": "gzip"})
    sent = response.getvalue()
    assert gzip.decompress(sent) == FILE.read_bytes()
    assert len(sent) < FILE.stat().st_size / 2
    assert "immutable" in response["Cache-Control"]


def test_a_part_of_a_font_is_sent_as_it_is(client):
    headers = {"Accept-Encoding": "gzip", "Range": "bytes=0-999"}
    assert client.get(f"/static/{REGULAR}", headers=headers).getvalue() == FILE.read_bytes()[:1000]


def test_the_text_face_has_every_symbol_that_pages_use():
    sources = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/css/*.css")]
    symbols = {it for path in sources for it in re.findall(r"[^\0-~]", path.read_text("utf-8"))}
    font = ImageFont.truetype(FILE, 20)
    missing = bytes(font.getmask("\N{SNOWMAN}"))
    assert "−" in symbols
    assert {it for it in symbols if bytes(font.getmask(it)) == missing} == set()
