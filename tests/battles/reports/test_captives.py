import pytest

from battles.models import Offer
from battles.services import parley, sieges, turns, voiding
from battles.services.lineups import Lineup
from ledgers.models import House
from tests.battles.reports.test_posts import correct
from tests.cast import Api, fresh
from tests.discord.telling import deliver
from warroom.notices import webhooks


def post(topic, query=""):
    return "".join(Api().read(f"topics/{topic.pk}/post/?style=markdown{query}")["parts"])


def surrender(cast, battle):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", how="surrender", turn=turn)


@pytest.fixture
def battle(cast):
    robb = cast.character("Robb", cast.stark, force=cast.garrison(cast.stark))
    starks = cast.army(cast.stark, 8_000, characters=[robb])
    return cast.open([cast.army(cast.lannister, 10_000)], [starks], typed_dice=True)


def test_a_surrender_in_battle_counts_the_men_and_names_the_characters(cast, battle):
    cast.win_turn(cast.confirm(battle))
    surrender(cast, battle)
    taken = fresh(battle).state.standing["defender"]
    for text in (post(battle.topic), post(battle.topic, "&engagement=1")):
        assert "| Lost | Captive | Left |" in text
        assert f"| 8,000 | {8_000 - taken:,} | {taken:,} | 0 |" in text
        assert f"Taken captive: {taken:,} men of Stark and Robb." in text
    assert "captive" not in post(battle.topic, "&turn=1").lower()


@pytest.mark.slow
def test_a_correction_does_not_count_them_twice_and_a_void_frees_them(cast, battle):
    cast.win_turn(cast.confirm(battle))
    surrender(cast, battle)
    correct(cast, battle, commit=True)
    taken = fresh(battle).state.standing["defender"]
    assert f"Taken captive: {taken:,} men of Stark and Robb." in post(battle.topic)
    voiding.void_topic(topic=fresh(battle.topic), **cast.by_staff)
    assert "Taken captive" not in post(battle.topic)


def test_a_hidden_ledger_gives_only_what_the_tally_shows(cast, battle):
    surrender(cast, cast.confirm(battle))
    House.objects.filter(pk=cast.stark.pk).update(is_hidden=True)
    text = post(battle.topic)
    assert "| 8,000 | 0 | 8,000 | 0 |" in text
    assert "Robb" not in text


def test_a_surrender_on_terms_reaches_discord_too(cast, discord, battle):
    discord.allowance = (100, 1)
    webhooks.connect(actor=cast.staff, name="war", address=discord.address())
    offer = parley.offer_terms(
        actor=cast.ned,
        topic=battle.topic,
        side="defender",
        outcome=Offer.Outcome.DEFENDER_SURRENDERS,
    )
    parley.accept_offer(actor=cast.tywin, offer=offer)
    deliver()
    for text in (post(battle.topic), "".join(discord.texts())):
        assert text.count("Taken captive: 8,000 men of Stark and Robb.") == 1


def test_a_garrison_that_surrenders(cast):
    siege = cast.siege(garrison=2_000)
    sieges.give_up(actor=cast.ned, topic=siege, side="defender")
    for text in (post(siege), post(siege, "&day=1")):
        assert "Taken captive: 2,000 men of Stark." in text


def test_ships_that_surrender_are_prizes(cast):
    fleets = [Lineup([cast.fleet(house, 20)]) for house in (cast.lannister, cast.stark)]
    battle = cast.confirm(cast.open(*fleets, kind="naval"))
    surrender(cast, battle)
    assert "Taken as prizes: 20 ships." in post(battle.topic)


def test_a_battle_with_no_captives_says_nothing_of_them(cast):
    cast.play_out(battle := cast.confirm(cast.battle()))
    assert "captive" not in post(battle.topic).lower()
