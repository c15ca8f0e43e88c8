"""Each forum's markup. A block closes every tag that it opens, so a post can split after any."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import quote

from battles.posts.blocks import Block, Heading, Link, Strong, Table
from battles.posts.escaping import defuse, defuse_markdown

Cells = list[str]


@dataclass(frozen=True)
class Style:
    label: str
    limit: int | None  # the forum's usual one
    is_limit_fixed: bool = False  # by the platform, so that staff can only lower it
    escape: Callable[[str], str] = defuse
    line: str = "{}"
    heading: str = "{}"
    strong: str = "{}"
    link: str = "{label}: {url}"
    table: Callable[[Cells, list[Cells]], str] | None = None
    frame: str = "{}"  # around each part
    picture: str = "{label}: {picture}"  # that links to `url`, where the forum can show one

    def write(self, block: Block) -> str:
        if isinstance(block, Link):
            url = quote(block.url, safe=":/#?=[]%")
            return self.link.format(label=self.escape(block.label), url=url)
        if isinstance(block, Table):
            if self.table is None:
                return "\n".join(map(self.write, block.as_lines()))
            header, *rows = ([*map(self.escape, row)] for row in (block.header, *block.rows))
            return self.table(header, rows)
        markup = {Heading: self.heading, Strong: self.strong}.get(type(block), self.line)
        return markup.format(self.escape(block.text))

    def linked_picture(self, label: str, picture: str, url: str) -> str:
        return self.picture.format(label=self.escape(label), picture=picture, url=url)

    def limited_to(self, limit: int | None) -> "Style":
        if limit is None or (self.is_limit_fixed and self.limit and limit > self.limit):
            return self
        return replace(self, limit=limit)


def _tagged_table(table: str, row: str, th: str, td: str) -> Callable[[Cells, list[Cells]], str]:
    def write(header: Cells, rows: list[Cells]) -> str:
        lines = [map(th.format, header), *(map(td.format, cells) for cells in rows)]
        return table.format("".join(row.format("".join(cells)) for cells in lines))

    return write


def _markdown_table(header: Cells, rows: list[Cells]) -> str:
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *rows))


PLAIN = Style("Plain text", None)
_BBCODE = Style(
    "BBCode (phpBB, MyBB, ProBoards)",
    60_000,
    heading="[b][u]{}[/u][/b]",
    strong="[b]{}[/b]",
    link="[url={url}]{label}[/url]",
    picture="[url={url}][img]{picture}[/img][/url]",
)
_MARKDOWN = Style(
    "Markdown (Discourse)",
    32_000,
    escape=defuse_markdown,
    line="- {}",
    heading="### {}",
    strong="- **{}**",
    link="- [{label}]({url})",
    table=_markdown_table,
    picture="[![{label}]({picture})]({url})",
)

STYLES = {
    "bbcode": _BBCODE,
    "xenforo": replace(
        _BBCODE,
        label="XenForo",
        limit=10_000,
        table=_tagged_table("[TABLE]{}[/TABLE]", "[TR]{}[/TR]", "[TH]{}[/TH]", "[TD]{}[/TD]"),
    ),
    "dohtml": Style(
        "Jcink (dohtml)",
        60_000,  # Jcink's own is not known
        escape=lambda text: html.escape(defuse(text)),
        line="<div>{}</div>",
        heading="<h3>{}</h3>",
        strong="<div><b>{}</b></div>",
        link='<div><a href="{url}">{label}</a></div>',
        table=_tagged_table("<table>{}</table>", "<tr>{}</tr>", "<th>{}</th>", "<td>{}</td>"),
        frame="[dohtml]\n{}\n[/dohtml]",
        picture='[dohtml]<a href="{url}"><img src="{picture}" alt="{label}" '
        'style="max-width:100%"></a>[/dohtml]',
    ),
    "markdown": _MARKDOWN,
    "reddit": replace(
        _MARKDOWN,
        label="Reddit",
        limit=10_000,
        is_limit_fixed=True,
        picture="[{label}]({url}) ([card]({picture}))",  # it shows no outside picture
    ),
    "discord": Style(
        "Discord",
        2_000,
        is_limit_fixed=True,
        escape=defuse_markdown,
        heading="__**{}**__",
        strong="**{}**",
        link="{label}: <{url}>",  # the angle brackets stop a preview under every turn
        picture="{url}",  # whose preview is the picture
    ),
    "plain": PLAIN,
}
