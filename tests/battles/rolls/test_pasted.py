import pytest

from battles.rules.rolls.pasted import read_pasted, read_table
from battles.rules.rolls.spans import Span
from battles.rules.rolls.tables import row_for, spans
from tests.cast import refused

SAME = {
    "typed": "1-25 Caught\n26-75 Fails, unseen\n76-100 Done",
    "dashes and colons": "1 – 25: Caught\r\n26—75 - Fails, unseen\r\n76+ = Done\r\n",
    "percentile": "01-25 Caught\n26-75 Fails, unseen\n76-00 Done",
    "words": "25 or less Caught\n26 to 75 Fails, unseen\n76 or more Done",
    "tops": "up to 25 Caught\nUp to 75: Fails, unseen\nOtherwise Done",
    "signs": "<26 Caught\n≤ 75 Fails, unseen\n>75 Done",
    "a ladder": "76+ Done\n26+ Fails, unseen\n1+ Caught",
    "high to low": "76-100 Done\n26-75 Fails, unseen\n1-25 Caught",
    "tabs": "Spies\t\n\t\nRoll\tResult\n1-25\tCaught\n\n26-75\tFails, unseen\t\n76-100\tDone",
    "from and to": "From,To,Outcome\n1,25,Caught\n26,75,Fails, unseen\n76,100,Done",
    "open columns": "Min;Max;Outcome\n;25;Caught\n26.0;75.0;Fails, unseen\n76;;Done",
    "quoted": '\ufeff"1-25","Caught"\n"26-75","Fails,\nunseen"\n"76-100","Done"',
    "kept as text": "'1-25\tCaught\n=\"26-75\"\tFails, unseen\n'76-100\tDone",
    "markdown": "|d100|What|\n|:-|--|\n| **1-25** | Caught |\n|26-75|Fails, unseen|\n|76+|Done|",
    "bullets": "# Spies\n- 1-25 Caught\n- **26-75:** Fails, unseen\n* 76-100 Done",
    "outcomes first": "Caught\t1\t25\nFails, unseen\t26\t75\nDone\t76\t100",
    "with chances": "1-25\t25%\tCaught\n26-75\t50%\tFails, unseen\n76-100\t25%\tDone",
    "headed tops": "Up to\tOutcome\n25\tCaught\n75\tFails, unseen\n100\tDone",
    "headed bottoms": "From\tOutcome\n1\tCaught\n26\tFails, unseen\n76\tDone",
}


def pairs(text):
    return [(it.up_to, it.outcome) for it in read_table(text)]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_one_table_reads_the_same_however_it_is_written(text):
    rows = read_table(text)
    outcomes = [rows[row_for(total, rows)].outcome for total in range(1, 101)]
    assert outcomes == ["Caught"] * 25 + ["Fails, unseen"] * 50 + ["Done"] * 25


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "Rain\nSun, then wind\n2d6 wolves",
            [(1, "Rain"), (2, "Sun, then wind"), (3, "2d6 wolves")],
        ),
        ("Weather\n\n- Rain\n- Sun", [(1, "Rain"), (2, "Sun")]),
        ("Outcome\nRain\t\nSun\t", [(1, "Rain"), (2, "Sun")]),
        ("1. Rain\n2) 3 wolves", [(1, "Rain"), (2, "3 wolves")]),
        ("-5 to -1 Rout\n0 Hold\n1-3 -2 to all", [(-1, "Rout"), (0, "Hold"), (3, "-2 to all")]),
        ("−10–−1\tRout\n0+\tHold", [(-1, "Rout"), (0, "Hold")]),
        ("1-500 Few\n501-1,000 Many", [(500, "Few"), (1000, "Many")]),
        ("1,Lose 1,000 men\n2,2,000 gold", [(1, "Lose 1,000 men"), (2, "2,000 gold")]),
        ("1;500;Few\n501;1.000;Many", [(500, "Few"), (1000, "Many")]),
        ("1;500;Few\n501;1 000;Many", [(500, "Few"), (1000, "Many")]),
        ("1\t100\n2\t250", [(1, "100"), (2, "250")]),
        ('1\t"Halt, he says\n2\tand 6"', [(1, '"Halt, he says'), (2, 'and 6"')]),
        ("1-5 May be seen\n6 Marches on", [(5, "May be seen"), (6, "Marches on")]),
        ("1 or 2 Rain\n3-99 Sun\n00 Comet", [(2, "Rain"), (99, "Sun"), (100, "Comet")]),
        ("1\tRain\tRoads flood\n2\tSun", [(1, "Rain; Roads flood"), (2, "Sun")]),
    ],
)
def test_other_tables(text, rows):
    assert pairs(text) == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1-25 A\n\n30-100 B", "Line 3: no row covers 26 to 29, between this and line 1"),
        ("25 A\n75 B", "write up to 75"),
        ("1-25 A\n25-100 B", "Line 2: it overlaps line 1: both cover 25"),
        ("1-25 A\n26+ B\n90-100 C", "Line 3: it overlaps line 2"),
        ("1-25 A\n75-26 B", "Line 2: 75 to 26 runs backwards"),
        ("25% A\n75% B", "Line 1: “25% A” is a chance"),
        ("A\t25%\nB\t75%", "Line 1: “25%” is a chance"),
        ("Roll\tResult\n25-Jan\tA\n26-75\tB", "Line 2: “25-Jan” looks like a range that a spread"),
        ("Jan-25 A\n26-75 B", "into a date"),
        ("1/5/2026,A\n6-20,B", "into a date"),
        ("2026-01-05 00:00:00\tA\n6-20\tB", "into a date"),
        ("05. Jan;A\n6-20;B", "into a date"),
        ("1-25 A\nB\n26-100 C", "Line 2: “B” has no totals"),
        ("Fumble\n2-10 A\n11-20 B", "Line 1: “Fumble” could be a title"),
        ("Sun\nRain\n1 wolf", "Line 2: “Rain” could be a title"),
        ("Rain (1-25)\nSun (26-100)", "Line 1: put the totals before the outcome"),
        ("1-25\n26-100 B", "Line 1: it has totals but no outcome"),
        ("From,To,Outcome\n1,25,\n26,75,", "Line 2: it has totals but no outcome"),
        ("From,To,Outcome\n#REF!,25,A\n26,75,B\n76,99,C", "Line 2: “#REF!, 25, A” could be"),
        ("1-2.5 A\n3-6 B", "Line 1: cannot read the totals"),
        ("1-2\tA\t5-6\tC\n3-4\tB\t7-8\tD", "Line 1: it has two columns of totals"),
        ("1 - Rain\n2 - 10 wolves", "Line 2: its second number"),
        ("1 A\n2 \x07", "Line 2: Remove the control characters"),
        (" \n,,\n", "from 1 to 200 rows"),
        ("Rain\n" * 201, "from 1 to 200 rows"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line_and_cause(text, words):
    with refused("bad_table", words):
        read_table(text)


def test_limits():
    with refused("past_limit", "Line 2: an outcome has at most 500"):
        read_table("1 A\n2 " + "b" * 501)
    with refused("past_limit", "120,000 characters"):
        read_table("a" * 120_001)


@pytest.mark.parametrize("text", ["-3 A\n-2-4 B\n5 C\n6-9 D", "1-6 A"])
def test_a_table_as_the_site_shows_it_can_be_pasted_back(text):
    rows = read_table(text)
    shown = "\n".join(f"{span}\t{row.outcome}" for span, row in zip(spans(rows), rows, strict=True))
    assert spans(read_table(shown)) == spans(rows)


def test_it_keeps_what_the_rows_were_written_to_cover():
    assert read_pasted("2-6 A\n7-12 B").covers == Span(2, 12)
    assert read_pasted("up to 6 A\n7+ B").covers == Span(None, None)


def test_single_numbers_that_rise_in_leaps_are_the_tops_of_their_rows():
    rows = read_pasted("Roll\tOutcome\n25\tCaught\n75\tFails unseen\n100\tSucceeds").rows
    assert [it.up_to for it in rows] == [25, 75, 100]
