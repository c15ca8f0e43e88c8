import pytest

from battles.rules.rolls.lines import read_lines, typed_lines
from tests.cast import refused
from warroom.core.errors import Refusal


def read(text, table_dice=""):
    return [(it.expression, it.label) for it in read_lines(typed_lines(text), table_dice)]


def test_a_bots_command_and_empty_lines_are_passed_over():
    typed = "/roll d6 One\r\n\r\n /R 2d6\n!roll3d6 Three"
    assert read(typed) == [("d6", "One"), ("2d6", ""), ("3d6", "Three")]


def test_a_fault_names_its_line_and_place():
    with refused("unreadable_roll", "Line 3, “2d6 / 2”: “/ 2”, at character 5"):
        read("d6\n\n/roll 2d6 / 2")
    with refused("unreadable_roll", "Line 1: There is nothing to roll"):
        read(" \n")


def test_twenty_lines_at_once_and_no_more():
    assert len(read("d6\n" * 20)) == 20
    with refused("past_limit", "this has 21"):
        read("d6\n" * 21)


@pytest.mark.parametrize(
    ("line", "dice", "expected"),
    [
        ("", "d100", ("d100", "")),
        ("+10 Winter", "d100", ("d100 +10", "Winter")),
        ("− d4", "2d6", ("2d6 − d4", "")),
        ("*2", "d6+1", ("(d6+1) *2", "")),
        ("3rd son", "d100", ("d100", "3rd son")),
        ("Dawn, day 3", "d100", ("d100", "Dawn, day 3")),
        ("2d100kl1 Cursed", "d100", ("2d100kl1", "Cursed")),
    ],
)
def test_a_table_lends_its_dice(line, dice, expected):
    assert read(line, dice) == [expected]


@pytest.mark.parametrize("line", ["2d Winter", "10 Winter", "+ten", "d1", "2 d6"])
def test_a_mistyped_roll_on_a_table_is_not_taken_for_a_label(line):
    with pytest.raises(Refusal, match="Line 1, "):
        read(line, "d100")
