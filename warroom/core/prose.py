"""Members' Markdown, as HTML that is safe to show and of a bounded size."""

from html import escape

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from warroom.core.errors import Refusal

MAX_HTML_CHARACTERS = 50_000

# This preset escapes raw HTML. Images are off, as they would tell a stranger who reads a post.
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")


class _TooLargeError(Exception):
    pass


class _FewTokens(list[Token]):
    """Stops the parser early. A short table can ask for tens of thousands of empty cells."""

    def append(self, token: Token) -> None:
        if len(self) > MAX_HTML_CHARACTERS // 2:  # tokens make over two characters each
            raise _TooLargeError
        super().append(token)


_markdown.core.ruler.before("block", "bound", lambda it: setattr(it, "tokens", _FewTokens()))


def render(text: str, *, field: str) -> str:
    try:
        return _render(text)
    except _TooLargeError:
        message = (
            f"Laid out, this would pass {MAX_HTML_CHARACTERS:,} characters of HTML. "
            "Make its tables smaller, use fewer links, or split it in two."
        )
        raise Refusal("too_large", message, field=field) from None


def render_or_quote(text: str) -> str:
    """For words that are already stored: what is too large to lay out is shown as it was typed."""
    try:
        return _render(text)
    except _TooLargeError:
        return f"<p>{escape(text, quote=False)}</p>"


def _render(text: str) -> str:
    html: str = _markdown.render(text)
    if len(html) <= MAX_HTML_CHARACTERS * len("&quot;"):  # which cleaning shortens to one
        schemes = {"http", "https", "mailto"}
        html = nh3.clean(html, url_schemes=schemes, link_rel="nofollow noopener ugc")
    if len(html) > MAX_HTML_CHARACTERS:
        raise _TooLargeError
    return html
