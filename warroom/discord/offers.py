"""The site's options for a topic or a march, with those marked that need no form in Discord."""

from collections.abc import Iterator
from dataclasses import replace

from battles.access import sides_held
from battles.models import Engagement, Offer, Topic
from battles.options.battles import BattleOptions
from battles.options.parley import offer_options
from battles.options.sieges import SiegeOptions
from battles.rules.sides import SIDES
from battles.selectors.boards import Board
from battles.selectors.sieges import Siege
from battles.selectors.waiting import open_battle
from ledgers.models import Movement
from ledgers.options.movements import MovementOptions
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, unbarred
from warroom.discord.buttons import FINAL

_OF_A_TURN = ("retreat", "surrender", "play-turn")


def topic_options(viewer: Viewer, topic: Topic) -> list[Option]:
    """Staff who play a side get the other's only if it has no captain. Their menu is left out."""
    if topic.is_over:
        return []
    battle = open_battle(topic)
    held = sides_held(viewer.member, topic)
    sides = [it for it in SIDES if not held or it in held or not topic.party(it).captain]
    options = [
        _without_a_form(it, battle)
        for it in unbarred(_of_topic(viewer, topic, battle))
        if it.data.get("side") in (None, *sides)
    ]
    if len({it.data.get("side") for it in options} - {None}) < 2:
        return options
    names: dict[object, str] = {side: topic.name_of(side) for side in SIDES}
    return [_with_its_side(it, names.get(it.data.get("side"), "")) for it in options]


def movement_options(viewer: Viewer, movement: Movement) -> list[Option]:
    may = MovementOptions(viewer, movement)
    has_its_days = movement.follows_the_roads and movement.destination is not None
    return [
        replace(it, is_at_once=has_its_days) if it.action == "accept-movement" else it
        for it in may.recall() or may.orders()
    ]


def _of_topic(viewer: Viewer, topic: Topic, battle: Engagement | None) -> Iterator[Option]:
    for offer in topic.offers.filter(state=Offer.State.OPEN):
        yield from offer_options(viewer, offer)
    if battle:
        may = BattleOptions(Board(battle, viewer))
        menu = may.staff()
        yield from (it for it in may if it not in menu)
    elif topic.is_siege:
        siege = SiegeOptions(viewer, Siege(topic))
        menu = siege.staff()
        yield from (it for it in siege if it not in menu)


def _without_a_form(option: Option, battle: Engagement | None) -> Option:
    if battle and option.action in _OF_A_TURN:
        option = replace(option, data={"turn": battle.next_turn, **option.data})
    # Their pages ask only "are you sure?", or for a phrase.
    is_whole = option.action in FINAL or "rolls_for_me" in option.data
    return replace(option, is_at_once=True) if is_whole else option


def _with_its_side(option: Option, name: str) -> Option:
    return option if name in option.label else replace(option, label=f"{option.label}: {name}")
