"""The goods, captives and hostages that go with terms."""

from battles.models import Offer, Topic
from battles.rules.sides import Side, enemy_of
from battles.services.aftermath import strongest_force
from ledgers.bundles import Bundle
from ledgers.models import Force, House
from ledgers.services.deliveries import Purse, deliver, disband_the_emptied, require_deliverable
from ledgers.services.forces import new_force
from ledgers.services.journal import Journal
from warroom.accounts.models import Member


def purse_of(topic: Topic, side: Side) -> Purse:
    """A side pays as its leading House: from its forces here, then from what else it can reach."""
    strongest = strongest_force(topic, side)
    house = strongest.house
    here = [strongest, *(force for force in topic.forces_on(side) if force.house == house)]
    elsewhere = [] if strongest.is_besieged else Purse.of(house).forces
    return Purse(house, list(dict.fromkeys([*here, *elsewhere])))


def require_payable(
    topic: Topic, side: Side, bundle: Bundle, actor: Member, *, accepting: bool, field: str = ""
) -> None:
    giver, receiver = purse_of(topic, side), purse_of(topic, enemy_of(side))
    require_deliverable(bundle, giver, receiver, actor, accepting=accepting, field=field)


def pay(journal: Journal, offer: Offer, actor: Member) -> None:
    """Both must hold what they promised before anything moves, so neither pays with the other's."""
    topic, promises = offer.topic, offer.promises
    for side, bundle in promises.items():
        require_payable(topic, side, bundle, actor, accepting=True)
    for side, bundle in promises.items():
        receiver = purse_of(topic, enemy_of(side))
        if side == "attacker" and offer.yields_castle:
            receiver = _outside_the_castle(topic, receiver.house)
        deliver(journal, bundle, purse_of(topic, side), receiver)
        disband_the_emptied(receiver.house)


def _outside_the_castle(topic: Topic, house: House) -> Purse:
    """What is paid for a castle must not pass back to the payer with its stores."""
    elsewhere = [force for force in Purse.of(house).forces if force.claim != topic.claim]
    return Purse(house, elsewhere or [new_force(house, Force.Kind.ARMY, topic.place)])
