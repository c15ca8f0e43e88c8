"""What the reader may do in a topic."""

from collections.abc import Iterable

from django import template
from django.template import Context

from battles.models import Offer, Topic
from battles.options import parley
from battles.options.battles import BattleOptions
from battles.options.sieges import SiegeOptions
from battles.selectors.boards import Board
from battles.selectors.champions import Matchup
from battles.selectors.sieges import Siege
from battles.selectors.waiting import houses_to_agree
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option

register = template.Library()
register.filter(houses_to_agree)


@register.filter
def matchup(offer: Offer) -> Matchup:
    return Matchup(offer)


@register.simple_tag
def battle_options(board: Board) -> BattleOptions:
    return BattleOptions(board)


@register.simple_tag(takes_context=True)
def siege_options(context: Context, siege: Siege) -> SiegeOptions:
    return SiegeOptions(Viewer.of(context["request"]), siege)


@register.simple_tag(takes_context=True)
def staff_tools(context: Context, options: Iterable[Option] = ()) -> list[Option]:
    """These, and what staff can do from any page of a topic."""
    topic = context["topic"]
    if not Viewer.of(context["request"]).is_staff:
        return []
    label = "Make it public" if topic.is_hidden else "Hide this topic"
    return [*options, Option(label, "hide-topic", (topic.pk,))]


@register.simple_tag(takes_context=True)
def parley_options(context: Context, topic: Topic) -> list[Option]:
    return parley.parley_options(Viewer.of(context["request"]), topic)


@register.simple_tag(takes_context=True)
def offer_options(context: Context, offer: Offer) -> list[Option]:
    return parley.offer_options(Viewer.of(context["request"]), offer)
