"""Rolls and tables made at random: each is read rightly, or refused in words."""

import random
import re
from contextlib import suppress
from itertools import pairwise

from battles.dice.derived import DerivedDice
from battles.rules.rolls.lines import read_lines, typed_lines
from battles.rules.rolls.notation import read_roll
from battles.rules.rolls.pasted import read_table
from battles.rules.rolls.rolling import make_roll
from battles.rules.rolls.tables import row_for
from warroom.core.errors import Refusal

DICE = DerivedDice("fuzz")
A_HANDFUL = re.compile(r"(\d*)d(\d+|%)(?:k([hl])(\d+))?", re.IGNORECASE)
SCRAPS = [*"0123456789dDkhl%+-−*×/() ,:.x\n\t\0é٣²", "d6", "2d20", "kh1", " + ", "9" * 30, "/roll "]
TABLE_SCRAPS = [
    *'0123456789-–+%,;|\t\n\n :."\\#*<>=٣',
    *("00", "1-5", " to ", "up to ", " or less", "else", "Rain", "Jan", "From", "9" * 15, "\n1 A"),
]


def an_expression(chance, depth=3):
    if depth and chance.random() < 0.7:
        left, right = (an_expression(chance, depth - 1) for _ in range(2))
        gap = chance.choice(["", " "])
        joined = f"{left}{gap}{chance.choice('+-*−×+')}{gap}{right}"
        return chance.choice(["{}", "{}", "({})", "-({})"]).format(joined)
    count = chance.randint(1, 5)
    keep = chance.choice(["", f"kh{chance.randint(1, count)}", f"KL{chance.randint(1, count)}"])
    return chance.choice([str(count * 3), f"-{count}", "D8", "d%", f"{count}d6{keep}"])


def by_python(expression, faces):
    """Python's own arithmetic, with each handful replaced by what it keeps."""
    faces = iter(faces)

    def kept(found):
        count, sides, end, keeps = found.groups()
        fallen = [next(faces) for _ in range(int(count or 1))]
        assert all(1 <= it <= (100 if sides == "%" else int(sides)) for it in fallen)
        return str(sum(sorted(fallen, reverse=end != "L")[: int(keeps or len(fallen))]))

    plain = re.sub(r"(?<=\d)KL", "kL", expression).translate(str.maketrans("−×", "-*"))
    total = eval(A_HANDFUL.sub(kept, plain))
    assert next(faces, None) is None
    return total


def test_a_sound_roll_comes_to_what_python_makes_of_it():
    chance = random.Random(1)
    for number in range(600):
        expression = f"d4 + {an_expression(chance)}"
        label = chance.choice(["", "Climbing the wall", "for the 2nd time", "Dawn (again)"])
        roll = read_roll(
            f"{expression}{chance.choice([' ', ', ', ': ', ' - '] if label else ' ')}{label}"
        )
        rolled = make_roll(roll, DICE, number=number)
        assert (roll.expression, roll.label) == (expression, label)
        assert rolled.total == by_python(expression, rolled.dice), expression
        assert roll.bounds[0] <= rolled.total <= roll.bounds[1]


def test_scraps_are_rolled_or_refused_with_their_line():
    chance, read, messages = random.Random(2), [], []
    for _ in range(4_000):
        text = chance.choice(["", "d6", "2d6+"]) + "".join(
            chance.choices(SCRAPS, k=chance.randint(0, 6))
        )
        try:
            read += read_lines(typed_lines(text), chance.choice(["", "d100"]))
        except Refusal as refusal:
            messages.append(refusal.message)
    assert min(len(read), len(messages)) > 500
    assert all(it.startswith("Line ") for it in messages)
    for roll in read:
        # A proof keeps only the expression, which must read the same alone.
        assert read_roll(roll.expression).steps == roll.steps
        assert roll.bounds[0] <= make_roll(roll, DICE).total <= roll.bounds[1]


def test_the_deepest_brackets_are_read():
    assert make_roll(read_roll("(" * 490 + "d2*0" + ")" * 490), DICE).total == 0


def test_a_sound_table_gives_each_total_its_outcome():
    chance = random.Random(3)
    for _ in range(300):
        tops = sorted(chance.sample(range(-30, 2_000), chance.randint(3, 7)))
        rows = [(low + 1, high, f"Fate {high}") for low, high in pairwise(tops)]
        span = chance.choice(["{}-{}", "{} to {}", "{} – {}"])
        gap = chance.choice(["\t", ",", ";", " | "])
        form = chance.choice([f"{span} {{}}", f"{span}{gap}{{}}", gap.join(["{}"] * 3)])
        text = "\n".join(form.format(*it) for it in rows)
        read = read_table(text)
        for low, high, outcome in rows:
            assert {read[row_for(it, read)].outcome for it in (low, high)} == {outcome}, text


def test_scraps_of_a_table_are_refused_or_rise():
    chance, read = random.Random(4), []
    for _ in range(3_000):
        with suppress(Refusal):
            read.append(read_table("".join(chance.choices(TABLE_SCRAPS, k=chance.randint(1, 12)))))
    assert len(read) > 200
    for rows in read:
        assert [it.up_to for it in rows] == sorted({it.up_to for it in rows})
