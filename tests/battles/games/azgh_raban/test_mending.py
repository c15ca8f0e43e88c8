from battles.games.azgh_raban.models import Patron, Seat, Table
from battles.games.azgh_raban.selectors.records import brands_of, records
from battles.games.azgh_raban.services import mending, order, tournaments
from tests.audited import faults
from tests.battles.games.azgh_raban.test_elsewhere import Judge
from tests.cast import fresh, refused


def guests():
    return {it.name: (it.won, it.lost, brands_of(it)) for it in records().filter(kind="guest")}


def test_the_right_name_brings_its_brand_and_the_wrong_one_is_forgotten(tavern):
    Judge(tavern.balin).to_a_refusal()
    judge = Judge(tavern.balin, "oin", "Elfwin")
    assert judge.types("players", first="Oin", first_is_dwarf=True, second="elfwine").lines == [
        "The judicator misspoke. The players are Esteemed Oin and Esteemed Elfwine.",
        "Dwarrow's advantage: Esteemed Oin takes +5 in every round.",
        "Coward's way: Esteemed Elfwine takes -50 in every round.",
        "Share with me your tactics!",
    ]
    assert sorted(guests()) == ["Elfwine", "Oin", "Thrain"]


def test_a_finished_game_takes_its_result_and_its_brand_to_the_right_name(tavern):
    judge, ahead = Judge(tavern.balin, second="Elfwin").to_a_refusal(), Judge(tavern.balin)
    judge.types("players", second="Elfwine")
    assert guests() == {"Thrain": (1, 0, []), "Elfwine": (0, 1, ["under balin"])}
    assert (judge.table.proof_data["coward"], ahead.is_penalised) == ("Elfwine", True)
    judge.types("players", first="Elfwine", second="Thrain")
    assert guests() == {"Elfwine": (1, 0, []), "Thrain": (0, 1, ["under balin"])}
    assert faults() == []


def test_what_would_change_a_played_round_is_refused(tavern):
    def refusal(judge, **body):
        return judge.api.post(f"{judge.path}players/", body).json()["message"]

    branding = Judge(tavern.balin).to_a_refusal()
    judge = Judge(tavern.balin, second="Elfwin").to_one_nil()
    assert "Being a dwarf" in refusal(judge, first_is_dwarf=True)
    assert "Elfwine bears a brand" in refusal(judge, second="Elfwine")
    assert "different names" in refusal(judge, second="THRAIN")
    assert judge.take_back().types("players", second="Elfwine").to_one_nil().is_penalised
    assert all("was served" in refusal(it, second="Oin") for it in (judge, branding))
    assert sorted(guests()) == ["Elfwine", "Thrain"]


def test_a_name_is_mended_through_a_whole_tournament(tavern):
    judge = {"actor": tavern.balin}
    names = [(name, False) for name in ("Oin", "Gloin", "Dori", "Nori")]
    cup = tournaments.open_tournament(**judge, name="Cup", kind="round_robin", guests=names)
    tournaments.start(**judge, tournament=cup)
    for table in list(Table.objects.all()):
        order.rule_on_silence(**judge, table=table, player=0)
    table = Table.objects.first()
    wrong, other = (it.name for it in table.pair)
    third = cup.entrants.exclude(name__in=[wrong, other]).first().name
    with refused("entered_twice"):
        mending.mend_players(**judge, table=table, players=[(third, False), (other, False)])
    mending.mend_players(**judge, table=table, players=[("Bifur", True), (other, False)])
    assert [it.is_dwarf for it in Seat.objects.filter(name="Bifur").order_by("pk")] == [False, True]
    assert fresh(cup).entrants.get(name="Bifur").is_dwarf
    assert not Patron.objects.filter(name=wrong)
    assert faults() == []
