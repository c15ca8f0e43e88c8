"""Each file past a limit is refused by name, under a cap on memory and CPU time."""

import io
import zipfile
import zlib
from functools import cache
from itertools import count

import pytest

from battles.games.azgh_raban.rules.game import Game, Player
from battles.games.azgh_raban.rules.splits import seal_of
from battles.games.azgh_raban.scenario import MAX_ROUNDS, summary_of
from ledgers.sheets import reading
from ledgers.sheets.columns import columns_by_kind
from tests.limits.capped import MEMORY, needs_caps, outcome_of
from tests.limits.samples import (
    BEER_CART_PROOF,
    SCENARIOS,
    SHEET,
    as_file,
    check,
    resolve,
    workbook_parts,
    zipped,
)
from warroom.core.errors import Refusal
from warroom.core.files import read_bytes

pytestmark = [pytest.mark.slow, needs_caps]

MB = 2**20


def cases(table):
    return pytest.mark.parametrize(("make", "words"), table.values(), ids=list(table))


def test_the_caps_bite():
    assert outcome_of(lambda size: len(bytes(size)), MEMORY * 2) == "Out of memory"
    assert outcome_of(lambda start: max(count(start)), 0, cpu_seconds=1) == "Killed or crashed"


def test_a_huge_file_is_not_read_whole(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(MEMORY * 8)
    assert outcome_of(read_bytes, path) == "It is larger than 10 MB."


def army(houses=1, men=10_000, **more):
    forces = [{"house": f"House {it}", "men": men, "strength": 3} for it in range(houses)]
    return {"forces": forces, **more}


def field(attacker=None, defender=None, **more):
    sides = {"attacker": attacker or army(), "defender": defender or army()}
    return as_file({"kind": "field", **sides, **more})


DRAGONS = [{"name": f"Ash {it:0190}", "size": "large"} for it in range(200)]
SLOW = {"unit_percent": 1, "fodder_percent": 0, "unit_basis": "each_turn", "troop_points": 0}
HARMLESS = {"large_dragon_burns": 0, "scorpion_hits_on": 1_000}


@cases(
    {
        "nesting": (lambda: b"[" * (9 * MB), "the limit is 32 levels"),
        "lists": (lambda: b"[" + b"{}," * (3 * MB), "more than 500,000 lists and objects"),
        "keys": (lambda: as_file(dict.fromkeys(range(200_000), 0)), "more than 200 keys"),
        "digits": (lambda: b"9" * (9 * MB), "more than 40 digits"),
        "open strings": (lambda: b'["' + b'\\"' * (4 * MB), "not valid JSON"),
        "bad dice": (lambda: field(dice=[None] * 900_000), "dice[0]: Input should be"),
        "bad forces": (
            lambda: field({"forces": [dict.fromkeys(range(200), 0)] * 200}),
            "more faults than these first 50",
        ),
        "houses": (lambda: field(army(50_000)), "attacker.forces: Tuple should have at most 200"),
        "scorpions": (lambda: field(army(scorpions=10**9)), "less than or equal to 1000"),
        "dragons": (lambda: field(army(dragons=DRAGONS * 500)), "at most 200"),
        "turns": (
            lambda: field(
                army(men=10**9),
                army(men=10**9),
                rulings=SLOW,
                dice=[9, 9, 9, 1, 1, 1] * 9_000,  # whoever rolls first wins, so they take turns
            ),
            "limit of 2,000 turns",
        ),
        "log": (
            lambda: field(
                *[army(men=10**9, scorpions=1_000, dragons=DRAGONS)] * 2, rulings=SLOW | HARMLESS
            ),
            "limit of 5,000,000 characters of log",
        ),
        "ties": (lambda: field(dice=[7] * 999_996), "limit of 100 times in a row"),
        "days": (
            lambda: as_file({"kind": "starve_out", "garrison": 1, "food": 10**9}),
            "limit of 100,000 days",
        ),
        "rounds": (
            lambda: as_file(
                {
                    "kind": "azgh_raban",
                    "knock_out": True,
                    "players": [{"name": it, "pools": "20-40-40"} for it in "AB"],
                    "dice": [30] * 100_000,
                }
            ),
            "over 1,000 rounds",
        ),
    }
)
def test_a_scenario(make, words):
    assert words in outcome_of(resolve, make())


def test_the_largest_sides_still_fight():
    largest = army(200, scorpions=1_000, dragons=DRAGONS)
    assert outcome_of(resolve, field(largest, largest)) == "field"
    assert outcome_of(resolve, as_file(SCENARIOS["naval"])) == "naval"


@cache
def tied_rounds():
    split = (20, 40, 40)
    game = Game(
        (Player("A", split, False, False), Player("B", split, False, False)), "natural", True
    )
    for _ in range(MAX_ROUNDS - 1):
        game = game.after_round((30, 30))
    return summary_of(game.after_round((40, 30)))


def tied_game(rounds):
    split, summary = (20, 40, 40), tied_rounds()
    seated = {
        "dwarf": False,
        "coward": False,
        "pools": split,
        "salt": "",
        "seal": seal_of(split, ""),
    }
    return as_file(
        {
            "format": "warroom-azgh-raban-1",
            "rules_version": 1,
            "table": 1,
            "durins_beard": "natural",
            "knock_out": True,
            "typed_dice": True,
            "commitment": "",
            "secret": "",
            "phrases": ["", ""],
            "players": [{"name": it, **seated} for it in "AB"],
            **summary,
            "rounds": (summary["rounds"] * 2)[:rounds],
        }
    )


@cases(
    {
        "phrases": (
            lambda: as_file(BEER_CART_PROOF | {"phrases": ["a" * 4 * MB] * 2}),
            "phrases may have 1,000 characters",
        ),
        "steps": (
            lambda: as_file(BEER_CART_PROOF | {"steps": [{"orders": []}] * 200_000}),
            "at most 1000",
        ),
        "bad dice": (
            lambda: as_file(
                BEER_CART_PROOF | {"phases": [{"turn": 1, "phase": "", "dice": [""] * 3 * MB}]}
            ),
            "phases[0].dice[0]",
        ),
        "empty fates": (
            lambda: as_file({"format": "warroom-proof-1", "fates": [{}] * 490_000}),
            "incomplete or damaged",
        ),
        "rounds": (lambda: tied_game(MAX_ROUNDS + 1), "at most 1000"),
        "the most rounds": (lambda: tied_game(MAX_ROUNDS), "consistent: its 1,000 rounds"),
    }
)
def test_a_proof(make, words):
    assert words in outcome_of(check, make())


def book(part=SHEET, before=b"</sheetData>", insert=b""):
    parts = workbook_parts(["House", "Men"], ["Reed", 900])
    assert before in parts[part]
    return zipped(parts | {part: parts[part].replace(before, insert + before, 1)})


def understated():
    """A part of 400 MB, whose size and checksum are given as those of its first byte."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        with bomb.open("[Content_Types].xml", "w") as part:
            for _ in range(400):
                part.write(b" " * MB)
        listed = bomb.infolist()[0]
        listed.file_size, listed.CRC = 1, zlib.crc32(b" ")
    return file.getvalue()


def repeated_text():
    parts = workbook_parts(["House"])
    rows = (b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>") * 100
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")
    parts["xl/sharedStrings.xml"] = (
        b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>'
        + b"a b " * 8_000
        + b"</t></si></sst>"
    )
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"</Types>",
        b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.openxmlformats-'
        b'officedocument.spreadsheetml.sharedStrings+xml"/></Types>',
    )
    return zipped(parts)


def houses(number):
    return b"House,Men\n" + b"".join(b"House %d,7\n" % it for it in range(number))


@cases(
    {
        "bytes": (lambda: b"a" * (10 * MB + 1), "larger than 10 MB"),
        "rows": (lambda: b"House\n" + b"a\n" * (4 * MB), "more than 20,000 rows"),
        "a row after empty ones": (lambda: b"House" + b"\n" * 2 * MB + b"a", "20,000 rows"),
        "columns": (lambda: b"House,Men\n" + b"a," * (4 * MB), "more than 200 columns"),
        "one cell": (lambda: b"House\n" + b"a" * (9 * MB), "more than 131,072 characters"),
        "faults": (lambda: b"House,Men,Ships\n" + b"a,b,c\n" * 19_000, "After 1,000 faults"),
        "the most rows": (lambda: houses(19_999), "19999 rows"),
        "totals": (lambda: houses(10_000) + b",70000\n" * 9_999, "10000 rows"),
        "unpacked": (lambda: book(insert=b" " * 51 * MB), "Unpacked, it is larger than 50 MB"),
        "understated": (understated, "damaged"),
        "parts": (lambda: zipped(dict.fromkeys(map(str, range(2_001)), b"")), "2,000 parts"),
        "tabs": (lambda: book("xl/workbook.xml", b"</sheets>", b"<sheet/>" * 100), "100 tabs"),
        "styles": (
            lambda: book("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 5 * MB),
            "250,000 XML tags of formatting",
        ),
        "cell tags": (lambda: book(insert=b"<row/>" * 5 * MB), "2,000,000 XML tags of cells"),
        "one long row": (lambda: book(insert=b"<row>" + b"<c/>" * MB + b"</row>"), "damaged"),
        "a far column": (
            lambda: book(insert=b'<row><c r="XFD3"/></row>' * 19_000),
            "more than 5,000,000 cells",
        ),
        "a far row": (lambda: book(insert=b'<row r="999999999999"/>'), "20,000 rows"),
        "repeated text": (repeated_text, "its text is larger than 50 MB"),
        "entities": (
            lambda: book(before=b"<worksheet", insert=b'<!DOCTYPE a [<!ENTITY b "c">]>'),
            "damaged",
        ),
    }
)
def test_a_sheet(make, words, db, monkeypatch):
    columns = columns_by_kind()
    monkeypatch.setattr(reading, "columns_by_kind", lambda: columns)  # the child has no database

    def read(content):
        try:
            sheet = reading.read_sheet(content)
        except Refusal as refusal:
            if isinstance(refusal.__context__, MemoryError):  # it would pass for a damaged file
                raise refusal.__context__ from None
            raise
        return sheet.faults[-1].message if sheet.faults else f"{len(sheet.rows)} rows"

    assert words in outcome_of(read, make())
