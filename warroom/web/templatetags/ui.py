"""Tags and filters that every template has."""

import secrets
from datetime import UTC, datetime
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from warroom.prose import render_or_quote
from warroom.words import duration, noun_for

register = template.Library()
register.filter(duration)
register.filter(noun_for)


@register.filter
def num(value: int | None) -> str:
    return f"{value or 0:,}".replace("-", "−")


@register.filter
def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−")


@register.filter
def percent(chance: float, decimals: int = 1) -> str:
    return f"{chance:.{decimals}%}"


@register.filter
def get(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key, "")


@register.filter
def link(row: Any) -> str:
    return format_html('<a href="{}">{}</a>', row.get_absolute_url(), row) if row else ""


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(render_or_quote(text))


@register.filter
def when(moment: datetime | None) -> str:
    """In UTC, which site.js turns into the reader's own time."""
    if moment is None:
        return ""
    utc = moment.astimezone(UTC)
    words = f"{utc.day} {utc:%b %Y, %H:%M} UTC"
    return format_html('<time datetime="{}">{}</time>', utc.isoformat(timespec="seconds"), words)


@register.simple_tag(takes_context=True)
def nav_link(context: Context, route: str, label: str) -> SafeString:
    url = reverse(route)
    current = "true" if context["request"].path.startswith(url) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def whole_link(context: Context, path: str) -> str:
    return str(context["request"].build_absolute_uri(path))


@register.simple_tag(takes_context=True)
def form_keys(context: Context, **hidden: object) -> SafeString:
    """The CSRF token, the key that catches a double click, and any other hidden values."""
    keys = {"csrfmiddlewaretoken": context["csrf_token"], "once": secrets.token_hex(8), **hidden}
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', keys.items())


@register.simple_block_tag(takes_context=True)
def post(context: Context, content: str, route: str, *args: object, **hidden: object) -> SafeString:
    """A form that posts to an action from another page. If refused, the action's page shows why."""
    return format_html(
        '<form method="post" action="{}">{}{}</form>',
        reverse(route, args=args),
        form_keys(context, **hidden),
        content,
    )
