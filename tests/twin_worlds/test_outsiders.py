"""An outsider cannot tell apart two worlds that differ only in what is hidden."""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from difflib import SequenceMatcher
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from tests.twin_worlds.answers import Outsider, feed
from tests.twin_worlds.asking import API, Question, questions
from tests.twin_worlds.stories import Realm, Story

pytestmark = pytest.mark.sqlite_only  # which hands out the same ids again after a rollback

MUST_BE_GUESSED_AT = {
    *("target", "fleet", "dragons", "characters", "character", "castle", "challenger", "opponent"),
    *("give_characters", "ask_characters", "give_castles", "ask_castles"),
}


@contextmanager
def told(cast, *, is_second):
    same_secret = SimpleNamespace(token_hex=lambda size: "0" * 64)  # a commitment tells nothing
    with transaction.atomic(), patch("battles.dice.derived.secrets", same_secret):
        yield Story(cast, is_second=is_second)
        transaction.set_rollback(True)


@pytest.mark.slow
def test_an_outsider_reads_the_same_whatever_is_hidden(db):
    with time_machine.travel(timezone.now(), tick=False):
        cast = Realm()
        members = {"visitor": None, "member": cast.reader, "rival": cast.tywin}
        outsiders = {
            it: Outsider(who) for it, who in (members | {"borrower": cast.borrower}).items()
        }
        staff = Outsider(cast.staff)

        with told(cast, is_second=True) as story:
            asked = [
                (role, it) for role, who in outsiders.items() for it in questions(story, who.member)
            ]
            second = [outsiders[role].ask(it, guesses_miss=False) for role, it in asked]
            second_feed = feed()
            _require_the_secrets_to_exist(story, staff)
        with told(cast, is_second=False):
            first = [outsiders[role].ask(it, guesses_miss=True) for role, it in asked]
            first_feed = feed()

    leaks = defaultdict(list)
    for (role, question), one, other in zip(asked, first, second, strict=True):
        if one != other:
            leaks[_difference(one, other)].append(f"{role}: {question}")
        if question.guessed and question.address.startswith(API):
            errors = json.loads(one.partition("\n")[2])["errors"]
            assert errors.keys() == {question.guessed}, f"Fill in more of {question}"
    if first_feed != second_feed:
        leaks[_difference(first_feed, second_feed)].append("the world's webhook")
    if leaks:
        report = (
            f"{what}\n    {where[0]} (and {len(where) - 1} more)" for what, where in leaks.items()
        )
        pytest.fail("\n".join(report), pytrace=False)
    assert first_feed
    assert MUST_BE_GUESSED_AT - {it.guessed for _, it in asked} == set()


def _require_the_secrets_to_exist(story, staff):
    """Or the test could pass by guessing at nothing."""
    for kind in (
        "topics",
        "movements",
        "forces",
        "castles",
        "deals",
        "petitions",
        "journal",
        "rolls",
        "duels",
    ):
        assert story.secret[kind], kind
        for pk in story.secret[kind]:
            assert staff.ask(Question(f"/{kind}/{pk}/"), guesses_miss=False).startswith("200")


def _difference(one, other):
    """The first few runs of words that differ."""
    ones, others = (re.findall(r'[^<>"\n]+', it) for it in (one, other))
    runs = SequenceMatcher(None, ones, others).get_opcodes()
    found = (
        f"{' '.join(ones[a:b])!r:.90} ≠ {' '.join(others[c:d])!r:.90}"
        for how, a, b, c, d in runs
        if how != "equal"
    )
    return "; ".join(list(dict.fromkeys(found))[:4])
