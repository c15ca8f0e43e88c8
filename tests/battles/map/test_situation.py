"""What the map shows now."""

import gzip
import json

import pytest

from battles.services import voiding, wars
from ledgers.models import Movement
from ledgers.selectors.map.whereabouts import marches_at
from ledgers.services import marches, movements, regrouping, secrecy, shipping
from tests.cast import fresh


def test_it_shows_who_holds_what_and_who_stands_where(cast, seen):
    army, fleet = cast.army(cast.stark, 4_500), cast.fleet(cast.lannister, 30)
    pieces = seen(cast.ned)["pieces"]
    told = {pk: (it["kind"], it["house"], it["size"], it["place"]) for pk, it in pieces.items()}
    assert told[army.pk] == ("army", cast.stark.pk, 4_500, cast.ford.pk)
    assert told[fleet.pk] == ("fleet", cast.lannister.pk, 30, cast.ford.pk)
    assert told[cast.garrison(cast.tully).pk] == ("castle", cast.tully.pk, 40_000, cast.riverrun.pk)
    own = {pk for pk, it in pieces.items() if it["isOwn"]}
    assert (len(pieces), own) == (5, {army.pk, cast.garrison(cast.stark).pk})


def test_a_march_is_part_of_the_way_along_its_own_route(cast, time, seen):
    asked = cast.ask(cast.stark, 1_000, cast.rock)
    whole_way = [it.pk for it in (cast.winterfell, cast.ford, cast.riverrun, cast.rock)]
    piece = seen()["pieces"][asked.force_id]
    assert (piece["place"], piece["march"]) == (whole_way[0], {"way": whole_way, "share": 0})

    time.accept(asked, 4)
    time.run(hours=36)  # a day to the ford, and a quarter of the two from there
    piece = seen()["pieces"][asked.force_id]
    assert (piece["place"], piece["march"]) == (None, {"way": whole_way[1:], "share": 0.25})

    time.pause()
    time.run(days=1)
    assert seen()["pieces"][asked.force_id] == piece


def test_a_recalled_march_turns_round_where_it_is(cast, time, seen):
    march = time.accept(cast.ask(cast.stark, 1_000, cast.rock), 4)
    time.run(hours=60)  # three quarters of the way from the ford to Riverrun
    marches.ask_for_recall(actor=cast.ned, movement=march)
    marches.answer_recall(actor=cast.staff, movement=march, granted=True)
    back = [it.pk for it in (cast.riverrun, cast.ford, cast.winterfell)]
    assert seen()["pieces"][march.force_id]["march"] == {"way": back, "share": 0.25}
    assert marches_at(None, Movement.objects.all())[march.force_id].way == tuple(back)  # for cards
    cast.end_days()
    assert seen()["pieces"][march.force_id]["march"] == {"way": back, "share": 0.75}
    time.run(days=1)
    assert seen()["pieces"][march.force_id]["march"] == {"way": back[1:], "share": 0.5}


def test_a_redirected_march_leaves_its_road_by_the_nearer_end(cast, time, seen):
    march = time.accept(cast.ask(cast.stark, 1_000, cast.rock), 4)
    time.run(hours=36)
    turn = {"destination": cast.hills, "arrives_at": movements.after_days(5)}
    marches.redirect(movement=march, **turn, **cast.by_staff)
    way = [it.pk for it in (cast.riverrun, cast.ford, cast.hills)]
    assert seen()["pieces"][march.force_id]["march"] == {"way": way, "share": 0.75}
    time.run(days=3)
    assert seen()["pieces"][march.force_id]["march"] == {"way": way[1:], "share": 0.5}


def test_a_secret_march_is_only_on_its_own_houses_map(cast, time, seen):
    march = cast.ask(cast.stark, 1_000, cast.rock)
    march.is_secret = True
    march.save()
    assert seen(cast.tywin)["pieces"][march.force_id]["march"] is None
    time.accept(march, 4)
    sees_it = [
        march.force_id in seen(it)["pieces"] for it in (None, cast.tywin, cast.ned, cast.staff)
    ]
    assert sees_it == [False, False, True, True]


def test_a_borrower_sees_the_one_force_of_a_hidden_house(cast, seen):
    lent, _ = cast.army(cast.stark, 10), cast.army(cast.stark, 20)
    regrouping.lend(actor=cast.ned, force=lent, member=cast.reader)
    secrecy.hide_ledgers(every=True, houses=[], **cast.by_staff)
    assert seen()["pieces"] == {}
    assert [(pk, it["isOwn"]) for pk, it in seen(cast.reader)["pieces"].items()] == [
        (lent.pk, True)
    ]


def test_an_army_aboard_goes_with_its_fleet(cast, seen, browse):
    army, fleet = cast.army(cast.stark, 100), cast.fleet(cast.stark, 5)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    assert army.pk not in seen()["pieces"]
    assert army.name in browse().get(f"/forces/{fleet.pk}/on-map/").text


def test_a_battle_is_shown_until_the_day_that_it_ended_is_over(cast, seen):
    battle = cast.confirm(cast.battle())
    fight = {"place": cast.ford.pk, "isSiege": False, "isOver": False}
    assert seen()["fights"] == [fight]
    cast.end_days()
    cast.play_out(battle)
    assert seen()["fights"] == [fight | {"isOver": True}]
    cast.end_days()
    by_day = [seen(day=1)["fights"], seen(day=2)["fights"], seen()["fights"]]
    assert by_day == [[fight], [fight | {"isOver": True}], []]


def test_a_void_battle_and_a_hidden_siege_are_on_no_day(cast, seen):
    topic, _ = cast.battle().topic, cast.siege(is_hidden=True)
    cast.end_days()
    voiding.void_topic(topic=fresh(topic), **cast.by_staff)
    assert (seen()["fights"], seen(day=1)["fights"]) == ([], [])
    siege = {"place": cast.winterfell.pk, "isSiege": True, "isOver": False}
    assert seen(cast.ned, day=1)["fights"] == [siege]


def test_a_wars_map_has_its_own_battles_and_armies_and_every_castle(cast, seen, browse):
    topic, _, neutral = cast.battle().topic, cast.siege(), cast.army(cast.tully, 5)
    war = wars.save_war(
        actor=cast.staff, name="War", first_houses=[], second_houses=[], topics=[topic]
    )
    whole, own = seen(), seen(war=war.pk)
    assert whole["pieces"].keys() - own["pieces"].keys() == {neutral.pk}
    assert [it["place"] for it in own["fights"]] == [cast.ford.pk]
    assert f'data-war="{war.pk}"' in browse().get(war.get_absolute_url()).text


@pytest.mark.parametrize("address", ["/realm/geography.json", "/realm/situation.json"])
def test_a_document_is_compressed_and_sent_again_only_with_news(cast, browse, address):
    client = browse()
    first = client.get(address, headers={"Accept-Encoding": "gzip, br"})
    assert json.loads(gzip.decompress(first.content)) == client.get(address).json()
    again = {"headers": {"If-None-Match": first["ETag"]}}
    cast.rule(retreat_days=2)
    assert client.get(address, **again).status_code == 304
    cast.house("Frey", cast.south, "The Twins", 1)
    assert client.get(address, **again).status_code == 200


@pytest.mark.parametrize("query", ["day=1", "day=0", "day=-1", "day=x", f"day={10**17}", "war=9"])
def test_a_day_that_has_not_ended_is_not_found(cast, browse, query):
    assert browse().get(f"/realm/situation.json?{query}").status_code == 404
