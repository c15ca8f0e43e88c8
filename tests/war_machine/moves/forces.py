"""Making, regrouping, lending and shipping forces, and the levy."""

from ledgers.models import Force, Petition
from tests.war_machine.deck import draws


@draws("AddForce", spare=True)
def add_an_army(war):
    war.new_army(war.house(), war.land())


@draws("AdjustForce", times=2)
def adjust(war):
    force, resource = war.any(Force.objects.active()), war.dice.choice(["men", "gold", "food"])
    change = war.dice.choice([-force.amounts.get(resource, 1), war.dice.randint(1, 500)])
    war.do("AdjustForce", force, resource=resource, change=change)


@draws("RelocateForce")
def relocate(war):
    war.do("RelocateForce", war.army(), place=war.land())


@draws("Transfer", times=2)
def hand_over(war):
    castle = war.castle()
    army = war.army(castle.house, castle.place)
    source, target = war.dice.choice(
        [(army, castle.garrison), (castle.garrison, army), (army, None)]
    )
    war.do("Transfer", source, by=war.commander(source), target=target, **war.part_of(source))


@draws("Merge", "army", spare=True)
@draws("Merge", "fleet")
def merge(war, kind):
    source = war.army() if kind == "army" else war.laden_fleet()
    target = getattr(war, kind)(source.house, source.place, odds=0)
    war.do("Merge", source, by=war.holder(source.house), target=target)


@draws("RenameForce")
def rename(war):
    army = war.army()
    war.do("RenameForce", army, by=war.commander(army), name=war.name("Host"))


@draws("Lend", times=3)
def lend(war):
    force = war.maybe(Force.objects.active().exclude(kind="garrison"), 0.5) or war.army()
    member = None if force.lent_to else war.dice.choice([war.cast.reader, war.cast.tywin])
    war.do("Lend", force, by=war.holder(force.house), member=member)


@draws("OfferPassage Board")
def carry_an_ally(war):
    fleet = war.fleet(place=war.cast.ford)
    army = war.new_army(war.house(fleet.house), fleet.place, 100)
    war.do("OfferPassage", fleet, by=war.commander(fleet), houses=[army.house])
    war.do("Board", army, by=war.commander(army), fleet=fleet)


@draws("GoAshore")
def land(war):
    army = war.maybe(Force.objects.filter(aboard__place=war.cast.ford, aboard__claim=None))
    army = army or war.laden_fleet().passengers.last()
    war.do("GoAshore", army, by=war.commander(army))


@draws("HoldLanding")
def hold_a_landing(war):
    war.do("HoldLanding", fleet := war.fleet(), landing_waits=not fleet.landing_waits)


@draws("SetLevy")
def set_a_levy(war):
    war.do("SetLevy", war.house(), cap=30_000, pool=war.dice.randint(300, 3_000))


@draws("AskToMuster", "ApprovePetition")
@draws("DeclinePetition", "DeclinePetition")
@draws("WithdrawPetition", "WithdrawPetition")
def muster(war, answer):
    castle = war.castle()
    by, men = war.holder(castle.house), war.dice.randint(1, 300)
    petition = war.made(Petition, "AskToMuster", castle.house, by=by, castle=castle, men=men)
    war.do(answer, petition, by=by if answer == "WithdrawPetition" else None)


@draws("AskToDisband", spare=True)
def ask_to_disband(war):
    army = war.army()
    men = war.dice.choice([1, army.men])
    return war.made(Petition, "AskToDisband", army, by=war.holder(army.house), men=men)


@draws("ApprovePetition", times=2)
def approve(war):
    petition = war.maybe(Petition.objects.filter(state="pending")) or ask_to_disband(war)
    war.do("ApprovePetition", petition)
