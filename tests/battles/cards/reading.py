"""What a card says, and its pixels."""

from io import BytesIO
from xml.etree import ElementTree

from django.test import Client
from django.urls import resolve
from PIL import Image

from battles.cards.addresses import card_url


def ask(subject, **headers):
    return Client().get(card_url(subject), headers=headers)


def drawing(subject):
    given = resolve(card_url(subject)).kwargs
    return given.pop("compose")(**given)


def words(subject):
    texts = ElementTree.fromstring(drawing(subject)).iterfind(".//{*}text")
    return [it.text for it in texts if it.text and it.get("class") != "halo"]


def pixels(subject):
    return Image.open(BytesIO(ask(subject).content)).convert("RGB")
