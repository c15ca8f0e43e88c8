import pytest
from django.db import IntegrityError, transaction

from ledgers.models import Cause, Character, Entry, Good, Stock
from ledgers.services import adjustments, castles, characters, realm
from ledgers.services.journal import Journal
from tests.audited import faults
from tests.cast import fresh, ledger, refused
from warroom.world.models import StaffLogEntry


def test_an_adjustment_is_an_entry_with_its_actor_and_reason(cast):
    garrison = cast.garrison(cast.stark)
    adjustments.adjust(actor=cast.staff, force=garrison, resource="men", change=-500, reason="Flux")
    entry = Entry.objects.last()
    assert (entry.house, entry.change, entry.balance) == (cast.stark, -500, 39_500)
    assert (entry.posting.actor_name, entry.posting.reason) == ("maester", "Flux")
    assert StaffLogEntry.objects.first().reason == "Flux"
    assert "Flux" in cast.ned.notices.first().text


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"change": -40_001}, "not_enough"),
        ({"change": 0}, "no_change"),
        ({"reason": " "}, "no_reason"),
        ({"resource": "ships"}, "wrong_force"),
        ({"resource": "dragons"}, "no_such_good"),
        ({"resource": "captives"}, "whose_captives"),
    ],
)
def test_a_bad_adjustment_changes_nothing(cast, change, code):
    entries, garrison = Entry.objects.count(), cast.garrison(cast.stark)
    with refused(code):
        adjustments.adjust(
            force=garrison, **{**cast.by_staff, "resource": "men", "change": 1, **change}
        )
    assert (Entry.objects.count(), ledger(cast.stark)["men"]) == (entries, 40_000)


def test_entries_cannot_be_edited_or_deleted(cast):
    entry = Entry.objects.first()
    for tamper in (entry.delete, Entry.objects.all().delete, Entry.objects.update):
        with pytest.raises(TypeError, match="append-only"):
            tamper()
    with pytest.raises(IntegrityError), transaction.atomic():
        entry.save()


def test_the_database_refuses_a_negative_balance_and_a_second_posting(cast):
    with pytest.raises(IntegrityError), transaction.atomic():
        Stock.objects.update(amount=-1)
    Journal(Cause.BATTLE, actor=None, source="engagement:1")
    with pytest.raises(IntegrityError), transaction.atomic():
        Journal(Cause.BATTLE, actor=None, source="engagement:1")


def test_a_balance_changed_behind_the_journals_back_is_found(cast):
    assert faults() == []
    cast.garrison(cast.stark).stocks.filter(resource="gold").update(amount=501)
    assert faults() == [
        f"Force {cast.garrison(cast.stark).pk} (Winterfell garrison), gold: "
        "the balance is 501, but the journal comes to 500."
    ]


def test_a_new_rating_is_written_in_the_journal(cast):
    realm.save_house(house=cast.stark, strength=5, **cast.by_staff)
    assert Entry.objects.last().detail == "Stark: strength 4 → 5"


@pytest.mark.postgresql
def test_names_are_unique_whatever_their_case_and_slugs_never_clash(cast):
    def add(name):
        return realm.save_house(name=name, strength=1, sea=1, **cast.by_staff).slug

    assert [add(name) for name in ("Peñaflor", "Penaflor", "New", "Ланнистер")] == [
        *("penaflor", "penaflor-2", "new-2", "house")
    ]
    with refused("name_taken", "Peñaflor"):
        add("PEÑAFLOR")


def test_a_good_that_staff_define_can_shoot_and_cannot_pose_as_men(cast):
    assert realm.save_good(name="Men", **cast.by_staff).slug == "men-2"
    realm.save_good(name="Harpoons", use=Good.Use.SCORPION, **cast.by_staff)
    garrison = cast.garrison(cast.stark)
    adjustments.adjust(force=garrison, resource="harpoons", change=2, **cast.by_staff)
    assert ledger(cast.stark)["scorpions"] == 6


def test_a_dead_dragon_leaves_the_ledger(cast):
    dragon = cast.dragon("Ash", cast.garrison(cast.stark))
    adjustments.edit_dragon(dragon=dragon, state="dead", **cast.by_staff)
    assert ledger(cast.stark)["dragons"] == []
    assert [it.change for it in Entry.objects.filter(resource="dragons")] == [1, -1]


def test_a_castle_changes_hands_with_its_stores_and_its_garrison_marches_out(cast):
    castles.edit_castle(castle=cast.stark.seat, house=cast.lannister, **cast.by_staff)
    stark, lannister = ledger(cast.stark), ledger(cast.lannister)
    assert [(it["men"], it["place"]) for it in stark["forces"]] == [(40_000, "Winterfell")]
    assert (stark["inventory"]["gold"], lannister["inventory"]["gold"]) == (0, 1_000)
    assert fresh(cast.stark).seat is None
    assert faults() == []


def test_a_members_character_waits_for_approval_and_starts_at_the_seat(cast):
    robb = characters.add_character(actor=cast.ned, name="Robb", player=cast.ned, house=cast.stark)
    assert robb.state == Character.State.PROPOSED
    characters.approve_character(actor=cast.staff, character=robb)
    assert (robb.is_free, robb.whereabouts.name) == (True, "Winterfell")


def test_there_is_one_king_and_his_death_empties_the_title(cast):
    king = cast.character("Robert", cast.stark, title="king")
    with refused("title_taken", "Robert is the King"):
        cast.character("Renly", cast.tully, title="king")
    characters.edit_character(character=king, state="dead", **cast.by_staff)
    assert (fresh(king).title, fresh(king).force) == ("", None)
    assert "The title is empty" in cast.staff.notices.first().text


def test_a_character_who_was_nowhere_joins_the_seat_of_a_new_house(cast):
    wanderer = characters.add_character(actor=cast.staff, name="Dunk", player=cast.ned)
    characters.edit_character(character=wanderer, house=cast.stark, **cast.by_staff)
    assert fresh(wanderer).force == cast.garrison(cast.stark)
