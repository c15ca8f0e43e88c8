"""The map of a day that is past."""

from decimal import Decimal

from battles.services.secrecy import hide_topic
from ledgers.models import Footprint
from ledgers.services import (
    adjustments,
    castles,
    marches,
    movements,
    realm,
    regrouping,
    secrecy,
    shipping,
)
from tests.cast import fresh


def where(seen, force, day, member=None):
    piece = seen(member, day=day)["pieces"].get(force.pk)
    return piece and (piece["place"] or (*piece["march"]["way"], piece["march"]["share"]))


def test_a_march_is_replayed_leg_by_leg_however_the_days_were_ended(cast, time, seen):
    cast.end_days()
    time.pause()
    march = time.accept(cast.ask(cast.stark, 1_000, cast.rock), 4)
    cast.end_days(5)
    ford, riverrun, rock = cast.ford.pk, cast.riverrun.pk, cast.rock.pk
    assert [where(seen, march.force, day) for day in range(2, 8)] == [
        *(None, (ford, riverrun, 0), (ford, riverrun, 0.5), (riverrun, rock, 0), rock, rock)
    ]


def test_days_that_are_caught_up_show_each_as_it_should_have_ended(cast, time, seen):
    march = time.march(cast.stark, 4)
    time.run(days=2)
    shares = [where(seen, march.force, day)[2] for day in (2, 3)]
    assert shares == [0.25, 0.5]


def test_sizes_and_holders_are_those_of_the_day(cast, seen):
    army, riverrun = cast.army(cast.stark, 900), cast.tully.seat
    cast.end_days()
    cast.stock(army, men=400)
    castles.edit_castle(castle=riverrun, house=cast.stark, **cast.by_staff)
    cast.end_days()
    cast.stock(army, men=50)

    def on(**day):
        pieces = seen(**day)["pieces"]
        here = [it for it in pieces.values() if it["place"] == cast.riverrun.pk]
        return pieces[army.pk]["size"], [(it["kind"], it["house"], it["size"]) for it in here]

    assert on(day=1) == (900, [("castle", cast.tully.pk, 40_000)])
    after = [("castle", cast.stark.pk, 0), ("army", cast.tully.pk, 40_000)]
    assert (on(day=2), on()) == ((400, after), (50, after))


def test_every_way_of_getting_somewhere_is_replayed(cast, time, seen):
    realm.join_places(actor=cast.staff, place=cast.ford, to=cast.rock, by_sea=True, days=Decimal(2))
    moved, merged, carried = (cast.army(cast.stark, men) for men in (10, 20, 30))
    fleet, halted = cast.fleet(cast.stark, 5), time.march(cast.lannister, 9)
    cast.end_days()
    regrouping.merge(actor=cast.ned, source=merged, target=carried)
    adjustments.relocate(force=moved, place=cast.hills, **cast.by_staff)
    marches.halt(movement=halted, place=cast.riverrun, **cast.by_staff)
    shipping.board(actor=cast.ned, army=carried, fleet=fleet)
    time.accept(movements.request_movement(actor=cast.ned, force=fleet, destination=cast.rock), 2)
    cast.end_days(2)
    shipping.go_ashore(actor=cast.ned, army=fresh(carried))
    cast.end_days()

    def trail(force):
        return [where(seen, force, day) for day in (2, 3, 5)]

    ford, rock = cast.ford.pk, cast.rock.pk
    assert trail(moved) == [ford, cast.hills.pk, cast.hills.pk]
    assert trail(merged) == [ford, None, None]
    assert trail(carried) == [ford, None, rock]
    assert trail(fleet) == [ford, (ford, rock, 0.5), rock]
    assert trail(halted.force)[1:] == [cast.riverrun.pk] * 2


def test_a_force_that_stays_put_leaves_one_footprint(cast):
    cast.end_days(3)
    assert list(Footprint.objects.values_list("day", flat=True)) == [1, 1, 1]


def test_a_secret_march_is_replayed_to_others_only_once_it_has_arrived(cast, time, seen):
    army = cast.army(cast.stark, 100)
    asked = movements.request_movement(
        actor=cast.ned, force=army, destination=cast.riverrun, is_secret=True
    )
    time.accept(asked, 2)
    cast.end_days()
    half_way = (cast.ford.pk, cast.riverrun.pk, 0.5)
    assert [where(seen, army, 2, it) for it in (cast.tywin, cast.ned)] == [None, half_way]
    cast.end_days()
    assert where(seen, army, 2, cast.tywin) == half_way


def test_hiding_a_ledger_hides_its_past(cast, seen):
    army = cast.army(cast.stark, 100)
    cast.end_days()
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert cast.stark.pk not in {it["house"] for it in seen(cast.tywin, day=1)["pieces"].values()}
    assert where(seen, army, 1, cast.ned) == cast.ford.pk


def test_the_losses_of_a_hidden_battle_have_no_date(cast, seen):
    battle = cast.confirm(cast.battle(lannisters=30_000, starks=100))
    lions = battle.topic.forces_on("attacker")[0]
    cast.play_out(battle)
    cast.end_days()
    hide_topic(topic=fresh(battle.topic), is_hidden=True, **cast.by_staff)
    sizes = [seen(it, day=1)["pieces"][lions.pk]["size"] for it in (cast.reader, cast.tywin)]
    assert sizes == [30_000, fresh(lions).men]
    assert fresh(lions).men < 30_000
