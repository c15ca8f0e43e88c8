import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from battles.posts.blocks import Heading, Line, Link, Strong, Table
from battles.posts.splitting import MIN_LIMIT, write_post
from battles.posts.styles import STYLES
from battles.scenarios.files import parse_scenario
from tests.battles.rules.notation import side
from tests.commands import ROOT, warroom

NASTY = [
    *("[/b]", "[/PLAIN]", "[/dohtml]", "[url=x]y", "<script>", "<@1>", "@everyone", "/u/ned"),
    *("**", "_a_", "`", "|", "# ", "> ", "- ", "1. ", "\\", "\n", "~~", "![a](b)", "&#91;"),
    *("https://evil.example", "www.evil.example", " ", "🐺", "Stark"),
]
names = st.lists(st.sampled_from(NASTY), max_size=6).map(lambda bits: "".join(bits) + "x")
every_style = pytest.mark.parametrize("style", STYLES)


def post_about(name):
    table = Table(("House", "Men"), ((name, "1"),))
    return [[Heading(name), Line(name), Strong(name), table, Link("Back", "http://localhost/")]]


def markup_of(text, style):
    if style in ("markdown", "reddit", "discord"):
        text = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return re.findall(r"\[[^]]*]|<[^>]*>", text)


@every_style
@given(name=names)
def test_no_name_adds_markup_a_link_or_a_mention(style, name):
    [tame], [wild] = (write_post(post_about(it), STYLES[style]) for it in ("Stark", name))
    assert markup_of(wild, style) == markup_of(tame, style)
    assert not re.search(r"@|/u/|https://|evil\.example|&#91", wild)


@every_style
@given(name=names, rows=st.integers(1, 60), repeats=st.integers(1, 200))
@pytest.mark.slow
def test_every_part_fits_and_closes_its_tags(style, name, rows, repeats):
    table = Table(("House", "Men"), tuple((name * 9, f"N{it}N") for it in range(rows)))
    parts = write_post([[Strong(name * repeats), table]], STYLES[style].limited_to(MIN_LIMIT))
    assert re.findall(r"N(\d+)N", "".join(parts)) == [str(it) for it in range(rows)]
    for part in parts:
        assert len(part.replace("\n", "\r\n").encode()) <= MIN_LIMIT
        still_open = []
        for tag in markup_of(part, style):
            closes, word = re.match(r".(/?)(\w+)", tag).groups()
            if closes:
                assert still_open.pop() == word
            else:
                still_open.append(word)
        assert not still_open


def test_a_long_battle_splits_between_turns():
    armies = {"attacker": side(("Stark", 40_000)), "defender": side(("Frey", 40_000))}
    played = parse_scenario({"kind": "field", **armies}).play("1", STYLES["plain"].limited_to(600))
    starts = [played.lines[at + 1] for at, it in enumerate(played.lines) if it.startswith("== ")]
    assert len(starts) > 2
    assert all(re.fullmatch(r"Turn \d+|The result", line) for line in starts)


def test_staff_cannot_raise_a_limit_that_the_platform_fixes():
    limits = [STYLES[name].limited_to(20_000).limit for name in ("discord", "reddit", "xenforo")]
    assert limits == [2_000, 10_000, 20_000]


def test_resolve_writes_in_a_style(tmp_path):
    files = sorted(ROOT.glob("docs/examples/*.json"))
    done = warroom("resolve", *files, "--format", "dohtml", folder=tmp_path)
    assert done.stdout.count("[dohtml]") == done.stdout.count("[/dohtml]") == len(files)
