"""Shields, and the names that the ledgers' pages share."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ledgers.models import House
from ledgers.selectors.journal import resource_names

register = template.Library()
register.simple_tag(resource_names)

_OUTLINE = "M2 2H22V14C22 21 17 25 12 27C7 25 2 21 2 14Z"
# Each House has a device as well as its colours, so that colour is never the only difference.
_DEVICES = (
    "M12 8L21.6 17L19 22L12 15L5 22L2.4 17Z",
    "M2 9H22V15.5H2Z",
    "M9 2H15V25.5L12 27L9 25.5Z",
    "M2 2H6L21.3 18L18.5 22.5L2 6Z",
    "M10 2H14V9H22V13H14V26L12 27L10 26V13H2V9H10Z",
    "M12 5L18.5 13.5L12 22L5.5 13.5Z",
    "M4 2H20L12 21Z",
    "M2 2H12V13H22V14C22 21 17 25 12 27V13H2Z",
    "M6 13a6 6 0 1 0 12 0a6 6 0 1 0-12 0Z",
    "M2 2H22V10L17 7L12 11L7 7L2 10Z",
)


@register.simple_tag
def shield(house: House, x: int | None = None, y: int | None = None) -> SafeString:
    """With `x` and `y`, it is for placing inside the map."""
    placing = 'class="shield"' if x is None else 'x="{}" y="{}" width="10" height="12"'
    return format_html(
        '<svg {4} viewBox="0 0 24 29" aria-hidden="true"><path d="{0}" fill="{1}"/>'
        '<path d="{2}" fill="{3}"/><path d="{0}" class="rim"/></svg>',
        _OUTLINE,
        house.field_colour,
        _DEVICES[house.pk % len(_DEVICES)],
        house.charge_colour,
        format_html(placing, x, y),
    )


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
