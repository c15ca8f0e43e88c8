"""Houses, their holders, castles and characters, and the realm that they stand in."""

from ledgers.models import Character, Dragon, House, HouseRequest
from tests.war_machine.deck import draws
from warroom.accounts.models import Member


@draws("AddHouse", spare=True)
def add_a_house(war):
    war.do("AddHouse", name=(name := war.name("Upstart")), strength=2, sea=1)
    house = House.objects.get(name=name)
    war.do("SetLevy", house, cap=20_000, pool=500)
    return house


@draws("EditHouse")
def edit_a_house(war):
    war.do("EditHouse", war.house(), name=war.name("Renamed"), strength=war.dice.randint(1, 5))


@draws("Extinguish", "with an heir")
@draws("Extinguish", None, spare=True)
def extinguish(war, with_an_heir):
    house = add_a_house(war)
    heir, army = war.house(house), war.new_army(house, war.cast.ford)
    war.captives(war.new_castle(house).garrison, heir)
    war.captive(army, heir)
    war.captives(war.army(heir), house)
    if with_an_heir:
        war.laden_fleet(house)
    war.do("Extinguish", house, castles_to=war.house(house), forces_to=with_an_heir and heir)


@draws("NameHeir")
def name_an_heir(war):
    head = war.character(war.army())
    heir = war.maybe(head.house.characters.filter(state="free").exclude(pk=head.pk))
    war.do("NameHeir", head.house, head=head, heir=heir)


def _newcomer(war):
    return Member.objects.create_user(war.name("member").replace(" ", ""))


@draws("SetHolders")
def replace_a_holder(war):
    war.do("SetHolders", war.house(), holders=[], add=_newcomer(war))


@draws("GrantHouse")
def grant_a_house(war):
    war.do("GrantHouse", war.made(HouseRequest, "AskForHouse", war.house(), by=_newcomer(war)))


@draws("HideLedgers", times=2)
def hide_ledgers(war):
    war.do("HideLedgers", every=False, houses=[war.house()] * war.chance(0.7))


@draws("AddCastle", spare=True)
def add_a_castle(war):
    war.new_castle(war.house())


@draws("EditCastle")
def give_a_castle(war):
    castle = war.castle()
    war.do("EditCastle", castle, house=war.house(castle.house), siege_level=war.dice.randint(1, 5))


@draws("SetYields")
def set_yields(war):
    war.do("SetYields", war.castle(), goods={"food": war.dice.randint(0, 99), "gold": 25})


@draws("ApproveCharacter", "ApproveCharacter")
@draws("DeclineCharacter", "DeclineCharacter")
@draws("AddCharacter", None, spare=True)
def propose_a_character(war, answer):
    new = {"name": war.name("Ser"), "house": war.house()}
    character = war.made(Character, "AddCharacter", by=war.cast.reader, **new)
    if answer:
        war.do(answer, character)


@draws("EditCharacter", times=2)
def edit_a_character(war):
    character = war.maybe(Character.objects.filter(state="free")) or war.character(war.army())
    edits = [{"state": "dead"}, {"title": "king"}, {"house": war.house()}, {"place": war.land()}]
    war.do("EditCharacter", character, **war.dice.choice(edits))


@draws("AddDragon", spare=True)
def add_a_dragon(war):
    war.dragon(war.army())


@draws("EditDragon", times=2)
def record_a_dragons_fate(war):
    dragon = war.maybe(Dragon.objects.filter(awaits_fate=True)) or war.maybe(Dragon.objects.all())
    state = war.dice.choice(["fit", "wounded", "dead"])
    war.do("EditDragon", dragon or war.dragon(war.army()), state=state)


@draws("EditRegion")
def edit_a_region(war):
    war.do("EditRegion", war.cast.north, homeland=war.dice.randint(1, 5))


@draws("EditPlace")
def edit_a_place(war):
    place = war.land(but=war.cast.ford)
    war.do("EditPlace", place, terrain=war.dice.choice(["inland", "coast"]), name=war.name("Town"))


@draws("AddGood")
def add_a_good(war):
    war.do("AddGood", name=war.name("Wine"))


@draws("EditGood")
def edit_a_good(war):
    war.do("EditGood", war.cast.rams, name=war.name("Rams"))


@draws("SetHouseRules")
def change_the_house_rules(war):
    war.do("SetHouseRules", unit_percent=war.dice.choice([15, 25]), men_per_ship=120)
