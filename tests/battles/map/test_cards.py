"""The cards that a tap opens."""

from ledgers.models import Movement
from ledgers.services import realm, secrecy


def card(client, force, **query):
    return " ".join(client.get(f"/forces/{force.pk}/on-map/", query).text.split())


def test_ones_own_army_offers_the_route_and_the_march(cast, browse):
    army, ned = cast.army(cast.stark, 4_500), browse(cast.ned)
    assert "Tap a place" in card(ned, army)
    offer = card(ned, army, to=cast.rock.pk)
    assert "3 days, by way of Riverrun" in offer
    assert "it would arrive <time" in offer
    assert f'data-way="{cast.ford.pk},{cast.riverrun.pk},{cast.rock.pk}"' in offer

    asked = ned.post(
        f"/forces/{army.pk}/move/",
        {"destination": cast.rock.pk},
        headers={"Warroom-Answer": "json"},
    ).json()
    assert asked["message"] == "The movement is waiting for staff."
    assert Movement.objects.get(pk=asked["id"]).men == 4_500
    assert "Ask to march" not in card(ned, army, to=cast.rock.pk)


def test_no_date_is_promised_in_a_pause(cast, time, browse):
    army = cast.army(cast.stark, 10)
    time.pause()
    assert "would arrive" not in card(browse(cast.ned), army, to=cast.rock.pk)


def test_no_march_is_offered_that_would_be_refused(cast, browse):
    army, sea = cast.army(cast.stark, 10), cast.place("Bay", terrain="sea")
    cast.end_days()
    assert "men need ships at sea" in card(browse(cast.ned), army, to=sea.pk)
    for member, query in (
        (cast.ned, {"to": sea.pk}),
        (cast.ned, {"to": cast.ford.pk}),
        (cast.ned, {"to": cast.rock.pk, "day": 1}),
        (cast.tywin, {"to": cast.rock.pk}),
        (None, {"to": cast.rock.pk}),
    ):
        assert "<form" not in card(browse(member), army, **query)


def test_a_script_is_told_why_it_was_refused(cast, browse):
    address, script = f"/forces/{cast.garrison(cast.stark).pk}/move/", {"Warroom-Answer": "json"}
    too_many = {"destination": cast.ford.pk, "men": "50k"}
    answer = browse(cast.ned).post(address, too_many, headers=script)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["men"])
    answer = browse(cast.tywin).post(address, too_many, headers=script)
    assert (answer.status_code, answer.json()["code"]) == (403, "forbidden")


def test_a_places_card_has_its_battle_and_all_who_are_there_or_coming(cast, browse):
    topic, coming = cast.battle().topic, cast.ask(cast.tully, 77)
    text = browse().get(f"/places/{cast.ford.pk}/on-map/").text
    for words in (topic.title, "10,000 men", "8,000 men", "Coming here", coming.force.name):
        assert words in text


def test_a_hidden_house_has_an_empty_card_and_holds_no_castle(cast, browse):
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert "Its ledger is hidden" in browse().get("/houses/stark/on-map/").text
    assert "Stark" not in browse().get(f"/places/{cast.winterfell.pk}/on-map/").text
    assert "40,000 men" in browse(cast.ned).get("/houses/stark/on-map/").text


def test_names_stay_text(cast, browse):
    realm.save_house(house=cast.stark, name="<b>Stark", **cast.by_staff)
    assert "<b>" not in browse().get(f"/places/{cast.winterfell.pk}/on-map/").text
    house = browse().get("/realm/geography.json").json()["houses"][str(cast.stark.pk)]
    assert "Stark" not in house["shield"]
