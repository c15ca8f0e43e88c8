"""One change to many Houses, and taking it back after the war has moved on."""

from ledgers.models.bookkeeping import HouseBatch
from tests.war_machine.deck import draws


def apply(war, action, **body):
    seen = war.do(action, allow_short=True, **body)["preview"]["seen"]
    return war.made(HouseBatch, action, allow_short=True, seen=seen, **body)


@draws("ChangeHouses")
def change_every_house(war):
    change = war.dice.choice([-20, 70])
    return apply(war, "ChangeHouses", resource=war.any(["gold", "men"]), change=change, which="all")


@draws("ChangeHousesBySheet")
def change_by_a_sheet(war):
    apply(war, "ChangeHousesBySheet", cells=f"House,Gold,Food\n{war.castle().house},+700,-3")


@draws("UndoBatch")
def undo_a_batch(war):
    standing = HouseBatch.objects.filter(posting__undone_by=None)
    war.do("UndoBatch", war.maybe(standing) or change_every_house(war))
