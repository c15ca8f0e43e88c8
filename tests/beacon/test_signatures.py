"""The chain's key and clock, and the second derivation of the dice."""

import hashlib
import re
from datetime import UTC, datetime, timedelta

import pytest
from py_ecc.bls.hash_to_curve import hash_to_G1
from py_ecc.bls.point_compression import decompress_G1, decompress_G2
from py_ecc.optimized_bls12_381 import G2, pairing

from battles.dice.beacon import CHAIN, is_signature_of, round_after, time_of
from battles.dice.derived import DerivedDice
from battles.dice.source import Address
from tests.beacon import relay
from tests.cast import refused
from tests.commands import ROOT, warroom

# Two rounds that drand's quicknet published.
REAL = {
    123: "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482"
    "e26cd02df835d3546d23c4b13e0dfc92",
    1000: "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125"
    "e342b73a8dd2bacbe47e4b6b63ed5e39",
}


def second_opinion(number, signature, key):
    signed = hash_to_G1(
        hashlib.sha256(number.to_bytes(8, "big")).digest(), relay.TAG, hashlib.sha256
    )
    point = decompress_G2((int(key[:96], 16), int(key[96:], 16)))
    return pairing(G2, decompress_G1(int(signature, 16))) == pairing(point, signed)


@pytest.mark.parametrize("number", REAL)
def test_a_real_round_verifies_and_its_neighbours_do_not(number):
    verdicts = [is_signature_of(number + it, REAL[number]) for it in (-1, 0, 1)]
    assert verdicts == [False, True, False]


@pytest.mark.slow
def test_a_second_library_agrees(monkeypatch):
    for number, signature in REAL.items():
        assert second_opinion(number, signature, CHAIN.public_key)
        assert not second_opinion(number + 1, signature, CHAIN.public_key)
    assert second_opinion(5, relay.sign(5), relay.CHAIN.public_key)


@pytest.mark.parametrize(
    "signature",
    [
        *("", "zz" * 48, "00" * 48, "ff" * 48, REAL[123][:-2], f"{REAL[123]}00"),
        *(REAL[123].upper(), f"{REAL[123][:2]} {REAL[123][2:]}"),
        "c0" + "00" * 47,  # the point at infinity
        "9" + REAL[123][1:],  # its mirror image
        relay.sign(123),
    ],
)
def test_nothing_else_passes_for_a_round(signature):
    assert not is_signature_of(123, signature)


def test_a_round_comes_every_three_seconds():
    due = datetime.fromtimestamp(1692803367 + 3 * 999, UTC)
    assert time_of(1000) == due
    assert [round_after(due + timedelta(seconds=it)) for it in (-0.1, 0, 2.9)] == [1000, 1001, 1001]


def test_the_signature_goes_into_every_die_as_the_manual_says():
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/dice.md").read_text(), re.DOTALL)[1]
    exec(code, manual := {})
    addresses = [Address(1, "clash", "attacker", 0, it) for it in range(20)]
    rolls = set()
    for signature in ("", *REAL.values()):
        faces = [DerivedDice("abc", ("a", "b"), signature).roll(it, 20) for it in addresses]
        assert faces == [manual["die"]("abc", ["a", "b"], *it, 20, signature) for it in addresses]
        rolls.add(tuple(faces))
    assert len(rolls) == 3
    with refused("awaiting_beacon"):
        DerivedDice("abc", (), None).roll(addresses[0], 20)


@pytest.mark.slow
@pytest.mark.parametrize("relays", ["api.drand.sh", ",".join(["https://a.example"] * 6)])
def test_a_bad_list_of_relays_stops_the_start(relays, tmp_path):
    done = warroom("check", folder=tmp_path, WARROOM_BEACON_URL=relays)
    assert done.returncode
    assert "WARROOM_BEACON_URL must look like" in done.stderr
