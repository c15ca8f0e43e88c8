import pytest

from battles.models import Dispute
from battles.rules.bonuses import bonuses_for
from battles.selectors.waiting import next_steps, unconfirmed_sides
from battles.services import lineups, tallies, turns
from battles.services.lineups import Lineup
from ledgers.services import adjustments, holders, realm
from tests.cast import fresh, refused


def test_the_tally_is_read_from_the_ledgers(cast):
    hand = cast.character("Tywin", cast.lannister, title="hand")
    lions = cast.army(cast.lannister, 11_000, characters=[hand], goods={"scorpions": 2})
    cast.dragon("Ash", lions)
    adjustments.edit_dragon(dragon=cast.dragon("Lame", lions), state="wounded", **cast.by_staff)
    northmen = [
        cast.army(cast.tully, 4_000),
        cast.army(cast.stark, 3_000),
        cast.army(cast.stark, 3_000),
    ]
    battle = cast.open(Lineup([lions], [hand], royal=True), northmen)
    tally = battle.tally

    def bonuses(side):
        return {it.name: it.amount for it in bonuses_for(tally, battle.state, side)}

    assert bonuses("attacker") == {"Troop": 6, "Commander": 3, "Strength": 3, "Royal": 2}
    assert bonuses("defender") == {"Troop": 6, "Strength": 4, "Homeland": 4}
    assert [(it.house, it.men) for it in tally.defender.forces] == [
        ("Tully", 4_000),
        ("Stark", 6_000),
    ]
    assert ([it.name for it in tally.attacker.dragons], tally.attacker.scorpions) == (["Ash"], 2)


def test_no_die_is_rolled_until_both_confirm_and_commanders_consent(cast):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [robb]))
    tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)
    tallies.confirm_tally(actor=cast.staff, battle=battle, side="defender", version=1)
    with refused("not_confirmed"):
        cast.play_out(battle)
    with refused("forbidden"):
        tallies.answer_for_commander(actor=cast.tywin, command=battle.commands.get(), consents=True)
    tallies.answer_for_commander(actor=cast.ned, command=battle.commands.get(), consents=True)
    assert fresh(battle.topic).state == "fighting"


def test_a_commander_who_declines_leaves_the_tally(cast):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [robb]))
    tallies.answer_for_commander(actor=cast.ned, command=battle.commands.get(), consents=False)
    assert (battle.tally_version.version, battle.tally.defender.commanders) == (2, ())


@pytest.mark.parametrize("change", ["modifier", "men", "rating", "dragon", "dice"])
def test_any_change_of_the_tally_cancels_the_confirmations(cast, change):
    battle = cast.confirm(cast.battle())
    lions, wolves = (battle.topic.forces_on(side) for side in ("attacker", "defender"))
    if change == "modifier":
        tallies.add_modifier(
            battle=battle, side="attacker", name="Ambush", amount=3, **cast.by_staff
        )
    elif change == "men":
        adjustments.adjust(force=lions[0], resource="men", change=1, **cast.by_staff)
    elif change == "rating":
        realm.save_region(region=cast.north, homeland=1, **cast.by_staff)
    elif change == "dragon":
        cast.dragon("Ash", wolves[0])
    else:
        sides = {"attacker": Lineup(lions), "defender": Lineup(wolves)}
        lineups.change_lineup(
            battle=battle, version=1, lineups=sides, typed_dice=True, **cast.by_staff
        )
    assert unconfirmed_sides(battle) == ["attacker", "defender"]
    assert fresh(battle.topic).state == "tally"
    with refused("stale", "changed since you saw it"):
        tallies.confirm_tally(actor=cast.ned, battle=battle, side="defender", version=1)


def test_an_unrelated_edit_or_new_house_rules_leave_the_tally_alone(cast):
    battle = cast.confirm(cast.battle())
    cast.rule(unit_percent=50)
    realm.save_house(house=cast.tully, strength=5, **cast.by_staff)
    assert (battle.tally_version.version, fresh(battle).stage) == (1, "fighting")
    cast.play_out(battle)
    assert battle.turns.first().record.unit == 1_000


def test_the_first_die_fixes_the_tally(cast):
    battle = cast.confirm(cast.battle())
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    realm.save_house(house=cast.stark, name="Greystark", strength=1, **cast.by_staff)
    assert battle.tally.defender.forces[0].house == "Stark"
    with refused("fighting"):
        wolves = battle.topic.forces_on("defender")[0]
        adjustments.adjust(force=wolves, resource="men", change=1, **cast.by_staff)
    with refused("stale"):
        tallies.add_modifier(battle=battle, side="attacker", name="Late", amount=3, **cast.by_staff)


def test_an_allys_dispute_stands_until_staff_answer_it(cast):
    holders.set_holders(house=cast.tully, holders=[cast.reader], **cast.by_staff)
    north = [cast.army(cast.stark, 900), cast.army(cast.tully, 100)]
    battle = cast.confirm(cast.open([cast.army(cast.lannister, 900)], north))
    defender = {"battle": battle, "side": "defender", "version": 1}
    with refused("forbidden"):
        tallies.dispute_tally(actor=cast.tywin, note="Too many", **defender)
    tallies.dispute_tally(actor=cast.reader, note="I sent 200", **defender)
    assert [(it.who, it.what) for it in next_steps(battle.topic)] == [
        (None, "answer reader's dispute of the tally")
    ]
    with refused("disputed"):
        tallies.confirm_tally(actor=cast.ned, **defender)
    tallies.answer_dispute(dispute=Dispute.objects.get(), **cast.by_staff)
    with refused("forbidden", "Only the captain"):
        tallies.confirm_tally(actor=cast.reader, **defender)
    tallies.confirm_tally(actor=cast.ned, **defender)
    assert battle.stage == "fighting"
