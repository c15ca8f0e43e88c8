"""“Stop and ask me”, and an ally's own number."""

from datetime import timedelta

import pytest

from battles.rules import limits
from battles.selectors.waiting import open_battle
from battles.services import ally_orders, assaults, deadlines, self_play, turns
from ledgers.services import holders, regrouping
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, void
from tests.battles.unattended import (
    leave_to_site,
    order,
    page_of,
    path,
    roll,
    steps,
    told,
)
from tests.cast import HIGH, LOW, Api, fresh, refused
from warroom.world.models import World


def standing(battle, side):
    return [turn.record.standing[side] for turn in battle.turns.all()]


@pytest.mark.slow
def test_it_stops_at_a_number_once_and_no_die_is_rolled_meanwhile(cast, time, browse):
    battle = cast.confirm(cast.battle())
    order(cast, battle, "defender", ask_at=7_000)
    leave_to_site(cast, battle, "defender")
    while steps(battle)[0][0] == cast.tywin:
        roll(cast, battle, "attacker")
    *before, last = [8_000, *standing(battle, "defender")]
    assert before[-1] > 7_000 >= last
    turn = fresh(battle).next_turn
    with refused("stale", "Stark has yet to say"):
        roll(cast, battle, "attacker")
    must = f"you must say whether Stark fights on in turn {turn}."
    assert told(cast.ned, battle) == [f"{battle.topic}: {must}"]
    for member, may_know in ((cast.ned, True), (cast.tywin, False), (cast.reader, False)):
        page = page_of(browse(member), battle)
        assert (f"you are down to {last:,} men" in page) == may_know

    self_play.fight_on(actor=cast.ned, battle=battle, side="defender", turn=turn)
    leave_to_site(cast, battle, "attacker")
    time.run(seconds=5)
    assert fresh(battle).stage == "settled"


def test_it_stops_at_the_chance_that_the_captain_sees(cast):
    battle = cast.confirm(cast.battle(8_000, 8_000, typed_dice=True))
    order(cast, battle, "defender", ask_at_chance=20)
    order(cast, battle, "attacker", retreat_at=6_000)  # which must not raise Stark's chance
    chances = []
    while steps(battle)[0][0] is None:
        cast.win_turn(battle)
        chances.append(Api(cast.ned).read(f"topics/{battle.topic_id}/odds/")["defender"])
    assert len(chances) > 1
    assert chances[-2] > 0.2 >= chances[-1]
    assert battle.instructions.get(side="defender").asked_because.endswith("20% or less")


def test_no_order_goes_by_odds_that_staff_hide(cast):
    battle = cast.battle()
    World.objects.update(shows_odds=False)
    with refused("odds_hidden"):
        order(cast, battle, "defender", ask_at_chance=20)


def test_it_stops_when_a_dragon_falls(cast):
    lions, wolves = cast.army(cast.lannister, 30_000), cast.army(cast.stark, 30_000)
    cast.dragon("Ember", lions)
    cast.stock(wolves, scorpions=1)
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True))
    order(cast, battle, "attacker", ask_if_dragon_falls=True)
    cast.win_turn(battle, scorpion_defender=LOW)
    assert steps(battle)[0][0] is None
    cast.win_turn(battle, scorpion_defender=HIGH)
    assert battle.instructions.get(side="attacker").asked_because == "Ember has fallen"
    cast.win_turn(battle)  # staff may go on for a captain
    assert steps(battle)[0][0] is None


@pytest.mark.slow
def test_staff_playing_to_the_end_stop_for_it_and_a_stop_cannot_stall_for_ever(cast, time):
    deadlines.set_deadline(actor=cast.staff, deadline=timedelta(hours=1), rolls_when_late=True)
    battle = cast.confirm(cast.battle())
    order(cast, battle, "defender", ask_at=7_999)
    leave_to_site(cast, battle)
    cast.play_out(battle)
    time.run(minutes=59)
    assert battle.turns.count() == 1
    time.run(minutes=1)
    assert fresh(battle).stage == "settled"


def test_only_a_side_reads_its_orders_and_an_old_program_leaves_its_stops_alone(cast):
    battle, ned = cast.battle(), Api(cast.ned)
    ned.do(path(battle, "standing-order/"), side="defender", turn=1, ask_at="5k")
    ned.do(path(battle, "standing-order/"), side="defender", turn=1, retreat_at=900)

    def read(api):
        orders = api.read(f"topics/{battle.topic_id}/")["engagements"][0]["own_orders"]
        return [(it["side"], it["retreat_at"], it["ask_at"]) for it in orders]

    assert read(ned) == [("defender", 900, 5_000)]
    assert (read(Api(cast.tywin)), read(Api())) == ([("attacker", None, None)], [])


def with_an_ally(cast, **options):
    """The reader's Tullys stand with Stark."""
    holders.set_holders(house=cast.tully, holders=[cast.reader], **cast.by_staff)
    allies = [cast.army(cast.stark, 8_000), cast.army(cast.tully, 2_000)]
    return cast.confirm(cast.open([cast.army(cast.lannister, 10_000)], allies, **options)), allies[
        1
    ]


def withdraw_at(member, battle, house, number):
    turn = fresh(battle).next_turn
    ally_orders.set_ally_order(
        actor=member, battle=battle, turn=turn, house=house, withdraw_at=number
    )


@pytest.mark.slow
def test_an_ally_withdraws_its_own_men_and_the_rest_fight_on(cast, browse):
    battle, trouts = with_an_ally(cast, typed_dice=True)
    Api(cast.reader).do(path(battle, "ally-order/"), turn=1, withdraw_at=1_600)
    for member, may_know in ((cast.reader, True), (cast.ned, False), (cast.tywin, False)):
        page = page_of(browse(member), battle)
        assert ("Tully withdraws at 1,600" in page) == may_know
    cast.win_turn(battle)
    assert fresh(battle).stage == "fighting"
    cast.win_turn(battle)
    assert (fresh(trouts).men, trouts.movements.last().is_retreat) == (1_600, True)
    assert [it.house for it in fresh(battle).tally.defender.forces] == ["Stark"]
    assert [who for who, what in steps(battle) if "confirm" in what] == [cast.tywin, cast.ned]
    assert "Tully has withdrawn" in told(cast.reader, battle)[0]

    cast.win_turn(cast.confirm(battle))
    correct(cast, battle, bonus=bonus("attacker", 1))
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", turn=4, how="retreat")
    assert fresh(battle).stage == "settled"
    assert faults() == []
    void(cast, battle.topic)
    assert fresh(trouts).men == 2_000
    assert faults() == []


def test_the_order_is_for_whoever_commands_the_men(cast):
    battle, trouts = with_an_ally(cast)
    for member, house in ((cast.ned, cast.tully), (cast.tywin, cast.lannister)):
        with refused("not_an_ally"):
            withdraw_at(member, battle, house, 100)
    regrouping.lend(actor=cast.reader, force=trouts, member=cast.ned)
    withdraw_at(cast.ned, battle, cast.tully, 100)
    withdraw_at(cast.reader, battle, cast.tully, None)
    assert not battle.ally_orders.exists()


def test_a_besieged_garrison_cannot_be_ordered_away(cast):
    topic = cast.siege()
    relief = [cast.army(cast.tully, 5_000, topic.place)]
    assaults.relieve(actor=cast.staff, topic=topic, forces=relief, with_sally=True)
    with refused("not_an_ally"):
        withdraw_at(cast.ned, open_battle(topic), cast.stark, 100)


def test_an_ally_who_cannot_withdraw_is_told_and_the_turn_stands(cast, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PHASES", 1)
    battle, trouts = with_an_ally(cast, typed_dice=True)
    withdraw_at(cast.reader, battle, cast.tully, 2_000)
    cast.win_turn(battle)
    assert (fresh(battle).next_turn, fresh(battle).stage, fresh(trouts).men) == (
        2,
        "fighting",
        2_000,
    )
    assert "Tully could not withdraw" in told(cast.reader, battle)[0]
