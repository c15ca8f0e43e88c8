import hashlib
import hmac
import re
from collections import Counter

import pytest

from battles.dice.derived import DerivedDice, commitment_to
from battles.dice.source import HEADS, TAILS, Address
from battles.dice.typed import read_dice, read_flips
from tests.cast import refused
from tests.commands import ROOT


def test_a_die_follows_the_documented_scheme():
    message = b'["warroom-dice-1",["fire","bl\\u00f6d"],3,"clash","defender",1,2]'
    expected = int(hmac.new(b"secret", message, hashlib.sha256).hexdigest(), 16) % 20 + 1
    address = Address(3, "clash", "defender", 1, 2)
    assert DerivedDice("secret", ("fire", "blöd")).roll(address, 20) == expected


def test_the_commitment_is_the_sha256_of_the_secret_as_text():
    assert commitment_to("abc").startswith("ba7816bf8f01cfea414140de5dae2223")


def test_faces_come_up_evenly():
    dice = DerivedDice("secret")
    seen = Counter(
        dice.roll(Address(turn, "clash", "attacker", 0, 0), 20) for turn in range(20_000)
    )
    chi_square = sum((seen[face] - 1_000) ** 2 / 1_000 for face in range(1, 21))
    assert chi_square < 43.8  # passed by 999 in 1,000 fair dice


def test_the_secret_stays_out_of_tracebacks():
    assert "hush" not in repr(DerivedDice("hush"))


@pytest.mark.parametrize("text", ["5, 10, 8", "5+10+8", "[5 10 8]", " 5;10;8 ", "(5 / 10 / 8)"])
def test_typed_dice_are_read_as_bots_print_them(text):
    assert read_dice(text) == [5, 10, 8]


@pytest.mark.parametrize("text", ["3d20", "5 10 8 is 23", "-5", "5.5"])
def test_anything_else_among_typed_dice_is_refused(text):
    with refused("not_a_die"):
        read_dice(text)


@pytest.mark.parametrize("text", ["heads, Tails, heads", "h t h", "HTH"])
def test_typed_flips(text):
    assert read_flips(text) == [HEADS, TAILS, HEADS]


def test_the_manuals_script_derives_the_sites_dice():
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/dice.md").read_text(), re.S)[1]
    exec(script, names := {})
    address = Address(7, "coin", "Peñaflor", 0, 2)
    for faces in (2, 6, 20, 100):
        expected = DerivedDice("secret", ("", "ice")).roll(address, faces)
        assert names["die"]("secret", ["", "ice"], *address, faces) == expected
