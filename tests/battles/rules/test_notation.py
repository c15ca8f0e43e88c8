import pytest

from battles.rules.rolls.notation import read_roll
from tests.cast import refused


@pytest.mark.parametrize(
    ("typed", "expression", "label"),
    [
        ("d20, climbing", "d20", "climbing"),
        ("d20 - 2 climbing", "d20 - 2", "climbing"),
        ("d20 – 2 – climbing", "d20 – 2", "climbing"),
        ("d20 - 2nd try", "d20", "2nd try"),
        ("d20 Khal Drogo", "d20", "Khal Drogo"),
        ("d20 x-ray", "d20", "x-ray"),
        ("d20 (sneaking) past a +1 sword", "d20", "(sneaking) past a +1 sword"),
    ],
)
def test_where_the_roll_ends_and_its_label_begins(typed, expression, label):
    roll = read_roll(typed)
    assert (roll.expression, roll.label) == (expression, label)


@pytest.mark.parametrize(
    "typed",
    [
        "d20 (+3)",
        "d20 + 2 (Arms) + 1",
        "d20 [fire] + d6",
        "d20+1,000",
        "4d6 kh3",
        "d20 x 2",
        "d6 -2.",
    ],
)
def test_a_roll_that_would_be_half_read_is_refused_at_its_place(typed):
    with refused("unreadable_roll", "at character"):
        read_roll(typed)
