"""Shields, faces, and the names that the ledgers' pages share."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledgers.heraldry import DIVISIONS, OUTLINE
from ledgers.models import Character, House
from ledgers.selectors.journal import resource_names
from warroom.pictures.models import FACE, picture_url

register = template.Library()
register.simple_tag(resource_names)


@register.simple_tag
def shield(house: House) -> SafeString:
    if house.sigil_id:
        sigil = '<image href="{}" x="2" y="2" width="20" height="25"/>'
        return _shield(house.field_colour, format_html(sigil, house.sigil_url))
    return _shield(house.field_colour, _device(house.division, house.charge_colour))


@register.simple_tag
def shield_of(field_colour: str, charge_colour: str, division: str) -> SafeString:
    return _shield(field_colour, _device(division, charge_colour))


def _device(division: str, colour: str) -> SafeString:
    return format_html('<path d="{}" fill="{}"/>', DIVISIONS.get(division, ""), colour)


def _shield(field_colour: str, charge: SafeString) -> SafeString:
    return format_html(
        '<svg class="shield" viewBox="0 0 24 29" aria-hidden="true"><path d="{0}" fill="{1}"/>'
        '{2}<path d="{0}" class="rim"/></svg>',
        OUTLINE,
        field_colour,
        charge,
    )


@register.simple_tag
def face(character: Character | None) -> str:
    """A small portrait. Only for a character whom the reader may see."""
    if not (character and character.portrait_id):
        return ""
    url = picture_url(character.portrait_id, FACE)
    return format_html('<img class="face" src="{}" alt="" loading="lazy">', url)


@register.simple_tag
def house_link(house: House | None, name: str = "") -> str:
    """`name` is what the House was called at the time, if that may differ."""
    if not house:
        return ""
    return format_html(
        '<a class="house" href="{}">{}<span>{}</span></a>',
        house.get_absolute_url(),
        shield(house),
        name or house.name,
    )
