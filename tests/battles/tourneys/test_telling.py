"""A tourney's page, post and proof."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.posts.styles import STYLES
from battles.proofs.verifier import verify
from battles.tourneys.services.hosting import Plan
from tests.cast import Api, refused


@pytest.fixture
def proof(lists):
    tourney = lists.with_both(Plan("joust", "blunted", 300, 100), Plan("melee"))
    lists.add(tourney, 3)
    return lists.start(tourney).proof_data


def final(proof):
    return proof["events"][0]["stages"][-1][0]


FORGERIES = {
    "The commitment": lambda it: it.update(secret="another"),
    "Joust, the draw": lambda it: it["events"][0]["drawn"].reverse(),
    "the draw": lambda it: it["phrases"].append("mine"),
    "its stages": lambda it: it["events"][0]["stages"].pop(),
    "who meets in stage 3": lambda it: final(it)["lots"].reverse(),
    "who came": lambda it: final(it)["came"].reverse(),
    "whether it is fought": lambda it: final(it).update(record=None),
    "its terms": lambda it: final(it)["bout"].update(stakes="sharp"),
    "match 1, round 1": lambda it: final(it)["bout"]["entrants"][0].update(skill=7),
    "the winner": lambda it: final(it)["record"].update(winner=5),
    "the prizes": lambda it: it["events"][0]["won"].update(Robb=301),
}


def test_a_proof_that_was_tampered_with_names_what_differs(proof):
    for words, forge in FORGERIES.items():
        forge(forged := deepcopy(proof))
        with refused("proof_differs", words):
            verify(forged)


def test_the_page_takes_no_more_queries_for_more_riders(cast, lists, browse):
    def queries(riders):
        tourney = lists.with_both(Plan("joust"), Plan("melee"), round_every=timedelta(hours=1))
        lists.add(tourney, riders)
        lists.play(lists.start(tourney))
        client, api = browse(cast.staff), Api()
        with CaptureQueriesContext(connection) as asked:
            assert client.get(tourney.get_absolute_url()).status_code == 200
            for part in ("", "post/", "matches/"):
                api.read(f"tourneys/{tourney.pk}/{part}")
        return len(asked)

    assert queries(2) == queries(30)


def test_one_post_tells_it_all_and_names_stay_text(lists, browse):
    tourney = lists.announce(Plan("joust", "blunted", 300), name="[b]<i>Cup @everyone")
    lists.enter(tourney, lists.robb, mystery_name="<b>[url=x]Tree")
    lists.add(tourney, 2)
    lists.start(tourney)
    (post,) = Api().read(f"tourneys/{tourney.pk}/post/?style=plain")["parts"]
    told = (
        "Semi-finals",
        "has a bye",
        "Tree was Robb.",
        "The final",
        "(Robb), who wins 300 gold",
        tourney.digest,
    )
    assert all(it in post for it in told)
    for style in STYLES:
        parts = "".join(Api().read(f"tourneys/{tourney.pk}/post/?style={style}")["parts"])
        assert not any(it in parts for it in ("[url=x]", "@everyone")), style
    for page in (tourney, tourney.matches.last()):
        assert "<b>[url" not in browse().get(page.get_absolute_url()).text


def test_a_poll_brings_only_news(lists, browse):
    for contest, act in (
        (tourney := lists.announce(), lambda: lists.enter(tourney, lists.robb)),
        (duel := lists.challenge(), lambda: duel.save_news()),
    ):
        poll = f"{contest.get_absolute_url()}live/?revision={contest.revision}"
        assert browse().get(poll).status_code == 204
        act()
        assert "Robb" in browse().get(poll).text
