"""What the reader can do about an offer."""

from django import template
from django.template import Context

from battles.access import sides_captained
from battles.models import Offer
from battles.selectors.waiting import houses_to_agree
from ledgers.access import holds, may_act_for
from warroom.accounts.viewer import Viewer

register = template.Library()


@register.simple_tag(takes_context=True)
def answers_to(context: Context, offer: Offer) -> dict[str, object]:
    if not offer.is_open:
        return {}
    viewer, awaited = Viewer.of(context["request"]), houses_to_agree(offer)
    captained = sides_captained(viewer, offer.topic)
    paying = [side for side in offer.promises if holds(viewer.member, offer.houses[side])]
    can_give_word = [may_act_for(viewer, house) for house in awaited]
    return {
        "awaited": awaited,
        "agree": any(can_give_word),
        "accept": offer.to_side in captained and all(can_give_word),
        "refuse": offer.to_side in (*captained, *paying),
        "withdraw": offer.on in (*captained, *paying),
    }
