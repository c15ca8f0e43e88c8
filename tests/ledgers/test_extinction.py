from ledgers.services import adjustments, succession
from tests.cast import fresh, ledger


def extinguish_tully(cast):
    heir = {"castles_to": cast.stark, "forces_to": cast.stark}
    succession.extinguish(house=cast.tully, **heir, **cast.by_staff)


def test_an_extinct_houses_page_offers_no_new_character(cast, browse):
    assert "Add a character" in browse(cast.staff).get("/houses/tully/").text
    extinguish_tully(cast)
    assert "Add a character" not in browse(cast.staff).get("/houses/tully/").text


def test_the_heirs_journal_frees_each_captive_once(cast):
    prison = cast.garrison(cast.stark)
    edmure = cast.character("Edmure", cast.tully, state="captive", force=prison)
    adjustments.adjust(
        force=prison, resource="captives", of_house=cast.tully, change=70, **cast.by_staff
    )
    before = cast.stark.entries.last().seq
    extinguish_tully(cast)
    since = cast.stark.entries.filter(seq__gt=before)
    assert since.filter(detail__startswith="Edmure is freed").count() == 1
    assert [it.change for it in since.filter(resource="captives")] == [-70]
    assert (fresh(edmure).is_free, ledger(cast.stark)["men"]) == (True, 80_070)
