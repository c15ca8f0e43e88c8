"""Fights that holders ask for."""

from battles.models import Declaration
from tests.war_machine.deck import draws


def _declared(war):
    place, house = war.land(), war.house()
    army, target = war.new_army(house, place), war.new_army(war.house(house), place)
    war.character(army)
    return war.made(Declaration, "Attack", army, by=war.commander(army), target=target)


@draws("Attack JoinDeclaration OpenDeclaration")
def attack_with_an_ally(war):
    declaration = _declared(war)
    third = war.house(declaration.force.house, declaration.target.house)
    ally = war.new_army(third, declaration.place)
    war.do("JoinDeclaration", declaration, by=war.commander(ally), force=ally, side="defender")
    war.do("OpenDeclaration", declaration)


@draws("Besiege ChangeDeclaration")
def lay_siege(war):
    castle = war.castle()
    army = war.new_army(war.house(castle.house), castle.place)
    declaration = war.made(Declaration, "Besiege", army, by=war.commander(army))
    war.do("ChangeDeclaration", declaration, attackers=[army], is_hidden=war.chance(0.25))
