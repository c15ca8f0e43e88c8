import json

import pytest

from battles.selectors.wars import toll_of
from battles.services import reshaping, wars
from ledgers.models import Cause, Good
from ledgers.services import realm, shipping
from ledgers.services.journal import Journal
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, leave, the_realm, void
from tests.battles.rulebook.steps import KNIGHTS, good
from tests.cast import fresh
from warroom.accounts.viewer import Viewer


def knights(*forces):
    return [fresh(it).amounts.get("knights", 0) for it in forces]


@pytest.fixture
def armies(cast):
    good(cast, shares_losses=True)
    cast.rule(bonuses=[KNIGHTS])
    lions, wolves = cast.army(cast.lannister, 10_000), cast.army(cast.stark, 8_000)
    cast.stock(lions, knights=1_005, gold=100)
    cast.stock(wolves, knights=1_100)
    return lions, wolves


def fought(cast, lions, wolves, **options):
    """Lannister wins a turn: it loses 100 men, and Stark 1,000."""
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True, **options))
    cast.win_turn(battle)
    return battle


def reinforce(cast, battle):
    forces, turn = [cast.army(cast.tully, 1_000)], fresh(battle).next_turn
    reshaping.reinforce(battle=battle, turn=turn, side="defender", forces=forces, **cast.by_staff)
    cast.confirm(fresh(battle))


def test_a_force_loses_its_share_rounded_down_and_a_void_gives_it_back(cast, armies):
    war = wars.save_war(actor=cast.staff, name="War", first_houses=[], second_houses=[])
    battle = fought(cast, *armies, war=war)
    leave(cast, battle, "retreat")
    assert knights(*armies) == [1_005 - 10, 1_100 - 137]
    assert fresh(armies[0]).amounts["gold"] == 100
    assert toll_of(Viewer(cast.staff), war).by_house[cast.stark].dead == 1_000
    assert faults() == []
    void(cast, battle.topic)
    assert knights(*armies) == [1_005, 1_100]
    assert faults() == []


def test_the_last_go_with_the_last_man(cast, armies):
    cast.rule(unit_percent=100)
    fought(cast, *armies)
    assert knights(*armies) == [1_005 - 100, 0]
    assert faults() == []


def test_each_phase_counts_them_afresh(cast, armies):
    battle = fought(cast, *armies)
    reinforce(cast, battle)
    assert fresh(battle).tally.defender.goods == {"knights": 963}
    assert faults() == []
    cast.win_turn(battle)  # Stark bears 866 of a unit of 990
    leave(cast, battle, "retreat")
    assert knights(*armies) == [995 - 9, 963 - 963 * 866 // 7_000]
    assert faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("is_settled", [False, True])
def test_a_correction_of_an_earlier_phase_reaches_the_later(cast, armies, is_settled):
    battle = fought(cast, *armies)
    reinforce(cast, battle)
    cast.win_turn(battle)
    if is_settled:
        leave(cast, battle, "retreat")
    before = the_realm()
    correct(cast, battle, commit=False, bonus=bonus("defender", 100))
    assert the_realm() == before

    correct(cast, battle, bonus=bonus("defender", 100))
    tally = fresh(battle).tally
    assert (tally.attacker.goods, tally.defender.goods) == ({"knights": 905}, {"knights": 1_087})
    assert faults() == []
    if not is_settled:
        assert knights(*armies) == [905, 1_087]
        leave(cast, battle, "retreat")
    # Stark has now won both turns. In the second it bears 80 of the fodder of 90.
    assert knights(*armies) == [905 - 90, 1_087 - 1_087 * 80 // 7_900]
    void(cast, battle.topic)
    assert knights(*armies) == [1_005, 1_100]
    assert faults() == []


def test_a_miscount_changes_the_share_and_a_harmless_correction_nothing(cast, armies):
    battle = fought(cast, *armies)
    leave(cast, battle, "retreat")
    good_now = {"shares_losses": False, "reason": "No more", "actor": cast.staff}
    realm.save_good(good=Good.objects.get(slug="knights"), **good_now)
    correct(cast, battle, homeland=1)
    assert knights(*armies) == [995, 963]
    correct(cast, battle, sizes={armies[1].pk: 4_000})
    assert knights(*armies) == [995, 1_100 - 275]
    assert faults() == []


def test_no_more_is_lost_than_is_left(cast, armies):
    battle = fought(cast, *armies)
    Journal(Cause.ADJUSTMENT, actor=None).change(armies[1], "knights", -1_090)
    leave(cast, battle, "retreat")
    correct(cast, battle, sizes={armies[0].pk: 9_000})
    assert knights(armies[1]) == [0]
    assert faults() == []


def test_cargo_goes_by_ships_and_an_army_aboard_by_its_men(cast):
    good(cast, shares_losses=True)
    army, fleet = cast.army(cast.stark, 500), cast.fleet(cast.stark, 10)
    cast.stock(army, knights=50)
    cast.stock(fleet, knights=19)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    battle = fought(cast, cast.fleet(cast.lannister, 20), fleet, kind="naval")
    leave(cast, battle, "retreat")
    assert knights(army, fleet) == [40, 19 - 3]
    assert faults() == []


def test_a_good_that_earns_no_bonus_is_in_no_tally_or_proof(cast, armies):
    good(cast, "Elephants", shares_losses=True)
    at_sea = {"name": "Bribes", "points": 1, "when": {"kind": "naval"}}
    cast.rule(bonuses=[KNIGHTS, at_sea | {"per": {"good": "gold", "count": 1}}])
    cast.stock(armies[1], knights=499)
    battle = cast.open([armies[0]], [armies[1]], typed_dice=True)
    cast.stock(armies[1], elephants=80)
    assert fresh(battle).tally_version.version == 1
    cast.win_turn(cast.confirm(battle))
    leave(cast, battle, "retreat")
    assert fresh(armies[1]).amounts["elephants"] == 70
    tally = fresh(battle).tally
    assert (tally.attacker.goods, tally.defender.goods) == ({"knights": 1_005}, {})
    assert "elephants" not in json.dumps(fresh(battle).proof_data)
