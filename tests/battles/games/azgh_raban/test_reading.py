"""Splits and names, as people type and paste them."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.games.azgh_raban.rules.pasted import who_is
from battles.games.azgh_raban.rules.splits import read_split
from tests.cast import refused
from warroom.core.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "20-40-40",
        "20/40/40",
        " 20 , 40 , 40 ",
        "20 wp - 40 wp - 40 wp",
        "My war points will be 20-40-40",
        "my 100 war points go 20, 40 and 40!",
        "Round 1: 20, round 2: 40, round 3: 40",
        "1st 20 2nd 40 3rd 40",
        "20–40—40",
        "２０-４０-４０",
        "20.40.40",
        "r2 40, r1 20, r3 40",
        "40 in the last, 20 in the first, 40 in the second",
        "20 - 40 - 40 = 100",
        "[20:15] Dori whispers: (20+40+40)",
        "1: 20, 2: 40, 3: 40",
        "20--40--40",
        "20 -40 -40",
        "Tactics - 20-40-40.",
        "20:40:40",
        "20:40:40 please",
        "1:20 2:40 3:40",
        "20-40-40 for rounds 1-3, as I said before",
        "r1 20, 40, 40",
        "20, 40 and 40 in the last",
        "At last! Final answer: 20, 40, 40",
        "last but not least, 20-40-40",
        "one moment... 20 40 40",
        "my three pools are 20, 40 and 40",
        "I am number 1: 20-40-40",
    ],
)
def test_a_split_is_read_however_it_is_typed(typed):
    assert read_split(typed) == (20, 40, 40)


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        ("33-33-33", "wrong_sum", "makes 99"),
        ("100 wp - 1 wp - 0 wp", "wrong_sum", "makes 101"),
        ("50-50", "not_a_split", "this has 2"),
        ("25-25-25-25", "not_a_split", "this has 4"),
        ("-20 40 40", "not_a_split", "no less"),
        ("My split is -20 60 20", "not_a_split", "no less"),
        ("20-40-40, no wait, 30 30 40", "not_a_split", "this has 6"),
        ("[20:40:40] Dori whispers: ready?", "not_a_split", "this has 0"),
        ("20:40:40 Dori: ready?", "not_a_split", "this has 0"),
        ("[20:15] Dori whispers: 65", "not_a_split", "this has 1"),
        ("20-30-50 for rounds 3 2 1", "not_a_split", "this has 5"),
        ("60/-20/20", "not_a_split", "no less"),
        ("50.25-25", "not_a_split", "fractions"),
        ("9" * 5_000, "not_a_split", "over 200"),
    ],
)
def test_a_bad_split_is_refused_with_its_cause(typed, code, words):
    with refused(code, words):
        read_split(typed)


def test_a_small_pool_is_not_taken_for_a_rounds_name():
    assert read_split("(50-49-1)") == (50, 49, 1)
    assert read_split("first round 2, second round 49, third round 49") == (2, 49, 49)


@given(st.text("0123456789 -/.,:wpround−²٣", max_size=30) | st.text())
def test_any_text_is_a_true_split_or_a_refusal(text):
    try:
        split = read_split(text)
    except Refusal:
        return
    assert (sum(split), min(split) >= 0) == (100, True)


@pytest.mark.parametrize(
    ("typed", "split"),
    [
        ("round 3 gets 60, the others 20 and 20", (20, 20, 60)),
        ("54 in round three, 46 in round two and 0 in round one", (0, 46, 54)),
        ("54 in round three, 46 in two and 0 in one", (0, 46, 54)),
        ("60 for the last one, 20 and 20 for the rest", (20, 20, 60)),
        ("the last two get 20 and 20, the first 60", (60, 20, 20)),
        ("rounds one, three, two: 0-54-46", (0, 46, 54)),
        ("finish with 60, open with 30, then 10", (30, 10, 60)),
        ("start with 30, then 10, and end with 60", (30, 10, 60)),
        ("r3 20, r1 30, 50", (30, 50, 20)),
        ("last round 50, round 1 20, middle 30", (20, 30, 50)),
        ("Round 3, 50; round 1, 20; round 2, 30", (20, 30, 50)),
        ("3) 50 1) 20 2) 30", (20, 30, 50)),
        ("Third: 50 First: 20 Second: 30", (20, 30, 50)),
        ("My 100 war points: r3 100, r1 0, r2 0", (0, 0, 100)),
        ("round 3 gets 1, round 1 gets 2, round 2 gets 97", (2, 97, 1)),
    ],
)
def test_named_rounds_get_their_own_pools(typed, split):
    assert read_split(typed) == split


NAMES = [
    ("round 1", "round 2", "round 3"),
    ("Round One", "Round Two", "Round Three"),
    ("R1", "R2", "R3"),
    ("round I", "round II", "round III"),
    ("the first", "the second", "the last"),
    ("1st round", "2nd round", "3rd round"),
    ("the opening round", "rd 2", "the final round"),
]


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("phrase", ["{0} gets {1}", "{0}: {1} wp", "{1} in {0}", "{0} - {1}"])
def test_any_wording_and_order_of_named_rounds(names, phrase):
    split = (15, 31, 54)
    for order in permutations(range(3)):
        for joint in (", ", " and ", "; ", " ", "\n", " / "):
            assert (
                read_split(joint.join(phrase.format(names[it], split[it]) for it in order)) == split
            )


@pytest.mark.parametrize(
    "typed",
    [
        "round 3 gets 50, the others 20 and 30",
        "third 60, 20, 20",
        "save 60 for later, 30 now, 10 next",
        "60 after 30, and 10 before both",
        "the last two get 20 and 20, and 60 to begin",
        "20-40-40 for round 1",
        "54-46-0 backwards",
        "last to first: 54-46-0",
        "starting with the last: 54-46-0",
        "20 first 30 second 50",
        "round 1 20, round 1 30, round 2 50",
        "first I put 60 in round 3, then 20 and 20",
        "round four 60, 20, 20",
    ],
)
def test_an_order_that_is_in_doubt_is_refused(typed):
    with refused("not_a_split", "which pool is for which round"):
        read_split(typed)


@pytest.mark.parametrize(
    "heading",
    [
        "[20:15] Dori whispers:",
        "[20:40:40] [Dori-Area52] whispers:",
        "20:15 [W From] [Dori2]:",
        "12/29 20:15:03.123  Dori the Third whispers:",
        "[2026-12-29 20:15] <dori_99>",
        "[8:15 PM]Dori99:",
        "[29/12/2026, 20:15:03] Dori:",
        "29/12/2026, 20:15 - Dori:",
        "Dori99 — Today at 8:15 PM\n",
        "Dori — 12/29/26, 8:15 PM\n",
        "(20:15) From Dori:",
        "Dori tells you,",
        "[20:15]",
        "20:15",
    ],
)
@pytest.mark.parametrize("words", ["15 31 54", "15-31-54", "r3 54, r1 15, r2 31"])
def test_a_pasted_whisper_is_read_without_its_time_and_name(heading, words):
    assert read_split(f"{heading} {words}") == (15, 31, 54)


@pytest.mark.parametrize(
    ("speaker", "names", "seat"),
    [
        ("Gloin-ArgentDawn", ("Oin", "Gloin"), 1),
        ("Gloin-ArgentDawn", ("Oin", "Dori"), None),
        ("[Óin-ArgentDawn]", ("Oin", "Gloin"), 0),
        ("Oin-Silvermoon", ("Oin-ArgentDawn", "Oin-Silvermoon"), 1),
        ("Oin", ("Oin-ArgentDawn", "Oin-Silvermoon"), None),
        ("Oin", ("Oin-ArgentDawn", "Gloin"), 0),
        ("Thrain", ("Thrain Ironfoot", "Oin"), 0),
        ("Old Thrain", ("Thrain", "Old Thrain"), 1),
        ("[Party] Private Oin", ("Oin", "Gloin"), 0),
        ("Oin son of Gloin", ("Oin", "Gloin"), None),
    ],
)
def test_a_speaker_is_known_by_a_whole_name(speaker, names, seat):
    assert who_is(speaker, names) == seat
