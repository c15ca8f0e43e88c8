from battles.rules.bonuses import bonuses_for
from battles.services import turns
from ledgers.models import Movement
from ledgers.services import shipping
from tests.audited import faults
from tests.battles.rules.notation import LOSE, WIN, dragons, fight
from tests.cast import fresh, ledger, refused


def laden(cast, house, ships, *armies):
    fleet = cast.fleet(house, ships)
    for army in armies:
        shipping.board(actor=cast.staff, army=army, fleet=fleet)
    return fleet


def sea_battle(cast, *defenders):
    attackers = [cast.fleet(cast.lannister, 50)]
    return cast.confirm(cast.open(attackers, list(defenders), kind="naval", typed_dice=True))


def leave(cast, battle, how):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.staff, battle=battle, side="defender", turn=turn, how=how)


def test_the_rules_at_sea():
    result = fight(
        {
            "forces": [{"house": "A", "ships": 21, "sea": 5}],
            "dragons": dragons(A="large", B="teenage"),
        },
        {"forces": [{"house": "D", "ships": 10, "men": 333, "sea": 1}], "royal": True},
        WIN + LOSE,
        kind="naval",
    )
    assert (result["unit"], result["fodder"]) == (3, 0)
    assert result["turns"][0]["scores"] == {"attacker": 65, "defender": 4}
    assert result["ships"]["defender"] == {"D": 10 - 3 - 6}
    assert result["survivors"]["defender"] == {"D": 333 - 99 - 200}


def test_the_drowned_come_off_their_own_houses_ledgers(cast):
    fleet = laden(cast, cast.stark, 20, cast.army(cast.stark, 400), cast.army(cast.tully, 1_200))
    battle = sea_battle(cast, fleet)
    assert [it.name for it in bonuses_for(battle.tally, battle.state, "defender")] == ["Sea"]
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    stark, tully = ledger(cast.stark), ledger(cast.tully)
    assert (stark["ships"], stark["men"], tully["men"]) == (15, 39_900, 39_700)
    assert Movement.objects.get(is_retreat=True).men == 1_200
    assert [force["place"] for force in tully["forces"]] == [None]


def test_a_fleet_left_with_too_few_ships_joins_its_houses_other(cast):
    full, empty = laden(cast, cast.stark, 1, cast.army(cast.stark, 100)), cast.fleet(cast.stark, 5)
    battle = sea_battle(cast, full, empty)
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    assert (fresh(full).is_disbanded, empty.ships, empty.men_aboard) == (True, 1, 17)


def test_cargo_sinks_with_the_last_ship_and_a_character_reaches_the_shore(cast):
    robb = cast.character("Robb", cast.stark)
    army = cast.army(cast.stark, 200, goods={"gold": 100}, characters=[robb])
    cast.win_turn(sea_battle(cast, laden(cast, cast.stark, 2, army)))
    stark = ledger(cast.stark)
    assert (stark["men"], stark["ships"], stark["inventory"]["gold"]) == (39_800, 0, 400)
    assert (fresh(robb).whereabouts, fresh(robb).force.aboard) == (cast.ford, None)
    assert faults() == []


def test_a_fleet_that_surrenders_is_taken_with_everyone_aboard(cast):
    leave(
        cast,
        sea_battle(cast, laden(cast, cast.stark, 2, cast.army(cast.tully, 150, goods={"gold": 7}))),
        "surrender",
    )
    lannister = ledger(cast.lannister)
    assert (lannister["ships"], lannister["captives"]) == (52, {"tully": 150})
    assert lannister["inventory"]["gold"] == 507
    assert ledger(cast.stark)["forces"] == ledger(cast.tully)["forces"] == []


def test_only_fleets_fight_at_sea_and_passengers_never_on_land(cast):
    passengers = cast.army(cast.stark, 10)
    fleet, lions = laden(cast, cast.stark, 1, passengers), cast.army(cast.lannister, 10)
    with refused("may_not_fight", "is not a fleet"):
        cast.open([lions], [fleet], kind="naval")
    with refused("may_not_fight", "is aboard"):
        cast.open([lions], [passengers])
