"""A void puts back what it can, or refuses and says what staff can do."""

from datetime import timedelta

import pytest
from django.utils import timezone

from ledgers.bundles import Bundle
from ledgers.models import Character, Dragon, Force, Posting
from ledgers.services import (
    adjustments,
    castles,
    characters,
    deals,
    economy,
    movements,
    regrouping,
    shipping,
)
from ledgers.services.undoing import undo
from tests import audited
from tests.battles.mistakes import (
    at_sea,
    bloody_retreat,
    bonus,
    correct,
    hand,
    leave,
    storm_and_take,
    void,
)
from tests.cast import Api, fresh, ledger, refused


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert audited.faults() == []


@pytest.mark.slow
def test_men_who_were_handed_into_the_castle_march_out_of_it(cast):
    economy.set_yields(castle=cast.stark.seat, goods={"gold": 30}, **cast.by_staff)
    battle = storm_and_take(cast)
    castle = fresh(battle.topic.castle)
    hand(cast, battle.topic.forces_on("attacker")[0], castle.garrison, men=1_000)
    cast.end_days(2)
    food = fresh(castle).garrison.amounts["food"]
    assert food < 100
    void(cast, battle.topic)
    garrison = fresh(castle).garrison
    assert garrison.house == cast.stark
    assert garrison.amounts == {"men": 900, "scorpions": 4, "food": food, "gold": 560}
    lions = ledger(cast.lannister)
    assert (lions["men"], sorted(it["men"] for it in lions["forces"])) == (40_000, [1_000, 9_000])


@pytest.mark.slow
def test_stores_that_were_spent_are_named_with_what_to_do(cast):
    topic = storm_and_take(cast).topic
    garrison = fresh(topic.castle).garrison
    economy.send_goods(actor=cast.tywin, force=garrison, house=cast.tully, goods={"gold": 70})
    with refused("blocked", "take 70 from Riverrun garrison, put them back in Winterfell garrison"):
        void(cast, topic)
    cast.stock(garrison, gold=500)
    void(cast, topic)
    assert fresh(topic.castle).garrison.amounts["gold"] == 500


@pytest.mark.slow
def test_the_advice_on_freed_captives_makes_no_men(cast):
    battle = cast.battle()
    lions = battle.topic.forces_on("attacker")[0]
    leave(cast, battle, "surrender")
    deals.release(actor=cast.tywin, house=cast.lannister, captives=Bundle(captives={"stark": 600}))
    with refused(
        "blocked", f"take 600 from the men of Winterfell garrison, put them back in {lions}"
    ):
        void(cast, battle.topic)
    cast.stock(cast.garrison(cast.stark), men=32_000)
    captives = {"resource": "captives", "of_house": cast.stark}
    adjustments.adjust(force=lions, change=600, **captives, **cast.by_staff)
    void(cast, battle.topic)
    assert ledger(cast.stark)["men"] == 40_000


def test_men_who_would_overload_their_ships_are_named_with_what_to_do(cast):
    battle = cast.confirm(cast.battle(10_000, 2_000, typed_dice=True))
    wolves = battle.topic.forces_on("defender")[0]
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    cast.land(wolves)
    shipping.board(
        actor=cast.ned, army=wolves, fleet=cast.fleet(cast.stark, 10, fresh(wolves).place)
    )
    with refused("blocked", "2,000 men aboard, more than its ships hold. First land some"):
        void(cast, battle.topic)


@pytest.mark.slow
def test_a_castle_that_was_given_away_can_be_given_back_first(cast):
    topic = storm_and_take(cast).topic
    castles.edit_castle(castle=topic.castle, house=cast.tully, **cast.by_staff)
    with refused("blocked", "Edit the castle to give it back to Lannister first."):
        void(cast, topic)
    castles.edit_castle(castle=topic.castle, house=cast.lannister, **cast.by_staff)
    void(cast, topic)
    assert fresh(topic.castle).house == cast.stark


def test_captives_are_fetched_from_wherever_their_captor_has_put_them(cast):
    battle = cast.battle()
    lions = battle.topic.forces_on("attacker")[0]
    leave(cast, battle, "surrender")
    cast.march_to(lions, cast.lannister.seat.place)
    regrouping.merge(actor=cast.tywin, source=lions, target=cast.garrison(cast.lannister))
    void(cast, battle.topic)
    assert (ledger(cast.lannister)["captives"], ledger(cast.lannister)["forces"]) == ({}, [])
    assert ledger(cast.stark)["men"] == 40_000


@pytest.mark.parametrize("with_dragon", [False, True])
@pytest.mark.parametrize("end", ["sinks", "surrenders"])
def test_an_army_that_sank_or_was_taken_is_back_aboard(cast, end, with_dragon):
    battle, fleet, army = at_sea(cast, with_dragon=with_dragon)
    cast.win_turn(battle) if end == "sinks" else leave(cast, battle, "surrender")
    void(cast, battle.topic)
    assert (fresh(army).aboard, fresh(army).men, fresh(fleet).ships) == (fleet, 200, 2)
    assert {it.force for it in (*Character.objects.all(), *Dragon.objects.all())} == {army}
    with refused("aboard"):
        movements.request_movement(actor=cast.ned, force=army, destination=cast.ford)


def test_a_landing_that_the_battle_freed_is_held_again(cast):
    battle, fleet, _ = at_sea(cast, ships=40)
    shipping.hold_landing(fleet=fleet, landing_waits=True, **cast.by_staff)
    leave(cast, battle, "retreat", "attacker")
    assert not fresh(fleet).landing_waits
    void(cast, battle.topic)
    assert fresh(fleet).landing_waits


@pytest.mark.parametrize("how", ["under way", "retreat", "surrender"])
def test_an_army_that_was_nine_days_away_is_on_the_road_again(cast, how):
    march, due = cast.ask(cast.stark, 8_000), timezone.now() + timedelta(days=9)
    movements.accept_movement(actor=cast.staff, movement=march, arrives_at=due)
    lions = cast.army(cast.lannister, 9_000)
    battle = cast.confirm(cast.open([lions], [march.force], typed_dice=True))
    cast.win_turn(battle)
    if how != "under way":
        leave(cast, battle, how)
    void(cast, battle.topic)
    march, wolves = fresh(march), fresh(march.force)
    assert (march.state, march.arrives_at, wolves.place, wolves.men) == (
        "accepted",
        due,
        None,
        8_000,
    )


@pytest.mark.slow
def test_a_corrected_battle_is_voided_as_a_whole(cast):
    battle, lions, wolves = bloody_retreat(cast)
    correct(cast, battle, bonus=bonus("defender", 100), sizes={lions.pk: 9_500})
    void(cast, battle.topic)
    assert (fresh(lions).men, fresh(wolves).men, fresh(wolves).place) == (9_500, 9_000, cast.ford)
    ash = Dragon.objects.get()
    assert (Character.objects.get().state, ash.state, ash.awaits_fate) == ("free", "fit", False)


def test_a_dragon_recorded_dead_must_be_edited_first(cast):
    battle, _, _ = bloody_retreat(cast)
    ash = Dragon.objects.get()
    adjustments.edit_dragon(dragon=ash, state="dead", **cast.by_staff)
    with refused("blocked", "Edit it to wounded first."):
        void(cast, battle.topic)
    adjustments.edit_dragon(dragon=ash, state="wounded", **cast.by_staff)
    void(cast, battle.topic)
    assert fresh(ash).state == "fit"


def test_an_undoing_can_spare_a_dead_dragon(cast):
    battle, _, _ = bloody_retreat(cast)
    adjustments.edit_dragon(dragon=Dragon.objects.get(), state="dead", **cast.by_staff)
    settlement = Posting.objects.get(source=f"engagement:{battle.pk}")
    undo(settlement, about=battle.topic, spare_the_dead=True, **cast.by_staff)
    void(cast, battle.topic)
    assert (Dragon.objects.get().state, ledger(cast.stark)["men"]) == ("dead", 40_000)


def test_a_captive_who_was_sold_on_must_be_edited_first(cast):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([cast.army(cast.lannister, 9_000)], [wolves])
    leave(cast, battle, "surrender")
    sale = {"partner": cast.tully, "gives": Bundle(characters=[robb.pk]), "asks": Bundle()}
    deal = deals.propose_deal(actor=cast.tywin, house=cast.lannister, **sale)
    deals.accept_deal(actor=cast.staff, deal=deal)
    with refused("blocked", "with Riverrun garrison. Edit the character to “Alive and free” first"):
        void(cast, battle.topic)
    characters.edit_character(character=robb, state="free", place=cast.ford, **cast.by_staff)
    void(cast, battle.topic)
    assert (fresh(robb).place, Force.objects.get(pk=wolves.pk).men) == (cast.ford, 900)


def test_a_void_topic_shows_no_victor(cast, browse):
    battle = cast.battle()
    leave(cast, battle, "surrender")
    assert "victor" in browse().get(battle.get_absolute_url()).text
    void(cast, battle.topic)
    assert "victor" not in browse().get(battle.get_absolute_url()).text
    assert "wins" not in browse().get(f"{battle.get_absolute_url()}post/").text
    assert "wins" not in str(Api().read(f"topics/{battle.topic_id}/"))
