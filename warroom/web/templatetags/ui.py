"""Tags and filters that every template has."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from warroom.core.options import Option, unbarred
from warroom.core.prose import render_or_quote
from warroom.core.words import as_chance, duration, noun_for

register = template.Library()
register.filter(as_chance)
register.filter(duration)
register.filter(noun_for)
register.filter(unbarred)

_WORLD: Any = template.Variable("world")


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
def get(mapping: dict[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key, "") if mapping else ""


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
def world_date(context: Context, moment: datetime | None) -> str:
    """To follow a real date. It reads the page's one World, so a row costs no query."""
    words = moment and _WORLD.resolve(context).almanac.in_words(moment)
    return f" · {words}" if words else ""


@register.simple_tag(takes_context=True)
def dateline(context: Context, moment: datetime | None) -> str:
    """Both dates, for a line that has neither unless there is a calendar."""
    words = moment and _WORLD.resolve(context).dateline(moment)
    return f" · {words}" if words else ""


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


@register.simple_tag(takes_context=True)
def post_button(
    context: Context, label: str, route: str, *args: object, **hidden: object
) -> SafeString:
    return post(context, format_html("<button>{}</button>", label), route, *args, **hidden)


@register.simple_tag
def button(label: str, route: str, *args: object, **query: object) -> SafeString:
    """A link that looks like a button."""
    return format_html('<a class="button" href="{}">{}</a>', _url(route, args, query), label)


@register.simple_tag
def main_button(label: str, route: str, *args: object, **query: object) -> SafeString:
    url = _url(route, args, query)
    return format_html('<a class="button primary" href="{}">{}</a>', url, label)


@register.simple_tag
def downloads(route: str, *args: object, **query: object) -> SafeString:
    """For a route whose last argument is the kind of sheet."""
    urls = (_url(route, [*args, suffix], query) for suffix in ("csv", "xlsx"))
    return format_html('<a href="{}">CSV</a> or <a href="{}">XLSX</a>', *urls)


@register.simple_tag
def line(term: object, value: object) -> SafeString:
    """One row of a <dl>."""
    return format_html("<div><dt>{}</dt><dd>{}</dd></div>", term, value)


@register.simple_block_tag
def ruling(content: str) -> SafeString:
    """Marks what the site decided where a game's rules are silent."""
    return format_html('<span class="ruling">{}</span>', mark_safe(content.strip()))


@register.simple_block_tag(takes_context=True)
def post_option(context: Context, content: str, option: Option, **hidden: object) -> SafeString:
    return post(context, content, option.action, *option.args, **option.data, **hidden)


@register.simple_tag(takes_context=True)
def buttons(context: Context, options: Iterable[Option], **hidden: object) -> SafeString:
    """Those that are not barred. One that needs no form is posted from here."""

    def drawn(option: Option) -> SafeString:
        if not option.is_at_once:
            draw = main_button if option.is_main else button
            return draw(option.label, option.action, *option.args, **option.data)
        markup = '<button class="primary">{}</button>' if option.is_main else "<button>{}</button>"
        return post_option(context, format_html(markup, option.label), option, **hidden)

    return format_html_join("\n", "{}", ([drawn(it)] for it in unbarred(options)))


@register.simple_tag(takes_context=True)
def links(context: Context, options: Iterable[Option]) -> SafeString:
    """Like `buttons`, for what is secondary. A dangerous one always leads to its form."""

    def drawn(it: Option) -> SafeString:
        if it.is_at_once and not it.is_dangerous:
            markup = format_html('<button class="plain">{}</button>', it.label)
            return post_option(context, markup, it)
        return format_html('<a href="{}">{}</a>', _url(it.action, it.args, it.data), it.label)

    return format_html_join("\n", "{}", ([drawn(it)] for it in unbarred(options)))


@register.inclusion_tag("parts/staff_menu.html", takes_context=True)
def staff_menu(context: Context, options: Iterable[Option]) -> dict[str, SafeString]:
    offered = list(options)
    return {
        "ordinary": links(context, (it for it in offered if not it.is_dangerous)),
        "dangerous": links(context, (it for it in offered if it.is_dangerous)),
    }


@register.simple_block_tag
def fold(content: str, name: str, title: str, is_open: object = False) -> SafeString:
    """A section that opens on request, or when a link leads into it."""
    return format_html(
        '<details class="fold" id="{}"{}><summary><h2>{}</h2></summary>{}</details>',
        name,
        " open" if is_open else "",
        title,
        content,
    )


@register.simple_tag
def reasons(options: Iterable[Option]) -> SafeString:
    """Why those that are barred are, where that is worth saying."""
    said = dict.fromkeys(it.why_not for it in options if it.why_not and it.says_why)
    return format_html_join("\n", '<p class="hint">{}</p>', ([it] for it in said))


def _url(route: str, args: Iterable[object], query: Mapping[str, object]) -> str:
    return reverse(route, args=[*args]) + (f"?{urlencode(query, safe='/')}" if query else "")
