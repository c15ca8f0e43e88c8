import pytest

from battles.dice.typed import read_dice
from tests.cast import fresh, refused


@pytest.mark.parametrize(
    "text",
    [
        "7 + 20 + 2 = 29",
        "3d20 (7, 20, 2) = 29",
        "3D20: [7][20][2]",
        "3d20 = 7+20+2 = 29",
        "**Result**: 3d20 (7, **20**, 2) **Total**: `29`",
        "1d20 (7) + d20 (20) + 1d20 (2) = 29",
        "d20 = 7, d20 = 20, d20 = 2",
    ],
)
def test_a_bots_notation_and_total_are_not_dice(text):
    assert read_dice(text) == [7, 20, 2]


def test_each_roll_after_a_tie_has_its_own_total():
    assert read_dice("1 + 2 + 3 = 6\n3d20 (4, 5, 6) = 15") == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("7 + 20 + 2 = 33", "bad_total", "add up to 29, not 33"),
        ("3d20 (7, 20) = 27", "not_a_die", "3d20"),
        ("3d20 = 29", "not_a_die", "3d20"),
        ("3d20+4 (7, 20)", "not_a_die", "bonuses"),
        ("3d20 (7, 20, 2) + 4 = 33", "not_a_die", "bonuses"),
        ("3d6 (7, 1, 2)", "no_such_face", "7"),
        ("7 20 2 =", "not_a_die", "="),
    ],
)
def test_what_does_not_add_up_is_refused(text, code, words):
    with refused(code, words):
        read_dice(text)


def test_staff_paste_a_bots_lines(cast, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))
    sent = {"turn": 1, "clash_attacker": "3d20 (7, 20, 2) = 29", "clash_defender": "1+2+3 = 6"}
    browse(cast.staff).post(f"/topics/{battle.topic_id}/engagements/1/type-turn/", sent)
    assert list(fresh(battle).turns.get().record.dice) == [7, 20, 2, 1, 2, 3]
