"""Every route that can be read, swept as each role for anything that is hidden from it."""

import re

import pytest

from battles.models import Revision
from battles.rules.corrections import Correction
from battles.services import corrections, parley, turns, wars
from ledgers.bundles import Bundle
from ledgers.models import Deal, Force, Movement, Petition, Posting
from ledgers.parts import Part
from ledgers.services import adjustments, deals, levies, movements, petitions, regrouping, secrecy
from tests.cast import Api, fresh
from tests.routes import addresses
from warroom.accounts.models import Member

# Words and numbers that exist only behind each secret.
LEDGER = ["Hushed host", "Whisperwing", "Shy Tom", r"\b3,?777\b", r"\b9,?191\b", "A quiet levy"]
TOPIC = ["The veiled fight", "A whispered taunt", "A hidden mending"]
MARCH = ["By night, in secret", r"(march|way|go) to Hideaway", r"→ Hideaway"]

QUERIES = ["", "?daily=1&q=win&sort=-men&partner=tully&side=defender&style=plain&destination=1"]


@pytest.fixture
def secrets(cast):
    """Tully's ledger, a battle of Lannister and Stark, and a march of Stark's are hidden."""
    staff, by_staff = cast.staff, cast.by_staff
    cast.edmure = Member.objects.create_user("edmure")
    cast.tully.holders.add(cast.edmure)
    secrecy.hide_ledgers(every=False, houses=[cast.tully], **by_staff)
    host = regrouping.transfer(
        actor=staff, source=cast.garrison(cast.tully), part=Part(3_777), name="Hushed host"
    )
    cast.dragon("Whisperwing", host)
    cast.character("Shy Tom", cast.tully)
    cast.march_to(host, cast.ford)
    adjustments.adjust(
        actor=staff, force=host, resource="gold", change=9_191, reason="A quiet levy"
    )
    levies.set_levy(house=cast.tully, cap=90_000, pool=9_191, **by_staff)
    petitions.ask_to_muster(actor=cast.edmure, house=cast.tully, castle=cast.tully.seat, men=9_191)
    gift = {"gives": Bundle(goods={"gold": 9_191}), "asks": Bundle()}
    frey = cast.house("Frey", cast.south, "The Twins", 1)
    deals.propose_deal(actor=cast.edmure, house=cast.tully, partner=frey, **gift)

    battle = cast.confirm(cast.battle(title="The veiled fight", is_hidden=True))
    parley.add_post(actor=cast.ned, topic=battle.topic, body="A whispered taunt")
    turns.play_turns(actor=staff, battle=battle, turn=1)
    mending = {"mending": Correction(homeland=1), "reason": "A hidden mending", "commit": True}
    corrections.correct(actor=staff, battle=battle, revision=1, turn=2, **mending)
    turns.leave_field(actor=staff, battle=battle, side="defender", turn=2, how="retreat")
    lions = battle.topic.forces_on("attacker")
    sequel = cast.open(
        lions, [cast.army(frey, 50)], follows=fresh(battle.topic), title="In the open"
    )
    wars.save_war(
        actor=staff,
        name="War",
        first_houses=[],
        second_houses=[],
        topics=[battle.topic, sequel.topic],
    )
    cast.open(
        [cast.army(cast.lannister, 10)],
        [cast.army(cast.stark, 10)],
        title="The veiled fight",
        is_hidden=True,
    )

    cast.secret_march = movements.request_movement(
        actor=staff,
        force=cast.garrison(cast.stark),
        destination=cast.place("Hideaway"),
        part=Part(600),
        note="By night, in secret",
        is_secret=True,
    )
    movements.accept_movement(
        actor=staff, movement=cast.secret_march, arrives_at=movements.after_days(3)
    )
    cast.ids = {
        "topics": [battle.topic_id, sequel.topic_id, sequel.topic_id + 1],
        "forces": [
            host.pk,
            cast.secret_march.force_id,
            Force.objects.filter(claim__label="secret orders")[0].pk,
        ],
        "castles": [cast.tully.seat_id],
        "movements": [
            host.movements.get().pk,
            cast.secret_march.pk,
            Movement.objects.get(is_retreat=True).pk,
        ],
        "places": [cast.ford.pk, cast.secret_march.destination_id, cast.tully.seat.place_id],
        "journal": list(
            Posting.objects.exclude(reason="For the test").values_list("pk", flat=True)
        ),
        "wars": [sequel.topic.war_id or fresh(sequel.topic).war_id],
        "deals": [Deal.objects.get().pk],
        "petitions": [Petition.objects.get().pk],
        "revisions": [Revision.objects.get().pk],
    }
    return cast


@pytest.mark.parametrize(
    ("role", "may_see"),
    [
        pytest.param(None, [], marks=pytest.mark.postgresql),
        pytest.param("ned", TOPIC + MARCH, marks=pytest.mark.postgresql),
        pytest.param("reader", [], marks=pytest.mark.sqlite_only),
        pytest.param("tywin", TOPIC, marks=pytest.mark.sqlite_only),
        pytest.param("edmure", LEDGER, marks=pytest.mark.sqlite_only),
    ],
)
@pytest.mark.slow
def test_what_is_hidden_stays_hidden(secrets, browse, role, may_see):
    member = role and getattr(secrets, role)
    pages, api, found = browse(member), Api(member).client, {}
    for address in addresses(secrets.ids):
        client = api if address.startswith("/api/") else pages
        for query in QUERIES:
            response = client.get(address + query)
            assert response.status_code < 500, address
            text = response.getvalue().decode(errors="replace")
            found |= {it: address for it in LEDGER + TOPIC + MARCH if re.search(it, text)}
            if response.status_code != 200:
                break
    assert {it: found[it] for it in found.keys() - set(may_see)} == {}
    assert found.keys() == set(may_see)  # or the sweep could pass by seeing nothing


@pytest.mark.slow
@pytest.mark.postgresql
def test_counts_and_search_leave_out_a_hidden_ledger(secrets, browse):
    assert browse().get("/houses/?q=riverrun").context["page"].paginator.count == 0
    assert "tully" not in [it["slug"] for it in Api().read("ledgers/")["results"]]
    assert [it["title"] for it in Api().read("topics/")["results"]] == ["In the open"]
    assert "Ask to hold Tully" in browse(secrets.reader).get("/houses/tully/").text


@pytest.mark.slow
def test_an_offer_cannot_sound_out_a_hidden_ledger(secrets):
    greedy = {"gives": Bundle(), "asks": Bundle(goods={"gold": 10**8})}
    assert deals.propose_deal(
        actor=secrets.ned, house=secrets.stark, partner=secrets.tully, **greedy
    )


@pytest.mark.slow
def test_a_secret_movement_is_public_once_it_arrives(secrets):
    path = f"movements/{secrets.secret_march.pk}/"
    assert Api().get(path).status_code == 404
    movements.land(secrets.secret_march)
    assert Api().read(path)["destination"] == "Hideaway"


@pytest.mark.slow
def test_nothing_public_points_at_what_is_hidden(secrets, browse):
    page = browse().get("/houses/stark/").text
    hidden = [secrets.secret_march.get_absolute_url(), f"/topics/{secrets.ids['topics'][2]}/"]
    assert [url for url in hidden if url in page] == []
    assert all(url in browse(secrets.ned).get("/houses/stark/").text for url in hidden)
    assert [it["follows"] for it in Api().read("topics/")["results"]] == [None]


@pytest.mark.slow
def test_a_hidden_deals_terms_stay_out_of_the_public_partners_journal(secrets):
    deals.accept_deal(actor=secrets.staff, deal=Deal.objects.get())
    assert "hands over" not in Api().get("journal/?house=frey").text
