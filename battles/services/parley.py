"""The parley: posts, terms and single combat."""

from collections.abc import Mapping, Sequence

from battles.access import require_captain, require_voice, sides_held
from battles.dice.typed import TypedDice
from battles.models import Engagement, Offer, Remark, Topic
from battles.rules.sides import Ending, Result, Side
from battles.selectors.champions import champions_fight
from battles.services import bargains
from battles.services.beacon_waits import settle_when_able
from battles.services.chronicle import (
    chronicle,
    log_staff,
    record_for_side,
    record_staff,
    tell_sides,
    touch,
)
from battles.services.closing import close_topic
from battles.services.defeats import Lot
from battles.services.engagements import (
    close_offer,
    open_engagement,
    require_not_over,
    require_not_paused,
    set_phrase,
)
from battles.services.offers import make_offer, require_open, require_parley, tell_of
from battles.services.settlement import settle
from battles.services.waits import tell_what_waits
from ledgers.access import may_act_for
from ledgers.bundles import Bundle
from ledgers.models import Cause, House
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.core.errors import Refusal
from warroom.core.prose import render
from warroom.core.words import listed
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by

_WHAT_TERMS_DO: dict[str, tuple[Result, Lot]] = {
    Offer.Outcome.PEACE: ("draw", "stay"),
    Offer.Outcome.ATTACKER_RETREATS: ("defender", "retreat"),
    Offer.Outcome.DEFENDER_RETREATS: ("attacker", "retreat"),
    Offer.Outcome.ATTACKER_SURRENDERS: ("defender", "surrender"),
    Offer.Outcome.DEFENDER_SURRENDERS: ("attacker", "surrender"),
}


@write_lock()
def add_post(*, actor: Member, topic: Topic, body: str) -> Remark:
    require_voice(actor, topic)
    require_not_over(topic)
    sides = [topic.party(side).name for side in sides_held(actor, topic)]
    speaks_for = " and ".join(sides) or ("staff" if actor.is_staff else "")
    touch(topic)
    html = render(body, field="body")
    return topic.posts.create(body=body, html=html, speaks_for=speaks_for, **signed_by(actor))


@write_lock()
def remove_post(*, actor: Member, post: Remark, reason: str) -> None:
    """Its words are erased. Who wrote it, who removed it and why all stay on the record."""
    require_staff(actor)
    reread(post)
    if post.removed_by:
        raise Refusal.stale(f"{post.removed_by} has already removed that post.")
    post.body, post.html, post.removed_by = "", "", actor.username
    post.save()
    record_staff(post.topic, actor, f"Removed {post}", reason)
    news = f"{post.topic}: staff removed your post. {reason}"
    notify([post.actor], news, post.get_absolute_url(), but=actor)


@write_lock()
def offer_terms(
    *,
    actor: Member,
    topic: Topic,
    side: Side,
    outcome: str,
    text: str = "",
    gives: Bundle | None = None,
    asks: Bundle | None = None,
    castle_to: House | None = None,
) -> Offer:
    offer = make_offer(actor, topic, side, "offered terms", outcome=outcome, text=text)
    if outcome == Offer.Outcome.GOES_ON and not topic.is_siege:
        raise Refusal("not_a_siege", "In a battle, accepted terms end the topic.", field="outcome")
    houses = bargains.houses_for(actor, topic, side)
    offer.attacker_house, offer.defender_house = houses["attacker"], houses["defender"]
    halves = ((side, gives, "give_goods"), (offer.to_side, asks, "ask_goods"))
    sentences = [
        bargains.promise(offer, actor, payer, bundle, field=field)
        for payer, bundle, field in halves
        if bundle
    ]
    if castle_to and topic.castle and offer.yields_castle:
        if castle_to == topic.castle.house:
            raise Refusal("own_castle", f"{castle_to} holds the castle now.", field="castle_to")
        offer.castle_to = castle_to
        sentences.append(f"The castle passes to {castle_to}.")
    offer.promises_text = " ".join(sentences)
    offer.save()
    tell_of(offer, actor, "offered terms")
    bargains.ask_the_holders(offer, actor)
    return offer


@write_lock()
def agree_to_terms(*, actor: Member, offer: Offer) -> None:
    """A holder's word that the House will pay its part, should the captain accept."""
    bargains.require_holder_of_either(actor, offer)
    require_open(offer)
    awaited = offer.awaited_houses
    own = {side: house for side, house in awaited.items() if may_act_for(Viewer(actor), house)}
    if not own:
        raise Refusal.stale("These terms are not waiting for your word.")
    for side, house in own.items():
        bargains.give_word(offer, actor, side)
        chronicle(offer.topic, actor, f"{house} agreed to its part of {offer}")
    offer.save()
    agreed = f"{listed(own.values())} agreed to its part of {offer}."
    tell_what_waits(offer.topic, actor, agreed)


@write_lock()
def challenge(
    *,
    actor: Member,
    topic: Topic,
    side: Side,
    stakes: str,
    champion: str = "",
    text: str = "",
    phrase: str = "",
) -> Offer:
    """The duel's secret is committed now, so that whoever accepts sees it before their phrase."""
    offer = make_offer(actor, topic, side, "proposed single combat", stakes=stakes, text=text)
    if champions_fight():
        message = "By the house rules, single combat is a duel. Name a character as your champion."
        raise Refusal("needs_character", message)
    require_not_paused(topic)
    offer.duel = open_engagement(topic, Engagement.Kind.DUEL)
    _send_champion(offer, side, champion, phrase)
    tell_of(offer, actor, "proposed single combat")
    return offer


@write_lock()
def accept_offer(*, actor: Member, offer: Offer, champion: str = "", phrase: str = "") -> None:
    topic, side = offer.topic, offer.to_side
    require_captain(actor, topic, side)
    require_open(offer)
    require_parley(topic)
    if offer.duel_stakes:
        raise Refusal("needs_character", "This is a duel. Name a character as your champion.")
    close_offer(offer, Offer.State.ACCEPTED)
    record_for_side(topic, actor, side, f"accepted {offer}")
    if offer.duel is None:
        _carry_out(offer, actor)
        return
    require_not_paused(topic)
    offer.duel.stage = Engagement.Stage.FIGHTING
    _send_champion(offer, side, champion, phrase)
    if not offer.duel.typed_dice:
        settle_when_able(offer.duel, actor)


@write_lock()
def refuse_offer(*, actor: Member, offer: Offer) -> None:
    side = offer.to_side
    bargains.require_say(actor, offer, side)
    require_open(offer)
    close_offer(offer, Offer.State.REFUSED)
    record_for_side(offer.topic, actor, side, f"refused {offer}")
    tell_what_waits(offer.topic, actor, f"the enemy refused {offer}.", sides=(offer.on,))


@write_lock()
def withdraw_offer(*, actor: Member, offer: Offer) -> None:
    bargains.require_say(actor, offer, offer.on)
    require_open(offer)
    close_offer(offer, Offer.State.WITHDRAWN)
    record_for_side(offer.topic, actor, offer.on, f"withdrew {offer}")
    tell_what_waits(offer.topic, actor)


@write_lock()
def type_duel(*, actor: Member, duel: Engagement, dice: Mapping[str, Sequence[int]]) -> None:
    require_staff(actor)
    reread(duel)
    if duel.kind != Engagement.Kind.DUEL or not duel.awaits_typing:
        raise Refusal.stale("This is not a single combat that is waiting for its dice.")
    log_staff(duel.topic, actor, "Typed in the dice of the single combat")
    typed = TypedDice(dice)
    settle(duel, typed, actor)
    typed.refuse_spares()


def _carry_out(offer: Offer, actor: Member) -> None:
    topic, summary = offer.topic, f"Terms are agreed. {offer.terms}. {offer.promises_text}".strip()
    cause = Cause.SIEGE if topic.is_siege else Cause.BATTLE
    journal = Journal(cause, actor=actor, about=topic, reason=summary, source=f"offer:{offer.pk}")
    bargains.pay(journal, offer, actor)
    if offer.outcome == Offer.Outcome.GOES_ON:
        chronicle(topic, None, summary)
        tell_what_waits(topic, actor)
        tell_sides(topic, summary, but=actor)
        return
    if offer.castle_to:
        Topic.objects.filter(pk=topic.pk).update(prize_to=offer.castle_to)
    result, lot = _WHAT_TERMS_DO[offer.outcome]
    outcome = f"Terms are agreed. {offer.terms}."
    close_topic(topic, journal, Ending(result=result, how="terms"), lot, outcome)


def _send_champion(offer: Offer, side: Side, champion: str, phrase: str) -> None:
    assert offer.duel is not None
    setattr(offer, f"{side}_champion", champion or f"{offer.topic.party(side)}'s champion"[:60])
    offer.save()
    set_phrase(offer.duel, side, phrase)
