"""From a card's SVG to a small PNG."""

import re
from base64 import b64encode
from io import BytesIO

from PIL import Image
from resvg_py import svg_to_bytes

from battles.cards.lettering import FACES
from warroom.pictures.models import WHOLE, Part, picture_url

# A picture never changes, so the SVG holds only its address until it is painted.
_PICTURE = re.compile('href="([^"]+)"')


def paint(svg: str) -> bytes:
    fonts = [it.path for it in FACES.values()]
    whole = svg_to_bytes(_with_pictures(svg), skip_system_fonts=True, font_files=fonts)
    image, file = Image.open(BytesIO(whole)).convert("RGB"), BytesIO()
    image.quantize(256, Image.Quantize.MEDIANCUT).save(file, "PNG")
    return file.getvalue()


def _with_pictures(svg: str) -> str:
    """Any other address is emptied, since resvg would read it as a file's name."""
    digests = re.findall(r"[0-9a-f]{32}", " ".join(_PICTURE.findall(svg)))
    parts = Part.objects.filter(picture__in=digests, name=WHOLE).values_list("picture", "content")
    data = {picture_url(it): f"data:image/webp;base64,{b64encode(at).decode()}" for it, at in parts}
    return _PICTURE.sub(lambda it: f'href="{data.get(it[1], "")}"', svg)
