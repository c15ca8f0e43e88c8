"""Sieges, and the fights in them."""

from datetime import timedelta

from battles.rules.sides import SIDES
from tests.war_machine.deck import draws


@draws("Assault", "Assault", "attacker", spare=True)
@draws("LiftSiege", "LiftSiege", "attacker", spare=True)
@draws("YieldCastle", "YieldCastle", "defender")
def strike_or_give_up(war, action, side):
    siege = war.siege()
    war.do(action, siege, by=war.captain(siege, side))


@draws("CallArchers", "CallArchers")
@draws("Sally", "Sally")
def come_out(war, action):
    siege = war.siege()
    war.do(action, siege, by=war.captain(siege, "defender"))
    _fight_it_out(war, siege)


@draws("Relieve")
def relieve(war):
    siege = war.siege()
    relief = war.army(siege.castle.house, siege.place)
    war.do("Relieve", siege, forces=[relief], with_sally=war.chance(0.5))
    _fight_it_out(war, siege)


def _fight_it_out(war, siege):
    battle = war.confirmed(siege.engagements.last())
    war.do("PlayTurn", battle, turn=1, to_the_end=war.chance(0.5))
    war.wait(timedelta(days=1))


@draws("LooseDragons")
def raid(war):
    siege, side = war.siege(), war.dice.choice(SIDES)
    war.dragon(siege.forces_on(side)[0])
    war.do("LooseDragons", siege, by=war.captain(siege, side), side=side)


@draws("ChangeBesiegers")
def change_the_besiegers(war):
    siege = war.siege()
    more = war.army(war.house(siege.castle.house), siege.place)
    leave = siege.forces_on("attacker")[:1] * war.chance(0.5)
    war.do("ChangeBesiegers", siege, join=[more], leave=leave)


@draws("RuleOnSiege")
def pause_a_siege(war):
    siege = war.siege()
    war.do("RuleOnSiege", siege, is_paused=True, prize_to=war.house(siege.castle.house))
    war.wait(timedelta(days=1))
    war.do("RuleOnSiege", siege, is_paused=False)


@draws("AdjustForce")
def starve_a_castle(war):
    garrison = war.siege().castle.garrison
    if food := garrison.amounts.get("food"):
        war.do("AdjustForce", garrison, resource="food", change=-food)
    for _ in range(3):
        war.wait(timedelta(days=1))


@draws("TypeBlow")
def assault_with_the_forums_dice(war):
    siege = war.siege(typed_dice=True)
    war.do("Assault", siege)
    wall = ", ".join(["20"] * siege.rulings.wall_dice)
    war.do("TypeBlow", siege.engagements.last(), breach_defender=wall, breach_attacker="1, 1")
    war.do("LiftSiege", siege)
