"""Sheets that are laid out for the eye: merged cells, captions, subtotals and hidden rows."""

import io

import pytest
from openpyxl import Workbook

from ledgers.sheets.reading import read_sheet
from tests.cast import refused
from tests.limits.samples import SHEET, workbook_parts, zipped

pytestmark = pytest.mark.django_db


def workbook(*rows, merged=(), then=lambda tab: None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    then(book.active)
    book.save(file)
    return file.getvalue()


def read(content, **options):
    return read_sheet(content.encode() if isinstance(content, str) else content, **options)


def values(content, *keys, **options):
    sheet = read(content, **options)
    assert sheet.faults == []
    return [tuple(row.values.get(it) for it in keys) for row in sheet.rows]


def test_a_merged_cell_counts_in_all_its_rows():
    rows = [["House", "Men", "Region"], ["Fell", 7, "Hills"], ["Moor", 8], [], ["Total", 15]]
    content = workbook(*rows, ["Dune", 9], merged=["C2:C5"])
    assert values(content, "house", "region") == [
        ("Fell", "Hills"),
        ("Moor", "Hills"),
        ("Dune", None),
    ]


def test_a_merged_cell_cannot_multiply_the_text_past_the_limit():
    parts = workbook_parts(["House", "Notes"], ["Fell", "x" * 30_000], *[["Moor"]] * 2_000)
    merge = b'</sheetData><mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells>'
    with refused("file_too_large"):
        read(zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", merge)}))


TWO_ROWS = [
    ["House", "Castle", "Stores", None, "Yield", None],
    [None, None, "Food", "Gold", "Food", "Gold"],
    ["Fell", "Crag", 1, 2, 3, 4],
]


@pytest.mark.parametrize(
    "content",
    [
        workbook(*TWO_ROWS, merged=["A1:A2", "B1:B2", "C1:D1", "E1:F1"]),
        workbook(["The realm"], *TWO_ROWS),
        "House,Castle,Stores,,Yield,\n,,Food,Gold,Food,Gold\nFell,Crag,1,2,3,4",
        ",,,,Daily,\nHouse,Castle,Food,Gold,Food,Gold\nFell,Crag,1,2,3,4",
    ],
    ids=["merged", "under a title", "csv", "only a group above"],
)
def test_a_header_of_two_rows(content):
    keys = ("house", "castle", "food", "gold", "yield:food", "yield:gold")
    assert values(content, *keys) == [("Fell", "Crag", 1, 2, 3, 4)]


def test_a_merged_heading_reaches_no_further_than_its_cells():
    rows = [[None, "Yield"], ["House", "Food", "Gold", "Scorpions"], ["Fell", 1, 2, 3]]
    keys = ("yield:food", "yield:gold", "scorpions")
    assert values(workbook(*rows, merged=["B1:C1"]), *keys) == [(1, 2, 3)]


@pytest.mark.parametrize("text", ["Houses\n,House,Men\n,Fell,7", "Daily\nFood,House,Men\n1,Fell,7"])
def test_a_title_is_no_part_of_the_header(text):
    assert values(text, "house", "men", "yield:food") == [("Fell", 7, None)]


@pytest.mark.parametrize(
    "row",
    [
        *("Coast Total,,30", "Total Coast,,30", "Subtotal,Coast,30", "Coast (sub-total),,30"),
        *(",Coast Total,30", ",,30", "Coast total,,31", "Total for the Coast,,31"),
    ],
)
def test_a_subtotal_is_passed_over(row):
    text = f"House,Region,Men\nFell,Hills,7\nSubtotal,,7\nDune,Coast,10\nReef,Coast,20\n{row}"
    assert values(f"{text}\nGrand Total,,37", "house") == [("Fell",), ("Dune",), ("Reef",)]
    assert "Row 6 holds totals, and was not read." in read(text).notes


def test_a_zero_or_a_rating_does_not_make_a_house_a_total():
    text = "House,Sea,Men,Ships\nFell,2,7,0\nTotal Chaos,2,9,0"
    assert values(text, "house") == [("Fell",), ("Total Chaos",)]


@pytest.mark.parametrize(
    "text",
    [
        "House,Men\nTHE HILLS,\nFell,7\nKept by Luwin",
        "Region,House,Men\nTHE HILLS,,\nHills,Fell,7",
        "Army,House,Men\nTHE HILLS,,\nVan,Fell,7",
        "Character,House,Title\nTHE HILLS,,\nOsha,Fell,",
        workbook(["House", "Men"], ["THE HILLS"], ["Fell", 7], merged=["A2:B2"]),
    ],
    ids=range(5),
)
def test_a_caption_is_passed_over_with_a_note(text):
    assert values(text, "house") == [("Fell",)]
    assert any("Row 2" in it and "THE HILLS" in it for it in read(text).notes)


def test_bare_names_are_no_captions():
    assert values("House,Men\nFell,\nMoor,", "house") == [("Fell",), ("Moor",)]
    assert values("Character,House\nOsha,\nRobb,Stark", "character") == [("Osha",), ("Robb",)]


def test_any_row_can_be_left_out():
    text = "House,Men\nFell,7\nOld,lots\nOlder,1\nMoor,8\nGone,2"
    assert values(text, "house", skip="3-4, 6") == [("Fell",), ("Moor",)]
    assert "Left out, as you asked: rows 3–4 and 6." in read(text, skip="3-4, 6").notes
    for wrong in ("three", "4-3", "1", "9", "2-99999999999"):
        [fault] = read(text, skip=wrong).faults
        assert f"Cannot leave out “{wrong}”" in fault.message


def test_hidden_rows_and_columns_are_named():
    def hide(tab):
        tab.row_dimensions[3].hidden = tab.row_dimensions[4].hidden = True
        tab.row_dimensions[9].hidden = tab.column_dimensions["B"].hidden = True

    sheet = read(workbook(["House", "Men"], ["Fell", 7], ["Old", 1], ["Older", 2], then=hide))
    assert len(sheet.rows) == 3
    assert sheet.notes == ["Hidden in the workbook, but read: rows 3–4 and the column “Men”."]


@pytest.mark.parametrize(
    "rows",
    [
        "Fell,2,500,9,\nMoor,8,4,",
        "Fell,2,500,9,",
        "Fell,2,000,9",
        "Fell, the Elder,,,\nMoor,8,4,",
    ],
)
def test_a_comma_that_splits_a_cell_is_refused(rows):
    sheet = read(f"House,Men,Ships,Notes\n{rows}")
    assert [(it.row, "quotation marks" in it.message) for it in sheet.faults] == [(2, True)]


def test_a_comma_at_the_end_of_every_row_is_harmless():
    assert values("House,Sea,Men\nFell,2,500,\nMoor,1,4000,", "men") == [(500,), (4_000,)]


@pytest.mark.parametrize(
    "name",
    [
        *("**Fell**", "__*Fell*__", "`Fell`", "[b]Fell[/b]", "<b>Fell</b>&nbsp;"),
        "[Fell](https://forum.example/fell)",
    ],
)
def test_markup_is_no_part_of_a_cell(name):
    text = f"| **House** | Men |\n|:--|--:|\n| {name} | **1,200** |\n| **Total** | 1,200 |"
    assert values(text, "house", "men") == [("Fell", 1_200)]


def test_a_name_that_is_struck_out_is_refused():
    assert "struck out" in read("House,Men\n~~Fell~~,7").faults[0].message


@pytest.mark.parametrize("odd", "\u202e\u202a\u2067\u061c\uffff\ufdd0\U0001fffe", ids=ascii)
def test_a_name_carries_no_override_or_non_character(odd):
    text = f"House,Castle,Men,Dragons\nFe{odd}ll,{odd}Crag,7,As{odd}h (large)"
    ash = [{"name": "Ash", "size": "large"}]
    assert values(text, "house", "castle", "dragons") == [("Fell", "Crag", ash)]


def test_a_file_that_is_not_unicode_says_how_it_was_read():
    text = "House,Men\nLefèvre,7"
    assert "Windows-1252" in read(text.encode("cp1252")).notes[0]
    assert read(text).notes == []


def test_a_workbook_that_shows_a_plus_sign_adds():
    def sign(tab):
        tab["B2"].number_format = "+#,##0;-#,##0"

    [row] = read(workbook(["House", "Gold", "Food"], ["Fell", 70, 80], then=sign)).rows
    assert row.adds == ["gold"]
