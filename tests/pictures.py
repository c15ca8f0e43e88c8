"""Picture files for tests, and the pixels that the site serves back."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

RED, GREEN, BLUE, WHITE = (200, 0, 0), (0, 160, 0), (0, 0, 200), (255, 255, 255)


def quarters(size=(80, 40)):
    """Red and green above, blue and white below."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def drawn(size=(80, 40)):
    return saved(quarters(size))


def upload(content=None):
    return SimpleUploadedFile("picture.png", drawn() if content is None else content)


def fetched(url):
    answer = Client().get(url)
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/webp")
    return Image.open(BytesIO(answer.content))


def is_near(pixel, colour, within=12):
    return all(abs(a - b) <= within for a, b in zip(pixel, colour, strict=False))


def give_map_picture(cast, width, height):
    staff = Client()
    staff.force_login(cast.staff)
    sent = staff.post("/realm/picture/", {"picture": upload(drawn((width, height)))})
    assert sent.status_code == 302
