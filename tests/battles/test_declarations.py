"""From two armies at one place to a topic."""

import pytest

from battles.models import Declaration, Topic
from battles.options.declarations import contact_options, declaration_options
from battles.selectors.contacts import contact_places, contacts_at
from battles.selectors.declarations import Draft, listed_declarations
from battles.services import declarations, voiding
from battles.services.lineups import Lineup
from ledgers.services import accepting, castles, holders, movements, regrouping, secrecy, shipping
from tests.audited import faults
from tests.cast import Api, fresh, refused
from tests.ledgers.roads import lay_roads
from tests.passing_time import time_in
from warroom.accounts.viewer import Viewer
from warroom.members.deletion import delete_own_account
from warroom.notices.models import Notice
from warroom.world.models import StaffLogEntry


@pytest.fixture
def met(cast):
    cast.lions, cast.wolves = cast.army(cast.lannister, 9_000), cast.army(cast.stark, 7_000)
    return cast


def declare(cast):
    return declarations.attack(actor=cast.tywin, force=cast.lions, target=cast.wolves)


def opened(cast, declaration):
    return declarations.open_declaration(actor=cast.staff, declaration=declaration)


def told(member):
    return [it.text for it in member.notices.filter(key__startswith="declaration:")]


def moves(member):
    viewer = Viewer(member)
    contacts = contacts_at(viewer, contact_places(viewer))
    return [it.label for contact in contacts for it in contact_options(viewer, contact)]


def answers(member, declaration):
    draft = Draft(listed_declarations(Viewer(member)).get(pk=declaration.pk))
    return [it.label for it in declaration_options(Viewer(member), draft) if not it.why_not]


def contacts(member=None):
    return [(it["place"], it["houses"]) for it in Api(member).read("contacts/")["results"]]


def hide(cast, *houses):
    secrecy.hide_ledgers(every=False, houses=houses, **cast.by_staff)


@pytest.mark.slow
def test_from_a_contact_to_a_tally_in_two_presses(met):
    more = met.army(met.lannister, 500)
    met.dragon("Ash", more)
    met.character("Kevan", met.lannister, force=met.lions)
    hand = met.character("Tywin", met.lannister, force=more, title="hand")
    met.character("Joffrey", met.stark, force=met.wolves, title="king", player=met.reader)
    robb = met.character("Robb", met.stark, force=met.wolves)
    assert contacts() == [("Ford", ["lannister", "stark"])]
    assert (moves(met.tywin), moves(met.reader)) == (["Attack Stark"], [])

    pk = Api(met.tywin).do(f"forces/{met.lions.pk}/attack/", target=met.wolves.pk)["id"]
    news = "Lannister's attack on Stark at Ford is declared, and waits for staff to open it."
    assert (told(met.ned), told(met.staff), told(met.tywin)) == ([news], [news], [])
    assert [it["commanders"] for it in Api().read(f"declarations/{pk}/")["sides"]] == [
        [hand.pk],
        [robb.pk],
    ]
    assert Api(met.tywin).post(f"declarations/{pk}/open/").status_code == 403

    topic = Topic.objects.get(pk=Api(met.staff).do(f"declarations/{pk}/open/")["id"])
    tally = topic.engagements.get().tally_version.tally
    assert (topic.kind, topic.state) == ("field", "tally")
    assert (tally.attacker.men, tally.defender.men) == (9_500, 7_000)
    assert [it.name for it in (*tally.attacker.commanders, *tally.attacker.dragons)] == [
        "Tywin",
        "Ash",
    ]
    assert [it.captain for it in topic.parties.all()] == [met.tywin, met.ned]
    assert (told(met.ned), told(met.staff), contacts()) == ([], [], [])
    assert Api(met.staff).post(f"declarations/{pk}/open/").status_code == 409
    voiding.void_topic(topic=topic, **met.by_staff)
    assert moves(met.ned) == ["Attack Lannister"]
    assert faults() == []


def test_fleets_fight_at_sea_with_their_passengers(met):
    lions, wolves = met.fleet(met.lannister, 100), met.fleet(met.stark, 30)
    shipping.board(actor=met.tywin, army=met.lions, fleet=lions)
    assert moves(met.tywin) == ["Attack Stark's fleet"]
    with refused("may_not_fight", "is not a fleet"):
        declarations.attack(actor=met.tywin, force=lions, target=met.wolves)
    with refused("may_not_fight", "aboard"):
        declarations.attack(actor=met.ned, force=met.wolves, target=met.lions)
    topic = opened(met, declarations.attack(actor=met.tywin, force=lions, target=wolves))
    assert (topic.kind, topic.forces_on("attacker")) == ("naval", [lions, met.lions])


def test_a_siege_leaves_the_armies_outside_where_they_are(cast):
    gates, garrison = cast.stark.seat.place, cast.garrison(cast.stark)
    lions, outside = cast.army(cast.lannister, 9_000, gates), cast.army(cast.stark, 500)
    cast.march_to(outside, gates)
    assert moves(cast.tywin) == ["Besiege Winterfell", "Attack Stark"]
    with refused("behind_walls"):
        declarations.attack(actor=cast.tywin, force=lions, target=garrison)
    with refused("own_house"):
        declarations.besiege(actor=cast.ned, force=outside)
    siege = declarations.besiege(actor=cast.tywin, force=lions)
    with refused("may_not_fight", "relief"):
        declarations.ask_to_join(actor=cast.ned, declaration=siege, force=outside, side="defender")
    sortie = declarations.attack(actor=cast.ned, force=outside, target=lions)
    assert answers(cast.ned, sortie) == ["Add Winterfell garrison", "Withdraw"]

    topic = opened(cast, siege)
    assert (topic.state, topic.forces_on("defender")) == ("besieged", [garrison])
    assert (fresh(outside).men, fresh(sortie).state) == (500, "lapsed")
    assert faults() == []


def test_what_cannot_be_declared(met):
    far = met.army(met.tully, 10, met.stark.seat.place)
    with refused("may_not_fight", "is not at Ford"):
        declarations.attack(actor=met.tywin, force=met.lions, target=far)
    with refused("own_house"):
        declarations.attack(actor=met.tywin, force=met.lions, target=met.lions)
    with refused("no_castle"):
        declarations.besiege(actor=met.tywin, force=met.lions)
    with refused("forbidden"):
        declarations.attack(actor=met.reader, force=met.lions, target=met.wolves)
    declare(met)
    with refused("already_declared"):
        declarations.attack(actor=met.ned, force=met.wolves, target=met.lions)
    assert (moves(met.ned), Declaration.objects.count()) == (["Attack Tully"], 1)  # at Winterfell


def test_a_third_house_joins_leaves_and_joins_the_other_side(met):
    holders.set_holders(house=met.tully, holders=[met.reader], **met.by_staff)
    trout, declaration, api = met.army(met.tully, 800), declare(met), Api(met.reader)
    join = f"declarations/{declaration.pk}/join/"
    assert answers(met.reader, declaration) == [
        "Join Lannister with Tully",
        "Join Stark with Tully",
    ]
    pledge = api.do(join, force=trout.pk, side="attacker")["id"]
    assert told(met.ned) == [f"Tully asks to join the attackers in {declaration}."]
    assert api.post(join, {"force": trout.pk, "side": "defender"}).json()["code"] == "both_sides"
    assert answers(met.reader, declaration) == ["Keep Tully out"]
    api.do(f"pledges/{pledge}/withdraw/")
    api.do(join, force=trout.pk, side="defender")
    assert opened(met, declaration).forces_on("defender") == [met.wolves, trout]


@pytest.mark.slow
def test_staff_change_it_first(met, browse):
    holders.set_holders(house=met.tully, holders=[met.reader], **met.by_staff)
    trout, declaration = met.army(met.tully, 800), declare(met)
    declarations.ask_to_join(
        actor=met.reader, declaration=declaration, force=trout, side="defender"
    )
    path = f"declarations/{declaration.pk}/lineup/"
    board = browse(met.staff).get(f"/{path}").context["form"].board
    assert (board["attackers"], board["defenders"]) == ({met.lions.pk}, {met.wolves.pk, trout.pk})
    assert Api(met.staff).post(path, {"defenders": []}).json()["code"] == "empty_side"
    Api(met.staff).do(path, defenders=[met.wolves.pk], title="The ford runs red")
    topic = fresh(declaration).topic
    assert (topic.title, topic.forces_on("attacker")) == ("The ford runs red", [met.lions])
    assert told(met.reader) == [f"Staff opened {declaration} without your forces."]


def test_declining_and_withdrawing_replace_the_notices(met):
    declaration = declare(met)
    with refused("forbidden"):
        declarations.withdraw_declaration(actor=met.ned, declaration=declaration)
    declarations.withdraw_declaration(actor=met.tywin, declaration=declaration)
    assert (told(met.ned), told(met.staff)) == ([f"{declaration} is withdrawn."], [])
    Api(met.staff).do(f"declarations/{declare(met).pk}/decline/", reason="A truce holds")
    assert told(met.tywin) == [f"Staff declined {declaration}: A truce holds"]
    assert StaffLogEntry.objects.first().summary == f"Declined {declaration}"


def test_the_sides_follow_merges_and_arrivals(met):
    declaration, late = declare(met), met.army(met.stark, 300)
    regrouping.merge(actor=met.ned, source=met.wolves, target=late)
    assert opened(met, declaration).forces_on("defender") == [late]


def test_staff_decide_whether_the_attacked_get_away(met, browse):
    with time_in(met) as time:
        declaration = declare(met)
        home = met.stark.seat.place
        flight = movements.request_movement(actor=met.ned, force=met.wolves, destination=home)
        assert answers(met.staff, declaration) == ["Change it first", "Decline", "Withdraw"]
        with refused("claimed", "Stark has other orders"):
            opened(met, declaration)

        time.accept(flight, 2)
        assert Api().read(f"declarations/{declaration.pk}/")["state"] == "lapsed"
        assert "attack on Stark" not in browse(met.staff).get("/staff/").text
        answer = browse(met.staff).post(f"/declarations/{declaration.pk}/open/")
        assert (answer.status_code, "Lapsed" in answer.text) == (409, True)
        time.pause()
        time.run(minutes=1)
        why = "Stark has no force free to fight there."
        assert (fresh(declaration).state, fresh(declaration).reason) == ("lapsed", why)
        assert (told(met.tywin), told(met.staff)) == ([f"{declaration} has lapsed. {why}"], [])


def test_a_siege_lapses_when_the_castle_changes_hands(cast):
    lions = cast.army(cast.lannister, 900, cast.stark.seat.place)
    siege = declarations.besiege(actor=cast.tywin, force=lions)
    castles.edit_castle(castle=cast.stark.seat, house=cast.tully, **cast.by_staff)
    with refused("stale", "changed hands"):
        opened(cast, siege)


def test_a_borrower_brings_only_what_is_lent_and_only_while_it_is(met):
    riders = met.army(met.lannister, 100)
    regrouping.lend(actor=met.tywin, force=riders, member=met.reader)
    first = declarations.attack(actor=met.reader, force=riders, target=met.wolves)
    attackers = Api().read(f"declarations/{first.pk}/")["sides"][0]
    assert (attackers["forces"], attackers["captain"]) == ([riders.pk], "reader")
    regrouping.lend(actor=met.tywin, force=riders, member=None)
    with refused("stale", "reader has no force"):
        opened(met, first)
    regrouping.lend(actor=met.tywin, force=riders, member=met.ned)
    assert opened(met, declare(met)).forces_on("attacker") == [met.lions]


def test_it_lapses_with_the_declarers_account(met):
    declaration = declare(met)
    delete_own_account(member=met.tywin)
    assert fresh(declaration).state == "lapsed"
    assert not Notice.objects.filter(member=met.tywin).exists()


def test_a_hidden_ledger_is_no_contact_but_its_target_is_told(met, browse):
    hide(met, met.lannister)
    assert (contacts(met.ned), len(contacts(met.tywin)), len(contacts(met.staff))) == ([], 1, 1)
    guess = Api(met.ned).post(f"forces/{met.wolves.pk}/attack/", {"target": met.lions.pk})
    assert guess.json()["code"] == "invalid"
    met.character("Jaime", met.lannister, force=met.lions)
    declaration = declare(met)
    url = declaration.get_absolute_url()
    page = browse(met.ned).get(url).text
    assert "Its ledger is hidden" in page
    assert [it for it in ("9,000", "Jaime", str(met.lions)) if it in page] == []
    assert browse(met.reader).get(url).status_code == 404
    declarations.decline_declaration(declaration=declaration, **met.by_staff)
    assert "attack on" not in browse().get("/staff/log/").text


def test_a_hidden_ally_is_named_to_staff_alone(met, browse):
    hide(met, met.tully)
    declaration, trout = declare(met), met.army(met.tully, 800)
    declarations.ask_to_join(actor=met.staff, declaration=declaration, force=trout, side="attacker")
    url = declaration.get_absolute_url()
    assert ["Tully" in browse(it).get(url).text for it in (met.ned, met.staff)] == [False, True]
    assert "Tully" not in told(met.ned)[0]


def test_it_is_hidden_with_its_topic(met):
    path = f"declarations/{declare(met).pk}/"
    Api(met.staff).do(f"{path}lineup/", is_hidden=True)
    assert [Api(it).get(path).status_code for it in (met.reader, met.ned)] == [404, 200]
    assert (len(contacts(met.reader)), contacts(met.ned)) == (1, [])


@pytest.mark.slow
def test_the_pages_show_a_contact(met, browse):
    for url in ("/", "/contacts/", met.ford.get_absolute_url(), met.lions.get_absolute_url()):
        assert "Attack Stark" in browse(met.tywin).get(url).text, url
    assert "Attack" not in browse(met.ned).get(met.lions.get_absolute_url()).text
    desk = browse(met.staff).get("/staff/").text
    assert ("9,000 men" in desk, "Nothing is waiting" in desk) == (True, False)
    declare(met)
    assert "Open it" in browse(met.staff).get("/staff/").text


def test_the_site_does_not_let_the_attacked_march_away(met):
    lay_roads(met)
    bystanders = met.army(met.tully, 100)
    accepting.set_march_acceptance(
        actor=met.staff, accepts_marches=True, except_secret=False, except_into_others=False
    )
    declare(met)
    marches = [
        movements.request_movement(actor=member, force=force, destination=met.hills)
        for member, force in ((met.ned, met.wolves), (met.staff, bystanders))
    ]
    assert [fresh(it).state for it in marches] == ["pending", "accepted"]


def test_an_ally_is_not_offered_as_a_target_and_hears_if_left_out_of_a_hidden_topic(met):
    holders.set_holders(house=met.tully, holders=[met.reader], **met.by_staff)
    trouts, declaration = met.army(met.tully, 100), declare(met)
    lineups = {"attacker": Lineup([met.lions]), "defender": Lineup([met.wolves])}
    declarations.ask_to_join(
        actor=met.reader, declaration=declaration, force=trouts, side="defender"
    )
    assert moves(met.ned) == moves(met.reader) == []
    declarations.open_declaration(
        actor=met.staff, declaration=declaration, lineups=lineups, is_hidden=True
    )
    assert met.reader.notices.filter(text__endswith="at Ford no longer waits for staff.").exists()
