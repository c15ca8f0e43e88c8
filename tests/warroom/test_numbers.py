import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import refused
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER, read_number


@pytest.mark.parametrize(
    "text",
    [
        *("40000", "40,000", "40.000", "40 000", "40\u00a0000", "40\u202f000", "40'000", "40k"),
        *("40 K", " +40000 ", "0.04m", "40000.0", "４００００"),
    ],
)
def test_forty_thousand(text):
    assert read_number(text) == 40_000


@pytest.mark.parametrize(
    ("text", "value"), [("1.5k", 1_500), ("1,25k", 1_250), ("−2,000", -2_000), ("0", 0)]
)
def test_other_spellings(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize("text", ["", "1,5", "4,00,0", "1.000,000", "1,500k", "0.500", "k", "1e5"])
def test_what_is_ambiguous_is_refused(text):
    with refused("not_a_number"):
        read_number(text)


@given(st.text(alphabet="0123456789,. km-'²٣", max_size=40))
def test_any_text_gives_a_number_or_a_refusal(text):
    try:
        assert abs(read_number(text)) <= MAX_NUMBER
    except Refusal as refusal:
        code = refusal.code
        assert code in ("not_a_number", "number_too_large")
