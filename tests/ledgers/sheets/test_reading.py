import io
import zipfile

import pytest
from openpyxl import Workbook

from ledgers.sheets import grids
from ledgers.sheets.lists import read_list
from ledgers.sheets.reading import read_sheet
from tests.cast import refused
from warroom.core.files import MAX_FILE_BYTES

pytestmark = pytest.mark.django_db

ROWS = [{"house": "Mörne", "men": 12_500, "sea": 2}, {"house": "Reed", "men": 900, "sea": 1}]


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "House\tMen\tSea\rMörne\t12\u202f500\t2\rReed\t900\t1".encode("utf-16"),
        "sep=;\nSEA;No. of Troops;House:\n+2;12.500,00;Mörne\n1;900;Reed".encode("cp1252"),
        "| House | Men | Sea |\n|---|---|---|\n| Mörne | 12,500 | 2 |\n| Reed | 900 | 1 |".encode(),
        "Houses\n\n,House,,Men,Sea\n,Mörne,,12.5K,2\n,,\n,Reed,,900,1\n,Total,,13400,".encode(),
        "```csv\nHouse,Men,Sea\nMörne,12500,2\nReed,900,1\n```".encode(),
        "House,Men,Sea\nMörne,12500,2\nHouse,Men,Sea\nReed,900,1\n,13400,".encode(),
        workbook(["House", "Men", "Sea"], ["Mörne", 12500.0, 2], ["Reed", 900, 1], ["Sum", "=B2"]),
    ],
    ids=[
        "unicode text",
        "excel",
        "markdown",
        "title and totals",
        "fence",
        "bare totals",
        "workbook",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_the_clean_one(content):
    sheet = read_sheet(content)
    assert (sheet.faults, [row.values for row in sheet.rows]) == ([], ROWS)


@pytest.mark.parametrize(
    ("content", "row", "column"),
    [
        (b"House,Men\nReed,40,000", 2, "Column C"),
        (b"House,Troops\n\nReed,-5", 3, "Troops"),
        (b"House,Men,Troops\nReed,1,2", 1, "Troops"),
        (b"House,Men\nReed,1\n,70", 3, "House"),
        (b'House,Dragons\nReed,"Ash, Ember (large)"', 2, "Dragons"),
        (workbook(["House", "Men"], ["Reed", 1.234]), 2, "Men"),
        (workbook(["House", "Men"], ["Reed", "=1+1"]), 2, "Men"),
    ],
    ids=range(7),
)
def test_what_is_ambiguous_is_named_by_row_and_column(content, row, column):
    assert [(it.row, it.column) for it in read_sheet(content).faults] == [(row, column)]


def test_an_open_quotation_mark_cannot_swallow_rows():
    with refused("not_a_sheet", "row 2"):
        read_sheet(b'House,Notes\nReed,"wet\nUmber,cold\n')


def test_the_limits():
    with refused("too_long"):
        read_sheet(b"House\n" + b"Reed\n" * grids.MAX_ROWS)
    with refused("file_too_large"):
        read_sheet(b"a" * (MAX_FILE_BYTES + 1))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * (grids.MAX_UNPACKED_BYTES + 1))
    with refused("file_too_large", "Unpacked"):
        read_sheet(file.getvalue())
    with refused("not_a_sheet"):
        read_sheet(workbook(["House"])[:300])


def test_a_pasted_list():
    text = "4,500 Stark\nUmber - 3k men\n\n- 2 000 Gold Cloaks\n1. 1 scorpion\nTotal: 9,500"
    read = ["Stark: 4,500 men", "Umber: 3,000 men", "Gold Cloaks: 2,000 men", "1 scorpion"]
    assert [str(line) for line in read_list(text)] == read
    with refused("bad_line", "Line 2"):
        read_list("5 Stark\n100 Umber and 200 Reed")
    with refused("bad_total"):
        read_list("5 Stark\nTotal 6")


@pytest.mark.parametrize(
    ("last", "houses"),
    [("TOTALS,All regions,300", 2), ("Total men,,300", 2), ("Total Chaos,Far,7", 3)],
)
def test_a_totals_row_with_a_caption_is_no_house(last, houses):
    assert (
        len(read_sheet(f"House,Region,Men\nAa,Far,100\nBb,Far,200\n{last}".encode()).rows) == houses
    )
