"""What a member may do about single combat between characters."""

from collections.abc import Iterator
from functools import partial

from battles.access import sides_captained
from battles.models import Offer, Topic
from battles.selectors.champions import Matchup, able_answers, known_champions
from ledgers.access import plays
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option


def challenging(viewer: Viewer, topic: Topic, bar: str) -> Option:
    """For a captain. `bar` is what stops any single combat now."""
    sides = sides_captained(viewer, topic)
    option = partial(Option, "Propose single combat", "challenge-with-champion", (topic.pk,))
    if bar or any(known_champions(viewer, topic, it).exists() for it in sides):
        return option(why_not=bar)
    return option(why_not="For single combat, your side needs a character here.", says_why=True)


def sending(viewer: Viewer, offer: Offer, bar: str) -> Option:
    """For the captain who is challenged."""
    has_sent = bool(offer.champions[offer.to_side])
    if not bar and not able_answers(viewer, offer).exists():
        bar = "Your side has no character here to send."
    label = "Name another champion" if has_sent else "Accept"
    return Option(label, "send-champion", (offer.pk,), is_main=not has_sent, why_not=bar)


def consenting(viewer: Viewer, offer: Offer, bar: str) -> Iterator[Option]:
    """A player may call their character back until the duel is fought, even in a pause."""
    for champion in Matchup(offer).champions.values() if viewer.member else ():
        is_own = viewer.member is not None and plays(viewer.member, champion.character)
        args = (champion.pk,)
        if champion.is_awaited and not bar and (is_own or viewer.is_staff):
            yield Option(f"Answer for {champion}", "answer-for-champion", args, is_main=is_own)
        elif is_own and champion.on not in sides_captained(viewer, offer.topic):
            label, no = f"{champion} will not fight", {"consents": False}
            yield Option(label, "answer-for-champion", args, no, is_at_once=True)
