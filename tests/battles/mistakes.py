"""Steps that the tests of corrections and voids share."""

from battles.dice.source import TAILS
from battles.rules.corrections import Correction
from battles.rules.tally import Modifier
from battles.selectors.waiting import open_battle
from battles.services import assaults, corrections, turns, voiding
from battles.services.lineups import Lineup
from ledgers.models import Castle, Character, Dragon, Entry, Force, House, Movement, Stock
from ledgers.parts import Part
from ledgers.services import regrouping, shipping
from tests.cast import HIGH, LOW, fresh


def correct(cast, battle, commit=True, **mending):
    seen = {"revision": fresh(battle).revision, "turn": fresh(battle).next_turn}
    return corrections.correct(
        battle=battle, mending=Correction(**mending), commit=commit, **seen, **cast.by_staff
    )


def void(cast, topic):
    voiding.void_topic(topic=topic, **cast.by_staff)


def bonus(side, amount):
    return side, Modifier(name="Forgotten", amount=amount)


def leave(cast, battle, how, side="defender"):
    turns.leave_field(
        actor=cast.staff, battle=battle, side=side, turn=fresh(battle).next_turn, how=how
    )


def hand(cast, source, target, **part):
    return regrouping.transfer(actor=cast.staff, source=source, target=target, part=Part(**part))


def the_realm():
    """All that a correction or a void could change."""
    models = (Force, Stock, Castle, Character, Dragon, House, Movement)
    return {it.__name__: list(it.objects.values()) for it in models} | {
        "entries": Entry.objects.count()
    }


def storm_and_take(cast, **siege):
    topic = cast.siege(**{"garrison": 900} | siege, typed_dice=True)
    blow = assaults.assault(actor=cast.tywin, topic=topic)
    assaults.type_blow(
        actor=cast.staff, blow=blow, dice={"breach_defender": LOW, "breach_attacker": [20, 20]}
    )
    battle = cast.confirm(open_battle(topic))
    cast.win_turn(battle)
    assert fresh(topic.castle).house == cast.lannister
    return battle


def bloody_retreat(cast):
    """Ash is shot down, Stark retreats after one turn, and Robb dies by the coin."""
    robb = cast.character("Robb", cast.stark)
    lions = cast.army(cast.lannister, 9_000)
    wolves = cast.army(cast.stark, 9_000, characters=[robb], goods={"scorpions": 1})
    cast.dragon("Ash", lions)
    battle = cast.confirm(cast.open([lions], Lineup([wolves], [robb]), typed_dice=True))
    cast.win_turn(battle, scorpion_defender=HIGH)
    leave(cast, battle, "retreat")
    cast.flip(battle, Robb=[TAILS, TAILS])
    return battle, lions, wolves


def at_sea(cast, ships=2, with_dragon=False):
    """Stark's fleet, with Arya's army aboard, meets a larger one on the open sea."""
    deep = cast.place("The Bite", terrain="sea")
    army = cast.army(cast.stark, 200, characters=[cast.character("Arya", cast.stark)])
    if with_dragon:
        cast.dragon("Ash", army, "infant")
    fleet = cast.fleet(cast.stark, ships)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    cast.march_to(fleet, deep)
    enemy = cast.fleet(cast.lannister, 20, deep)
    battle = cast.open([enemy], [fleet], place=deep, kind="naval", typed_dice=True)
    return cast.confirm(battle), fleet, army
