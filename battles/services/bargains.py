"""The goods, captives and hostages that go with terms."""

from battles.models import Offer, Topic
from battles.rules.sides import Side, enemy_of
from battles.services.aftermath import strongest_force
from ledgers.bundles import Bundle
from ledgers.models import Force, House
from ledgers.services.deliveries import deliver, require_deliverable, within_reach
from ledgers.services.journal import Journal
from warroom.errors import Refusal


def purse_of(topic: Topic, side: Side) -> tuple[House, list[Force]]:
    """A side pays as its leading House: from its forces here, then from what else it can reach."""
    house = strongest_force(topic, side).house
    here = [force for force in topic.forces_on(side) if force.house == house]
    elsewhere = [] if any(force.is_besieged for force in here) else within_reach(house)
    return house, here + [force for force in elsewhere if force not in here]


def require_payable(topic: Topic, side: Side, bundle: Bundle, field: str) -> None:
    try:
        require_deliverable(bundle, *purse_of(topic, side), strongest_force(topic, enemy_of(side)))
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None


def pay(journal: Journal, offer: Offer) -> None:
    """Both sides must hold what they promised before anything moves, so neither pays in kind."""
    topic, promises = offer.topic, offer.promises
    for side, bundle in promises.items():
        require_payable(topic, side, bundle, "")
    for side, bundle in promises.items():
        deliver(journal, bundle, *purse_of(topic, side), strongest_force(topic, enemy_of(side)))
