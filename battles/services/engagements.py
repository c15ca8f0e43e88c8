"""Opening engagements, and the checks that every move in one shares."""

from collections.abc import Sequence

from battles.dice.derived import awaiting_beacon, new_secret
from battles.models import Engagement, Offer, Topic
from battles.rules.sides import Side
from battles.selectors.pace import Pace
from battles.services.beacons import give_up_if_to_come, name_round, new_beacon
from battles.services.chronicle import chronicle
from ledgers.models import Force
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread


def open_engagement(
    topic: Topic,
    kind: str,
    forces: Sequence[Force] = (),
    *,
    occasion: str = "",
    may_be_typed: bool = True,
) -> Engagement:
    """It takes the secret that the topic had committed to, and the sides' last phrases."""
    reread(topic)
    secret, commitment = take_next_secret(topic)
    rules, is_typed = topic.rules, topic.typed_dice and may_be_typed
    engagement = topic.engagements.create(
        number=topic.engagements.count() + 1,
        kind=kind,
        occasion=occasion,
        settings=topic.settings,
        rules_system=rules.name,
        rules_version=rules.version,
        typed_dice=is_typed,
        beacon=None if is_typed else new_beacon(),
        secret=secret,
        commitment=commitment,
        attacker_phrase=topic.party("attacker").phrase,
        defender_phrase=topic.party("defender").phrase,
    )
    engagement.forces.set(forces)
    return engagement


def take_next_secret(topic: Topic) -> tuple[str, str]:
    """With its commitment. The topic commits to another in its place."""
    taken = topic.next_secret, topic.next_commitment
    topic.next_secret = new_secret()
    topic.save(update_fields=["next_secret"])
    return taken


def await_beacon(engagement: Engagement, actor: Member | None) -> None:
    """Names a round in public, if it uses the beacon and has none."""
    if (beacon := engagement.beacon) and beacon.round is None:
        topic, url = engagement.topic, engagement.get_absolute_url()
        name_round(beacon, "engagement", actor, f"{topic}: {engagement.name.lower()}", url, topic)
        chronicle(topic, None, beacon.in_words.removesuffix("."))


def stop_awaiting_beacon(battle: Engagement) -> None:
    """Its tally is open again."""
    if (beacon := battle.beacon) and (number := beacon.round) and give_up_if_to_come(beacon):
        news = f"Round {number} of the beacon is given up: the tally reopened before it was due"
        chronicle(battle.topic, None, news)


def set_phrase(engagement: Engagement, side: Side, phrase: str) -> None:
    setattr(engagement, f"{side}_phrase", phrase)
    engagement.save()
    engagement.topic.parties.filter(side=side).update(phrase=phrase)


def close_offer(offer: Offer, state: Offer.State) -> None:
    offer.state = state
    offer.save()
    if offer.duel and state != Offer.State.ACCEPTED:
        offer.duel.stage = Engagement.Stage.DROPPED
        offer.duel.save()


def lapse_offers(topic: Topic) -> None:
    for offer in topic.offers.filter(state=Offer.State.OPEN):
        close_offer(offer, Offer.State.LAPSED)


def require_not_over(topic: Topic) -> None:
    reread(topic)
    if topic.is_over:
        raise Refusal.stale(f"{topic} is over.")


def require_open_battle(battle: Engagement) -> None:
    reread(battle)
    if not battle.nature.has_turns:
        raise Refusal("not_a_battle", "This engagement is not fought in turns.")
    if not battle.is_open or battle.state.ending:
        raise Refusal.stale("The battle is over.")


def require_before_first_die(battle: Engagement, version: int | None = None) -> None:
    """`version` is the tally that the member saw."""
    require_open_battle(battle)
    if battle.tally_is_fixed:
        raise Refusal.stale("The first die has been rolled, so the tally is fixed.")
    if version is not None and version != battle.tally_version.version:
        raise Refusal.stale("The tally has changed since you saw it. Check it again.")


def require_turn(battle: Engagement, turn: int) -> None:
    """`turn` is the one that the member saw as next."""
    require_open_battle(battle)
    if turn != battle.next_turn:
        raise Refusal.stale(
            f"That was for turn {turn}, but the battle is at turn {battle.next_turn}. "
            "Nothing was done twice."
        )


def require_between_turns(battle: Engagement, turn: int) -> None:
    require_turn(battle, turn)
    if battle.opening_roll:
        message = f"The first die of turn {turn} is rolled. This must wait until the turn ends."
        raise Refusal("mid_turn", message, status=409)


def turn_to_order(battle: Engagement, side: Side, seen: int) -> int:
    """Turns that the site rolled for a side while its form was open do not spoil the order."""
    require_open_battle(battle)
    turn = max(seen, battle.next_turn) if Pace(battle).site_rolls_for(side) else seen
    require_between_turns(battle, turn)
    return turn


def require_no_duel(topic: Topic) -> None:
    agreed = topic.engagements.filter(kind__in=Engagement.COMBATS, stage=Engagement.Stage.FIGHTING)
    if duel := agreed.first():
        if duel.beacon:
            raise awaiting_beacon()
        raise Refusal("duel_first", "The single combat that was agreed must be fought first.")


def require_not_paused(topic: Topic) -> None:
    if topic.own_blockade.filter(is_paused=True).exists():
        raise Refusal("paused", "Staff have paused this siege.", status=409)
