"""Numbers, dice, splits and lists: any text is read into range or refused."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.dice.typed import read_dice, read_flips
from battles.games.azgh_raban.rules.splits import read_split, written
from ledgers.sheets.lists import read_list
from tests.cast import refused
from tests.fuzzing.harness import answer, fuzz, typed_from
from warroom.core.numbers import MAX_NUMBER, read_number

pytestmark = pytest.mark.slow


@fuzz(150)
@given(typed_from(",", ".", " ", "'", "000", "k", "M", "-", "+", "e", "9" * 9))
def test_a_number(text):
    if (number := answer(read_number, text)) is not None:
        assert abs(number) <= MAX_NUMBER
        typed = "".join(str(unicodedata.decimal(it)) for it in text if it.isdecimal())
        assert typed.strip("0") == str(abs(number)).strip("0")


@fuzz(30)
@given(st.integers(-MAX_NUMBER, MAX_NUMBER), st.sampled_from(["", *",. '’\xa0\u202f"]))
def test_a_grouped_number_reads_back(number, separator):
    assert read_number(f"{number:,}".replace(",", separator)) == number


def test_no_sign_but_a_digit_is_read_as_one():
    signs = (it for it in map(chr, range(0x20000)) if not it.isdecimal())
    for sign in (it for it in signs if re.search("[0-9]", unicodedata.normalize("NFKC", it))):
        for text in (f"400{sign}", f"{sign}000"):
            with refused("not_a_number"):
                read_number(text)
    assert read_number("４，０００") == 4_000


@fuzz(80)
@given(typed_from(", ", " ", "+", "[", "]", "h", "T", "heads", "tail", "-", "."))
def test_dice_and_flips(text):
    assert answer(read_dice, text) in (None, [int(it) for it in re.findall("[0-9]+", text)])
    assert set(answer(read_flips, text) or ()) <= {1, 2}


_TALK = typed_from("-", "/", ", ", " and ", " ", "r1 ", "round 2: ", "third ", "1st ", "3.", "wp")


@fuzz(100)
@given(_TALK, st.sampled_from(["", "20-40-40", "0, 0, 100", "r2 50 r1 30 r3 20"]), _TALK)
def test_a_split(before, core, after):
    if split := answer(read_split, before + core + after):
        assert (len(split), sum(split), min(split) >= 0) == (3, 100, True)
        assert read_split(written(split)) == split


def test_a_footnote_is_no_part_of_a_pool():
    assert read_split("20-40-40¹") == (20, 40, 40)
    with refused("wrong_sum", "makes 64"):
        read_split("20-40-4⁰")


_LINE = typed_from(
    "4,500", "3k", " Stark", " men", " ships of ", " gold", "- ", "[b]", "Total ", " "
)


@pytest.mark.django_db
@fuzz(80)
@given(st.lists(_LINE, max_size=3).map("\n".join))
def test_a_pasted_list(text):
    for line in answer(read_list, text) or ():
        assert 0 <= line.amount <= MAX_NUMBER
        assert f"{line.amount:,}" in str(line)
