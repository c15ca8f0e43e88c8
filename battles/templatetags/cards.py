"""Drawing a card, and offering it on its subject's page."""

from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from battles.cards.addresses import Subject, card_url, page_url
from battles.cards.lettering import FACES
from battles.posts.styles import STYLES
from ledgers.heraldry import DIVISIONS, OUTLINE
from ledgers.models import House

register = template.Library()


@register.simple_tag
def words(
    text: object,
    x: float,
    y: float,
    room: float,
    size: int = 24,
    face: str = "plain",
    tone: str = "ink",
    anchor: str = "start",
    lines: int = 1,
) -> SafeString:
    """`y` is the baseline of one line. More lines spread evenly above and below it."""
    font = FACES[face]
    fitted, size = font.fitted(str(text), size, room, lines)
    top = y - (len(fitted) - 1) * size * 0.6
    return format_html_join(
        "",
        '<text x="{}" y="{}" class="{}" text-anchor="{}" font-family="{}" font-weight="{}" '
        'font-size="{}">{}</text>',
        (
            (x, round(top + at * size * 1.2), tone, anchor, font.family, font.weight, size, it)
            for at, it in enumerate(fitted)
        ),
    )


@register.filter
def room_beside(text: str, room: int) -> float:
    """What is left of a line that ends with this text."""
    return room - FACES["strong"].width(text, 24) - 20


@register.inclusion_tag("cards/shield.svg")
def arms(house: House | None, x: float, y: float, height: float) -> dict[str, Any]:
    device = DIVISIONS.get(house.division, "") if house else ""
    scale = round(height / 29, 3)
    return {"house": house, "x": x, "y": y, "scale": scale, "outline": OUTLINE, "device": device}


@register.simple_tag(takes_context=True)
def card_preview(context: Context, subject: Subject) -> SafeString:
    """Sites keep a preview's picture by its address, so a link shared later gets a new one."""
    version = getattr(subject, "revision", context["world"]().day)
    return format_html(
        '<meta property="og:image" content="{}?v={}">'
        '<meta name="twitter:card" content="summary_large_image">',
        context["request"].build_absolute_uri(card_url(subject)),
        version,
    )


@register.inclusion_tag("cards/preview.html", takes_context=True)
def link_preview(context: Context, subject: Subject, description: str) -> dict[str, Any]:
    passed = {name: context[name] for name in ("request", "world")}
    return passed | {"subject": subject, "description": description, "page": page_url(subject)}


@register.inclusion_tag("cards/pasting.html", takes_context=True)
def card_codes(context: Context, subject: Subject) -> dict[str, Any]:
    whole = context["request"].build_absolute_uri
    label = str(subject or f"The map of {context['world']().name}")
    card, page = whole(card_url(subject)), whole(page_url(subject))
    codes = [(name, it.label, it.linked_picture(label, card, page)) for name, it in STYLES.items()]
    return {"card": card_url(subject), "label": label, "codes": codes}
