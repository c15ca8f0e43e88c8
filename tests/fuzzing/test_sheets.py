"""Sheets, damaged as bytes, as cells and inside a workbook's XML."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledgers.sheets.columns import KINDS
from ledgers.sheets.reading import read_sheet
from tests.fuzzing.harness import answer, fuzz, spliced, typed_from
from tests.limits.samples import SHEET, workbook_parts, zipped
from warroom.core.numbers import MAX_NUMBER

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

TABLES = [
    [
        ["House", "Region", "Strength", "Men", "Castle", "Dragons", "Gold"],
        ["Stark", "North", 4, 40_000, "Winterfell", "Ash (large), Ember: infant", 2.0],
        ["Mörne", "North", 1, "3k", "", "", "=G2"],
        ["Total", "", "", 43_000],
    ],
    [["Army", "House", "Place", "Men"], ["The van", "Stark", "Ford", 900], ["", "", "", 900]],
    [["Castle", "Owner", "Siege Level"], ["Rock", "Lannister", 5]],
    [["Character", "House", "Title", "State"], ["Ned", "Stark", "the Hand", "alive"]],
]
BOOKS = [workbook_parts(*it) for it in TABLES]
CELL = typed_from("House", "Men", "Total", "Ash", " (large)", '"', ",", "=", "#REF!", "-", ".000")
BYTES = [b'"', b",", b";", b"\t", b"|", b"\n", b"\r", b"\xff\xfe", b"sep=;\n", b"```", b"House"]
XML = [b"", b"0", b"-1", b"1e999", b"NaN", b"A0", b"ZZ9", b"s", b"d", b"b", b"e", b"hidden"]


def as_text(table, separator=",", encoding="utf-8"):
    csv.writer(file := io.StringIO(), delimiter=separator, escapechar="\\").writerows(table)
    return file.getvalue().encode(encoding, "replace")


def read_soundly(content, kind=""):
    sheet = answer(read_sheet, content, kind)
    if sheet is None:
        return
    assert sheet.rows or sheet.faults or sheet.notes
    assert not {it.number for it in sheet.rows} & {it.row for it in sheet.faults}
    assert "".join([*map(str, sheet.faults), *sheet.notes, "."]).encode()
    for value in (it for row in sheet.rows for it in row.values.values()):
        assert not isinstance(value, int) or 0 <= value <= MAX_NUMBER
        assert not isinstance(value, str) or (value.encode() and "\0" not in value)


@fuzz(80)
@given(st.data(), st.sampled_from(TABLES), st.sampled_from(["", *KINDS]))
def test_odd_cells(data, table, kind):
    table = [list(row) for row in table]
    for _ in range(data.draw(st.integers(1, 4))):
        row = table[data.draw(st.integers(0, len(table) - 1))]
        at = data.draw(st.integers(0, len(row)))
        row[at : at + 1] = [data.draw(CELL | st.just(""))]
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    read_soundly(as_text(table, data.draw(st.sampled_from(",;\t|")), encoding), kind)


@fuzz(80)
@given(
    st.sampled_from(TABLES).flatmap(lambda it: spliced(as_text(it), BYTES))
    | st.lists(st.sampled_from(BYTES) | st.binary(max_size=4)).map(b"".join)
)
def test_damaged_text(content):
    read_soundly(content)


@fuzz(50)
@given(st.data(), st.sampled_from(BOOKS), st.sampled_from([SHEET, SHEET, "xl/workbook.xml"]))
def test_a_workbook_with_odd_values(data, parts, name):
    """The XML stays well formed, so that the cells are reached."""
    pieces = re.split(rb'(?<==")([^"]*)|(?<=>)([^<>]+)(?=<)', parts[name])
    values = [at for at, it in enumerate(pieces) if at % 3 and it]
    for at in data.draw(st.lists(st.sampled_from(values[::-1]), min_size=1, max_size=2)):
        pieces[at] = data.draw(st.sampled_from(XML))
    read_soundly(zipped(parts | {name: b"".join(filter(None, pieces))}))


@fuzz(30)
@given(st.sampled_from(BOOKS).flatmap(lambda it: spliced(zipped(it), [b"\xff" * 4, b"\0" * 4])))
def test_a_damaged_archive(content):
    read_soundly(content)


@pytest.mark.parametrize("at", range(len(TABLES)))
def test_the_originals_are_read(at):
    for content in (as_text(TABLES[at]), zipped(BOOKS[at])):
        sheet = read_sheet(content)
        assert (sheet.kind, bool(sheet.rows)) == (KINDS[at], True)
