"""Single combat as a duel between characters.

The challenge stays open until both champions are named and their players have consented. So a
player who is slow to answer holds up no battle, and the first die lapses it like any offer.
"""

from battles.access import require_captain, require_player_of
from battles.models import Champion, Engagement, Offer, Topic
from battles.rules.bouts.records import STAKES_NAMES, Stakes
from battles.rules.sides import SIDES, Side, enemy_of
from battles.selectors.champions import champions_fight, why_cannot_fight
from battles.services.beacon_waits import settle_when_able
from battles.services.chronicle import chronicle, log_staff, record_for_side
from battles.services.engagements import (
    close_offer,
    open_engagement,
    require_not_paused,
    set_phrase,
)
from battles.services.offers import make_offer, require_open, require_parley, tell_of
from battles.services.waits import tell_what_waits
from ledgers.access import plays
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import World


@write_lock()
def challenge_with_champion(
    *,
    actor: Member,
    topic: Topic,
    side: Side,
    character: Character,
    stakes: str,
    duel_stakes: Stakes,
    text: str = "",
    phrase: str = "",
) -> Offer:
    """`stakes` is what it settles for the sides, and `duel_stakes` what the champions risk."""
    did = "proposed single combat"
    offer = make_offer(actor, topic, side, did, text=text, stakes=stakes, duel_stakes=duel_stakes)
    if not champions_fight():
        message = "By the house rules, single combat is one roll between unnamed champions."
        raise Refusal("one_roll", message)
    if duel_stakes not in STAKES_NAMES:
        raise Refusal("invalid", "Say what the champions risk.", field="duel_stakes")
    require_not_paused(topic)
    offer.duel_settings = World.load().contest_rulings.model_dump(mode="json")
    # A duel takes dozens of dice, in an order that the dice decide.
    offer.duel = open_engagement(topic, Engagement.Kind.CHAMPIONS, may_be_typed=False)
    _name(actor, offer, side, character, phrase)
    tell_of(offer, actor, did)
    return offer


@write_lock()
def send_champion(*, actor: Member, offer: Offer, character: Character, phrase: str = "") -> None:
    """Takes the challenge up. While a player is awaited, it may be done again with another."""
    topic, side = offer.topic, offer.to_side
    require_captain(actor, topic, side)
    require_open(offer)
    if not offer.duel_stakes:
        raise Refusal("one_roll", f"No character is needed to accept {offer}.")
    _require_time_to_fight(topic)
    if offer.named.filter(character=character, has_refused=True).exists():
        message = f"{character} has refused this fight."
        raise Refusal("may_not_fight", message, field="character")
    if earlier := offer.named.filter(side=side, has_left=False).first():
        if earlier.character == character:
            raise Refusal.stale(f"{character} is already named.")
        _stand_down(earlier, offer)
    _name(actor, offer, side, character, phrase)
    record_for_side(topic, actor, side, f"took up {offer}, and named {character}")
    if not _fight_if_ready(offer, actor):
        news = f"{topic.party(side)} named {character} as its champion."
        tell_what_waits(topic, actor, news, sides=(offer.on,))


@write_lock()
def answer_for_champion(
    *, actor: Member, champion: Champion, consents: bool, against: int | None = None
) -> None:
    """`against` is the id of the other champion as the member saw it, or 0 if there was none."""
    reread(champion)
    require_player_of(actor, champion.character)
    offer, topic, character = champion.offer, champion.topic, champion.character
    require_open(offer)
    if champion.has_left:
        raise Refusal.stale(f"{champion} is no longer the champion.")
    if consents:
        _require_time_to_fight(topic)
        _require_unchanged(champion, against)
    summary = f"{champion} will {'fight' if consents else 'not fight'} the single combat"
    chronicle(topic, actor, summary)
    if not plays(actor, character):
        log_staff(topic, actor, f"Answered for the player: {summary}")
        notify([character.player], f"{actor} answered: {summary}.", offer.get_absolute_url())
    if consents:
        champion.consented_by = actor.username
        champion.save()
        if not _fight_if_ready(offer, actor):
            tell_what_waits(topic, actor)
    else:
        champion.has_refused = True
        _stand_down(champion, offer)
        tell_what_waits(topic, actor, f"{summary}.")


def stand_down_the_unfit(actor: Member | None) -> None:
    """A champion who has died, been taken or left is waited for no longer."""
    for offer in Offer.objects.filter(state=Offer.State.OPEN).exclude(duel_stakes=""):
        for champion in offer.named.filter(has_left=False):
            fault = why_cannot_fight(champion.character, offer.topic, champion.on)
            if fault and offer.is_open:
                news = f"{champion} can no longer fight the single combat"
                chronicle(offer.topic, None, news)
                _stand_down(champion, offer)
                tell_what_waits(offer.topic, actor, f"{news}.")


def _name(actor: Member, offer: Offer, side: Side, character: Character, phrase: str) -> None:
    """A captain who names their own character consents by doing so."""
    assert offer.duel is not None
    reread(character)
    if fault := why_cannot_fight(character, offer.topic, side):
        raise Refusal("may_not_fight", f"{character} {fault}.", field="character")
    setattr(offer, f"{side}_champion", character.name)
    offer.save()
    set_phrase(offer.duel, side, phrase)
    consented_by = actor.username if plays(actor, character) else ""
    champion = offer.named.create(side=side, character=character, consented_by=consented_by)
    if not champion.is_awaited:
        news = f"{offer.topic}: {character} is named as champion of {offer.topic.party(side)}."
        notify([character.player], news, offer.get_absolute_url(), but=actor)


def _stand_down(champion: Champion, offer: Offer) -> None:
    """The challenge falls with the champion who made it. The other side may send another."""
    champion.has_left = True
    champion.save()
    if champion.side == offer.side:
        close_offer(offer, Offer.State.WITHDRAWN if champion.has_refused else Offer.State.LAPSED)
        return
    setattr(offer, f"{champion.side}_champion", "")
    offer.save()
    # Or a side could show a weak champion, get the other's consent, and then send a strong one.
    offer.named.filter(side=offer.side).update(consented_by="")


def _require_time_to_fight(topic: Topic) -> None:
    require_parley(topic)
    require_not_paused(topic)


def _require_unchanged(champion: Champion, against: int | None) -> None:
    if not champion.is_awaited:
        raise Refusal.stale(f"The single combat is not waiting for {champion}.")
    other = champion.offer.named.filter(side=enemy_of(champion.on), has_left=False).first()
    if against not in (None, other.pk if other else 0):
        raise Refusal.stale(f"{champion}'s opponent has changed since you looked. Look again.")


def _fight_if_ready(offer: Offer, actor: Member) -> bool:
    champions = list(offer.named.filter(has_left=False))
    if len(champions) < len(SIDES) or any(it.is_awaited for it in champions):
        return False
    for it in champions:
        if why_cannot_fight(it.character, offer.topic, it.on):
            raise Refusal("may_not_fight", f"{it} can no longer fight the single combat.")
    assert offer.duel is not None
    close_offer(offer, Offer.State.ACCEPTED)
    offer.duel.stage = Engagement.Stage.FIGHTING
    offer.duel.save()
    settle_when_able(offer.duel, actor)
    return True
