"""Engagements that have no turns are rolled as they are called, or as soon as the beacon allows."""

from battles.models import Beacon, Engagement, Offer
from battles.selectors.champions import why_cannot_fight
from battles.services.beacons import WAITERS, Waiter
from battles.services.chronicle import chronicle, touch
from battles.services.engagements import await_beacon, close_offer
from battles.services.settlement import settle
from battles.services.waits import tell_what_waits
from warroom.accounts.models import Member


def settle_when_able(engagement: Engagement, actor: Member) -> None:
    if engagement.beacon:
        await_beacon(engagement, actor)
        tell_what_waits(engagement.topic, actor)
    else:
        settle(engagement, engagement.dice, actor)


def _go_on(engagement: Engagement, beacon: Beacon) -> None:
    topic = engagement.topic
    touch(topic)
    if beacon.skipped_because:
        chronicle(topic, None, beacon.in_words)
    if engagement.nature.has_turns:
        is_ready = engagement.stage == Engagement.Stage.FIGHTING
        tell_what_waits(topic, None, "the dice can roll." * is_ready)
    elif engagement.kind == Engagement.Kind.CHAMPIONS and (gone := _unfit(engagement.challenge)):
        close_offer(engagement.challenge, Offer.State.LAPSED)
        chronicle(topic, None, news := f"{gone} can no longer fight the single combat")
        tell_what_waits(topic, None, f"{news}.")
    else:
        settle(engagement, engagement.dice, beacon.mover)
        tell_what_waits(topic, None)


def _unfit(offer: Offer) -> str:
    named = offer.named.filter(has_left=False)
    return next((str(it) for it in named if why_cannot_fight(it.character, offer.topic, it.on)), "")


WAITERS["engagement"] = Waiter(
    waiting=lambda: Engagement.objects.filter(stage__in=Engagement.OPEN),
    go_on=_go_on,
    redraw=lambda engagement: touch(engagement.topic),
)
