"""What terms and challenges share. These are steps of services that hold the lock."""

from battles.access import require_captain
from battles.models import Offer, Topic
from battles.rules.sides import Side
from battles.services.chronicle import record_for_side
from battles.services.engagements import close_offer, require_no_duel, require_not_over
from battles.services.waits import tell_what_waits
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.prose import render
from warroom.world.lock import reread
from warroom.world.models import signed_by


def make_offer(
    actor: Member, topic: Topic, side: Side, did: str, *, text: str, **fields: str
) -> Offer:
    """Only one offer is open at a time. A new one counters the enemy's, or replaces one's own."""
    require_captain(actor, topic, side)
    require_parley(topic)
    for earlier in topic.offers.filter(state=Offer.State.OPEN):
        is_own = earlier.side == side
        close_offer(earlier, Offer.State.WITHDRAWN if is_own else Offer.State.COUNTERED)
    record_for_side(topic, actor, side, did)
    html = render(text, field="text")
    return topic.offers.create(side=side, text=text, html=html, **fields, **signed_by(actor))


def tell_of(offer: Offer, actor: Member, did: str) -> None:
    news = f"{offer.topic.party(offer.on)} {did}."
    tell_what_waits(offer.topic, actor, news, sides=(offer.to_side,))


def require_open(offer: Offer) -> None:
    reread(offer)
    if not offer.is_open:
        raise Refusal.stale(f"That offer is no longer open: it was {offer.state}.")


def require_parley(topic: Topic) -> None:
    require_not_over(topic)
    require_no_duel(topic)
    topic.nature.require_parley(topic)
