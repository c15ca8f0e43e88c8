import pytest

from ledgers.services import adjustments, characters, levies, petitions, realm, shipping, succession
from tests.audited import faults
from tests.cast import Api, fresh, ledger, refused


def muster(cast, men):
    return petitions.ask_to_muster(
        actor=cast.ned, house=fresh(cast.stark), castle=cast.stark.seat, men=men
    )


def test_men_muster_from_the_pool_and_disband_back_to_it(cast):
    with refused("no_levy"):
        muster(cast, 1)
    levies.set_levy(house=cast.stark, cap=50_000, pool=1_000, **cast.by_staff)
    with refused("past_pool", "cannot pass the pool"):
        muster(cast, 1_001)
    first, second = muster(cast, 700), muster(cast, 700)
    assert ledger(cast.stark)["men"] == 40_000
    petitions.approve_petition(actor=cast.staff, petition=first)
    with refused("past_pool"):
        petitions.approve_petition(actor=cast.staff, petition=second)
    home = petitions.ask_to_disband(actor=cast.ned, force=cast.army(cast.stark, 200), men=200)
    petitions.approve_petition(actor=cast.staff, petition=home)
    stark = ledger(cast.stark)
    assert (stark["men"], stark["levy_pool"], stark["forces"]) == (40_500, 500, [])


def test_the_pool_refills_up_to_the_cap_counting_men_held_captive(cast):
    held = {"resource": "captives", "of_house": cast.stark, "change": 100}
    adjustments.adjust(force=cast.garrison(cast.tully), **held, **cast.by_staff)
    levies.set_levy(house=cast.stark, cap=40_601, pool=0, **cast.by_staff)
    pools = []
    for _ in range(3):
        cast.end_days()
        pools.append(cast.stark.levy_pool)
    assert pools == [407, 501, 501]


def test_a_besieged_seat_neither_refills_nor_musters(cast):
    levies.set_levy(house=cast.stark, cap=50_000, pool=10, **cast.by_staff)
    cast.siege()
    cast.end_days()
    assert cast.stark.levy_pool == 10
    with refused("besieged"):
        muster(cast, 1)


def test_an_heir_succeeds_and_staff_are_told(cast):
    ned, robb = cast.character("Eddard", cast.stark), cast.character("Robb", cast.stark)
    succession.name_heir(house=cast.stark, head=ned, heir=robb, **cast.by_staff)
    characters.edit_character(character=ned, state="dead", **cast.by_staff)
    assert (fresh(cast.stark).head, fresh(cast.stark).heir) == (robb, None)
    assert cast.staff.notices.filter(text__contains="Robb succeeds Eddard").exists()


def test_a_renamed_house_keeps_its_links_and_its_old_logs(cast, browse):
    battle = cast.confirm(cast.battle())
    cast.play_out(battle)
    army = cast.army(cast.stark, 10)
    realm.save_house(house=cast.stark, name="Greystark", **cast.by_staff)
    assert Api().read("ledgers/stark/")["house"] == "Greystark"
    assert "Once called Stark" in browse().get("/houses/stark/").text
    assert fresh(army).name == "2nd Greystark army"
    assert battle.turns.first().tally_version.names["defender"] == "Stark"


@pytest.mark.parametrize("men_pass", [True, False])
def test_an_extinguished_houses_holdings_pass_as_staff_say(cast, men_pass):
    robb = cast.character("Robb", cast.stark)
    shipping.board(actor=cast.ned, army=cast.army(cast.stark, 100), fleet=cast.fleet(cast.stark, 1))
    heirs = {"castles_to": cast.tully, "forces_to": cast.lannister if men_pass else None}
    succession.extinguish(house=cast.stark, **heirs, **cast.by_staff)
    stark, lannister = ledger(cast.stark), ledger(cast.lannister)
    assert (stark["extinct"], stark["men"], stark["forces"], stark["castles"]) == (True, 0, [], [])
    assert [castle["name"] for castle in ledger(cast.tully)["castles"]] == [
        "Riverrun",
        "Winterfell",
    ]
    assert (lannister["men"], lannister["ships"]) == ((80_000, 1) if men_pass else (40_000, 0))
    assert (fresh(robb).house, fresh(robb).whereabouts.name) == (heirs["forces_to"], "Winterfell")
    assert (cast.stark.holders.count(), faults()) == (0, [])


def test_a_house_in_battle_cannot_be_extinguished(cast):
    cast.battle()
    with refused("claimed"):
        succession.extinguish(
            house=cast.stark, castles_to=cast.tully, forces_to=None, **cast.by_staff
        )
