"""A hidden House's things are named in no other House's journal, and by no guessed id."""

import pytest

from battles.services.secrecy import hide_topic
from ledgers.bundles import Bundle
from ledgers.models import Entry
from ledgers.services import characters, deals, economy, regrouping, secrecy, shipping
from tests.battles.mistakes import leave, void
from tests.cast import Api, fresh
from warroom.world.models import StaffLogEntry


@pytest.fixture
def hidden(cast):
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    return cast.stark


def journal_as_read(browse, member=None):
    """On its page, its postings' pages, the API and the sheet."""
    reader = browse(member)
    postings = [f"/journal/{pk}/" for pk in {it.posting_id for it in Entry.objects.all()[20:]}]
    pages = [reader.get(it).text for it in ("/journal/", "/api/v1/journal/", *postings)]
    sheet = b"".join(reader.get("/sheets/journal.csv").streaming_content).decode()
    return "".join([*pages, sheet, reader.get("/staff/log/").text])


def test_sending_gold_names_only_the_house(cast, hidden, browse):
    rock = cast.garrison(cast.lannister)
    economy.send_goods(actor=cast.tywin, force=rock, house=hidden, goods={"gold": 1})
    assert Api(cast.tywin).read("journal/")["results"][-1]["detail"] == "to Stark"
    assert "Winterfell garrison" not in journal_as_read(browse, cast.tywin)
    assert "to Winterfell garrison" in journal_as_read(browse, cast.ned)


def test_hiding_a_house_later_rewords_what_was_written_before(cast, browse):
    seat = cast.garrison(cast.stark)
    economy.send_goods(actor=cast.ned, force=seat, house=cast.tully, goods={"gold": 1})
    assert "from Winterfell garrison" in journal_as_read(browse)
    secrecy.hide_ledgers(every=True, houses=[], **cast.by_staff)
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert "Winterfell garrison" not in journal_as_read(browse)


def test_captives_and_their_return_name_no_hidden_army(cast, hidden, browse):
    battle = cast.battle()
    leave(cast, battle, "surrender")
    void(cast, battle.topic)
    assert "1st Stark army" not in journal_as_read(browse)
    assert "undoes “captured from Stark”" in journal_as_read(browse)


def test_boarding_names_no_hidden_fleet(cast, hidden, browse):
    fleet, army = cast.fleet(hidden, 5), cast.army(cast.tully, 100)
    shipping.board(actor=cast.staff, army=army, fleet=fleet)
    assert "1st Tully army boards a force of Stark" in journal_as_read(browse)
    assert "Stark fleet" not in journal_as_read(browse)


def test_a_release_tells_each_house_of_its_own_men_only(cast, hidden, browse):
    wolves = cast.army(hidden, 9_000)
    battle = cast.open([wolves], [cast.army(cast.lannister, 70), cast.army(cast.tully, 4_321)])
    leave(cast, battle, "surrender")
    hide_topic(topic=battle.topic, is_hidden=True, **cast.by_staff)
    secrecy.hide_ledgers(every=False, houses=[hidden, cast.tully], **cast.by_staff)
    freed = Bundle(captives={"lannister": 70, "tully": 1_234})
    deals.release(actor=cast.ned, house=hidden, captives=freed)
    assert "1,234" not in journal_as_read(browse) + cast.tywin.notices.first().text


def test_staff_placing_a_captive_name_no_hidden_force(cast, hidden, browse):
    cast.character("Jaime", cast.lannister, state="captive", force=cast.army(hidden, 10))
    assert "force Rock garrison → one of Stark" in journal_as_read(browse)
    assert "1st Stark army" not in journal_as_read(browse)


def test_a_declined_character_of_a_hidden_house_is_not_in_the_public_log(cast, hidden, browse):
    bran = characters.add_character(actor=cast.ned, name="Bran", player=cast.ned, house=hidden)
    characters.decline_character(character=bran, **cast.by_staff)
    seen = ["Bran" in browse(it).get("/staff/log/").text for it in (None, cast.ned)]
    assert seen == [False, True]


def test_a_guessed_id_is_answered_like_one_that_does_not_exist(cast, hidden):
    wolves, robb = cast.army(hidden, 100), cast.character("Robb", hidden)
    ash, fleet = cast.dragon("Ash", wolves), cast.fleet(hidden, 5)
    lions, tywin = cast.army(cast.lannister, 100), Api(cast.tywin)
    own, to = f"forces/{lions.pk}", {"destination": cast.tully.seat.place_id, "men": 1}
    guesses = [
        (f"{own}/transfer/", robb, lambda pk: {"characters": [pk]}),
        (f"{own}/transfer/", ash, lambda pk: {"dragons": [pk]}),
        (f"{own}/transfer/", wolves, lambda pk: {"target": pk, "men": 1}),
        (f"{own}/merge/", wolves, lambda pk: {"target": pk}),
        (f"{own}/move/", robb, lambda pk: {"characters": [pk], **to}),
        (f"{own}/move/", ash, lambda pk: {"dragons": [pk], **to}),
        (f"{own}/board/", fleet, lambda pk: {"fleet": pk}),
        ("houses/lannister/muster/", hidden.seat, lambda pk: {"castle": pk, "men": 1}),
    ]
    for path, row, body in guesses:
        real, none = (tywin.post(path, body(pk)) for pk in (row.pk, 99_999))
        assert (none.status_code, real.text) == (400, none.text.replace("99999", str(row.pk))), path


def test_a_borrowers_march_lists_none_of_the_lenders_characters(cast, hidden, browse):
    cast.character("Robb", hidden)
    lent = cast.army(hidden, 100)
    cast.march_to(lent, hidden.seat.place)
    regrouping.lend(actor=cast.ned, force=lent, member=cast.reader)
    seen = [
        "Robb" in browse(it).get(f"/forces/{lent.pk}/move/").text for it in (cast.reader, cast.ned)
    ]
    assert seen == [False, True]


def test_the_page_that_hides_a_topic_hides_it_and_then_shows_it(cast, browse):
    topic, staff = cast.battle().topic, browse(cast.staff)
    path = f"/topics/{topic.pk}/hide/"
    for button, hides in (("Hide it", True), ("Make it public", False)):
        page = staff.get(path)
        assert f">{button}</button>" in page.text
        staff.post(path, {"is_hidden": page.context["form"]["is_hidden"].value(), "reason": "So"})
        assert fresh(topic).is_hidden == hides


def test_the_api_hides_unless_told_otherwise_and_announces_only_a_change(cast):
    topic, staff = cast.battle().topic, Api(cast.staff)
    staff.do(f"topics/{topic.pk}/hide/", is_hidden=False, reason="So")
    assert not topic.events.filter(text__contains="public").exists()
    for _ in range(2):
        staff.do(f"topics/{topic.pk}/hide/", reason="So")
    assert (fresh(topic).is_hidden, topic.events.filter(text__contains="Hid").count()) == (True, 1)
    lines = StaffLogEntry.objects.count()
    secrecy.hide_ledgers(every=False, houses=[], **cast.by_staff)
    assert StaffLogEntry.objects.count() == lines


def test_hiding_a_topic_hides_its_retreat_until_it_is_public_again(cast, browse):
    battle = cast.battle()
    wolves = battle.topic.forces_on("defender")[0]
    leave(cast, battle, "retreat")
    retreat = wolves.movements.last()
    for is_hidden, status in ((True, 404), (False, 200)):
        hide_topic(topic=battle.topic, is_hidden=is_hidden, **cast.by_staff)
        assert browse().get(retreat.get_absolute_url()).status_code == status
        assert ("retreat" in browse().get(wolves.get_absolute_url()).text) != is_hidden
