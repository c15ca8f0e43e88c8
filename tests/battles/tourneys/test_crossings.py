"""Tourneys with voids, battles, sieges, hidden things and the end of a House."""

from datetime import timedelta

import pytest

from battles.proofs.verifier import verify
from battles.services import turns
from battles.tourneys.services import duels
from battles.tourneys.services.hosting import Plan
from ledgers.models import Character
from ledgers.selectors.skills import skill_today
from ledgers.services import castles, secrecy, succession
from ledgers.services.likenesses import set_portrait
from tests import audited
from tests.battles.mistakes import correct, void
from tests.battles.tourneys.lists import gold
from tests.cast import Api, fresh, refused
from tests.pictures import drawn
from warroom.pictures.encoding import portrait

SHARP = Plan("joust", "sharp", 300, 100)
HOURLY = {"round_every": timedelta(hours=1)}


@pytest.mark.parametrize("harm", ["wounded", "maimed", "dead"])
def test_a_void_takes_back_the_prizes_and_the_harm(cast, lists, harm):
    lists.falls_are(harm)
    cast.name_heir(cast.lannister, lists.jaime, cast.character("Tyrion", cast.lannister))
    before = list(Character.objects.values())
    tourney = lists.start(lists.with_both(SHARP))
    lists.void(tourney)
    assert (list(Character.objects.values()), skill_today(lists.jaime, "arms")) == (before, 0)
    assert fresh(cast.lannister).head == lists.jaime
    assert (gold(cast.tully, cast.stark, cast.lannister), audited.faults()) == ([500] * 3, [])
    with refused("stale"):
        lists.void(tourney)


def test_a_void_halfway_stops_the_clock_and_shows_the_secret(cast, lists, time):
    tourney = lists.with_both(**HOURLY)
    lists.add(tourney, 2)
    lists.play(lists.start(tourney))
    assert Api().read(f"tourneys/{tourney.pk}/")["secret"] is None
    lists.void(tourney)
    time.run(hours=3)
    told = Api().read(f"tourneys/{tourney.pk}/")
    assert (told["state"], told["next_round"], told["secret"]) == ("void", 2, tourney.secret)
    proof = Api().read(f"tourneys/{tourney.pk}/proof/")
    assert verify(proof).lines[-1] == "It was stopped before its end."
    with refused("proof_differs", "its stages"):
        verify(proof | {"was_stopped": False})
    assert (gold(cast.tully), audited.faults()) == ([500], [])


def test_a_prize_that_was_spent_blocks_a_void_and_changes_nothing(cast, lists):
    tourney = lists.start(lists.with_both())
    cast.stock(cast.garrison(cast.stark), gold=10)
    with refused("blocked", "must give up 300 gold, and is 290 short"):
        lists.void(tourney)
    assert (fresh(tourney).state, gold(cast.tully)) == ("finished", [100])


def test_a_prize_is_not_paid_into_a_siege(cast, lists):
    tourney = lists.with_both()
    cast.siege()
    lists.start(tourney)
    assert (cast.garrison(cast.stark).amounts["gold"], gold(cast.stark)) == (500, [800])
    lists.void(tourney)
    assert (gold(cast.stark, cast.tully), audited.faults()) == ([500, 500], [])


def test_a_void_returns_the_prizes_to_a_host_that_has_lost_its_castle(cast, lists):
    tourney = lists.start(lists.with_both(**HOURLY))
    castles.edit_castle(castle=cast.tully.seat, house=cast.stark, **cast.by_staff)
    held = gold(cast.tully)[0]
    lists.void(tourney)
    assert (gold(cast.tully), audited.faults()) == ([held + 400], [])


def test_a_tourney_outlives_its_host(cast, lists):
    tourney = lists.with_both(SHARP._replace(stakes="blunted"), Plan("melee", prize=50))
    tourney.events.last().entries.all().delete()
    succession.extinguish(house=cast.tully, castles_to=cast.stark, forces_to=None, **cast.by_staff)
    assert (lists.start(tourney).state, tourney.returned, audited.faults()) == ("finished", 0, [])


@pytest.mark.slow
def test_mending_an_earlier_battle_leaves_a_tourneys_results(cast, lists):
    lists.falls_are("maimed")
    battle = cast.confirm(cast.battle())
    turns.play_turns(actor=cast.staff, battle=battle, turn=1, to_the_end=True)
    lists.start(lists.with_both(SHARP))
    correct(cast, battle, homeland=1)
    void(cast, battle.topic)
    assert (skill_today(lists.jaime, "arms"), gold(cast.stark), audited.faults()) == (-3, [800], [])


def everything(client, api, tourney):
    routes = [f"tourneys/{tourney.pk}/{it}" for it in ("", "post/")]
    pages = [*routes, f"tourneys/{tourney.pk}/live/", "tourneys/"]
    pages += [it.get_absolute_url()[1:] for it in tourney.matches.all()]
    texts = [client.get(f"/{it}").text for it in pages]
    texts += [api.get(it).text for it in (*routes, f"tourneys/{tourney.pk}/matches/")]
    return " ".join(texts)


@pytest.mark.slow
def test_a_mystery_knight_is_known_only_to_the_player_and_staff_until_the_end(cast, lists, browse):
    tourney = lists.announce(actor=cast.tywin, host=cast.lannister, **HOURLY)
    arya = cast.character("Arya", cast.stark)
    records = ("/staff/log/", "/journal/", "/notices/")
    before = {it: browse(cast.tywin).get(it).text.count("Arya") for it in records}
    lists.enter(tourney, arya, mystery_name="The Laughing Tree")
    lists.add(tourney, 3)
    lists.play(lists.start(tourney))

    def mentions(member):
        entrant = Api(member).read(f"tourneys/{tourney.pk}/")["entrants"][0]
        return everything(browse(member), Api(member), tourney).count("Arya"), entrant["character"]

    assert mentions(None) == mentions(cast.tywin) == (0, None)
    assert all(all(mentions(it)) for it in (cast.ned, cast.staff))
    for record in records:
        assert browse(cast.tywin).get(record).text.count("Arya") == before[record]

    def record(member=None):
        return [it["what"] for it in Api(member).read(f"characters/{arya.pk}/")["record"]]

    told = ["The Harvest Tourney: joust, as The Laughing Tree"]
    assert (record(), record(cast.ned)) == ([], told)
    lists.play(tourney)
    assert (mentions(None)[1], record()) == (arya.pk, told)


def test_a_portrait_is_shown_in_the_lists_but_not_from_behind_a_mask(cast, lists, browse):
    tourney, duel = lists.announce(**HOURLY), lists.challenge()
    for it in (lists.robb, lists.jaime):
        set_portrait(actor=cast.staff, character=it, picture=portrait(drawn()))
    lists.enter(tourney, lists.robb, mystery_name="The Laughing Tree")
    lists.enter(tourney, lists.jaime)

    def faces(page):
        return [it.portrait_id in browse().get(page).text for it in (lists.robb, lists.jaime)]

    assert faces(tourney.get_absolute_url()) == [False, True]
    duels.accept(actor=cast.tywin, duel=duel)
    assert faces(duel.get_absolute_url()) == [True, True]
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert faces(duel.get_absolute_url()) == [False, True]


def test_a_wound_takes_the_mask_off(cast, lists):
    lists.falls_are("wounded")
    tourney = lists.announce(SHARP, Plan("archery_contest"), **HOURLY)
    masked = [
        lists.enter(tourney, it, mystery_name=f"Not {it}") for it in (lists.robb, lists.jaime)
    ]
    lists.play(lists.start(tourney))
    assert [fresh(it).full_name for it in masked] == ["Not Robb", "Not Jaime (Jaime)"]


def test_an_entrant_of_a_hidden_house_shows_a_name_and_no_more(cast, lists, browse):
    secrecy.hide_ledgers(every=True, houses=[], **cast.by_staff)
    tourney = lists.start(lists.with_both())
    seen = everything(browse(), Api(), tourney)
    assert "Robb wins the joust" in seen
    assert not any(it in seen for it in ("Stark", "Winterfell", lists.robb.get_absolute_url()))
