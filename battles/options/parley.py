from collections.abc import Iterator
from functools import partial

from battles.access import sides_captained
from battles.models import Offer, Topic
from battles.options import champions
from battles.selectors.champions import champions_fight
from battles.selectors.sieges import Siege
from battles.selectors.waiting import houses_to_agree, open_battle
from battles.services.engagements import require_no_duel, require_not_paused
from ledgers.access import holds, may_act_for
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not


def parley_options(viewer: Viewer, topic: Topic) -> list[Option]:
    """The offers that a captain may make. In a siege, terms are among its moves."""
    captained = sides_captained(viewer, topic)
    if topic.is_over or not captained:
        return []
    bar = _why_not_parley(topic)
    option = partial(Option, args=(topic.pk,), why_not=bar)
    options = []
    for side in () if topic.is_siege else captained:
        label = f"Offer terms for {topic.party(side)}" if len(captained) > 1 else "Offer terms"
        options.append(option(label, "offer-terms", data={"side": side}))
    bar = bar or why_not(require_not_paused, topic)
    if champions_fight():
        return [*options, champions.challenging(viewer, topic, bar)]
    return [*options, option("Propose single combat", "challenge", why_not=bar)]


def offer_options(viewer: Viewer, offer: Offer) -> list[Option]:
    if offer.is_open:
        return [*_answers(viewer, offer)]
    if viewer.is_staff and offer.duel and offer.duel.awaits_typing:
        args = offer.topic_id, offer.duel.number
        return [Option("Type in the dice", "type-duel", args, is_main=True)]
    return []


def _answers(viewer: Viewer, offer: Offer) -> Iterator[Option]:
    if viewer.member is None:
        return
    topic, side = offer.topic, offer.to_side
    captained, awaited = sides_captained(viewer, topic), houses_to_agree(offer)
    paying = [it for it in offer.promises if holds(viewer.member, offer.houses[it])]
    others = [house for house in awaited if not may_act_for(viewer, house)]
    bar = _why_not_parley(topic)
    answer = partial(Option, args=(offer.pk,), why_not=bar)
    if others != awaited:
        yield answer("Agree", "agree-to-terms", is_main=True)
    paused = why_not(require_not_paused, topic) if offer.duel_id else ""
    if offer.duel_stakes:
        yield from champions.consenting(viewer, offer, bar or paused)
    if side in captained and offer.duel_stakes:
        yield champions.sending(viewer, offer, bar or paused)
    elif side in captained:
        unagreed = f"A holder of {others[0]} must agree first." if others else ""
        yield answer("Accept", "accept-offer", is_main=True, why_not=bar or unagreed or paused)
    if side in (*captained, *paying):
        yield answer("Refuse", "refuse-offer", is_at_once=True)
    if side in captained:
        yield answer("Counter", "offer-terms", args=(topic.pk,), data={"side": side})
    if offer.on in (*captained, *paying):
        yield answer("Withdraw", "withdraw-offer", is_at_once=True, why_not="")


def _why_not_parley(topic: Topic) -> str:
    if topic.is_siege:
        return why_not(Siege(topic).why_not_now)
    battle = open_battle(topic)
    if battle is None or battle.has_rolled or battle.state.ending:
        return "The time for terms is past."
    return why_not(require_no_duel, topic)
