"""What a topic is waiting for, and from whom."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from battles.models import (
    Champion,
    Command,
    Confirmation,
    Dispute,
    Engagement,
    Instructions,
    Offer,
    TallyVersion,
    Topic,
)
from battles.rules.orders import Orders, in_force
from battles.rules.sides import SIDES, Side
from battles.selectors.pace import Pace
from ledgers.access import plays
from ledgers.models import House
from warroom.accounts.models import Member


@dataclass(frozen=True)
class Step:
    topic: Topic
    who: Member | None  # None for staff
    what: str  # follows "must"
    rolls_for: Side | None = None  # if it is one that can be taken for a captain who is late
    fight: int | None = None  # the id of the engagement that it holds up

    @property
    def key(self) -> tuple[int, int | None, str]:
        return self.topic.pk, self.who.pk if self.who else None, self.what


def unconfirmed_sides(engagement: Engagement) -> list[Side]:
    confirmed = set(engagement.tally_version.confirmations.values_list("side", flat=True))
    return [side for side in SIDES if side not in confirmed]


def awaited_consents(engagement: Engagement) -> list[Command]:
    if engagement.rulings.gods_coin == "off":
        return []
    awaited = engagement.commands.filter(consented_by="", has_left=False)
    return list(awaited.select_related("character__player"))


def own_commanders(member: Member, engagement: Engagement, side: Side) -> list[Command]:
    """Those whose consent the member gives by confirming the tally for the side."""
    awaited = awaited_consents(engagement)
    return [it for it in awaited if it.side == side and plays(member, it.character)]


def standing_orders(engagement: Engagement) -> Orders:
    """Those in force. They are secrets: see `access.sides_with_visible_secrets`."""
    return in_force(engagement.orders.all(), engagement.next_turn)


def open_battle(topic: Topic) -> Engagement | None:
    return topic.engagements.filter(stage__in=Engagement.OPEN, state_data__isnull=False).first()


def rolls_awaited(topic: Topic) -> Engagement | None:
    """A duel, an assault or a raid that waits for typed dice, or for the beacon."""
    return topic.engagements.filter(
        stage=Engagement.Stage.FIGHTING, state_data__isnull=True
    ).first()


def next_steps(topic: Topic) -> list[Step]:
    return steps_in([topic])


def late_rolls(topic: Topic) -> list[Step]:
    late = set(topic.waits.filter(is_late=True).values_list("topic", "who", "what"))
    return [it for it in next_steps(topic) if it.rolls_for and it.key in late] if late else []


def steps_in(topics: Iterable[Topic]) -> list[Step]:
    """In a fixed number of queries, if the topics come with their parties and captains."""
    by_id = {topic.pk: topic for topic in topics if not topic.is_over}
    steps: dict[int, list[Step]] = {pk: [] for pk in by_id}
    offers = Offer.objects.filter(topic__in=by_id, state=Offer.State.OPEN)
    offers = offers.prefetch_related("attacker_house__holders", "defender_house__holders")
    named = Champion.objects.filter(offer__in=[it for it in offers if it.duel_stakes])
    champions = list(named.filter(has_left=False).select_related("offer", "character__player"))
    for offer in offers:
        offer.topic = by_id[offer.topic_id]
        steps[offer.topic_id] += _steps_to_answer(offer)
        steps[offer.topic_id] += _steps_to_consent(offer, champions)
    engagements = Engagement.objects.filter(topic__in=by_id, stage__in=Engagement.OPEN)
    engagements = engagements.select_related("beacon")
    # A duel, an assault or a raid comes before the battle that it interrupts.
    due = {it.topic_id: it for it in engagements if it.state_data}
    due |= {it.topic_id: it for it in engagements if not it.state_data and it.stage == "fighting"}
    unconfirmed = [it for it in due.values() if it.state_data and it.stage == "tally"]
    answers = _Answers(unconfirmed) if unconfirmed else None
    rolling = [it for it in due.values() if it not in unconfirmed]
    instructions = list(Instructions.objects.filter(engagement__in=rolling))
    for pk, engagement in due.items():
        if answers and engagement in unconfirmed:
            found = _steps_to_confirm(by_id[pk], engagement, answers)
        else:
            given = [it for it in instructions if it.engagement_id == engagement.pk]
            found = _steps_to_roll(by_id[pk], Pace(engagement, given))
        steps[pk] += [replace(step, fight=engagement.pk) for step in found]
    return [step for found in steps.values() for step in found]


def houses_to_agree(offer: Offer) -> list[House]:
    """Those whose word the captain who must answer cannot give by accepting."""
    captain = offer.topic.party(offer.to_side).captain
    if not offer.is_open or captain is None or captain.is_staff:
        return []
    return [it for it in offer.awaited_houses.values() if captain not in it.holders.all()]


def _steps_to_answer(offer: Offer) -> list[Step]:
    topic = offer.topic
    if offer.duel_stakes and offer.champions[offer.to_side]:
        return []
    return [
        Step(topic, holder, f"agree to {offer} for {house}, or refuse them")
        for house in houses_to_agree(offer)
        for holder in list[Member | None](house.holders.all()) or [None]
    ] or [Step(topic, topic.party(offer.to_side).captain, f"answer {offer}")]


def _steps_to_consent(offer: Offer, champions: list[Champion]) -> list[Step]:
    return [
        Step(offer.topic, it.character.player, f"say whether {it} fights the single combat")
        for it in champions
        if it.offer_id == offer.pk and it.is_awaited
    ]


class _Answers:
    """What has been said of the tallies that wait to be confirmed."""

    def __init__(self, battles: list[Engagement]) -> None:
        versions = TallyVersion.objects.filter(engagement__in=battles).order_by("version")
        tally_versions = list(dict(versions.values_list("engagement", "pk")).values())
        confirmations = Confirmation.objects.filter(tally_version__in=tally_versions)
        self.confirmed = set(confirmations.values_list("tally_version__engagement", "side"))
        self.disputes = list(
            Dispute.objects.filter(tally_version__in=tally_versions, is_open=True).select_related(
                "tally_version"
            )
        )
        at_risk = [it for it in battles if it.rulings.gods_coin != "off"]
        unasked = Command.objects.filter(engagement__in=at_risk, consented_by="", has_left=False)
        self.unasked = list(unasked.select_related("character__player"))


def _steps_to_roll(topic: Topic, pace: Pace) -> list[Step]:
    battle, turn = pace.battle, pace.battle.next_turn
    if battle.awaits_beacon:
        return []
    if not battle.state_data:
        typing = Step(topic, None, f"type in the dice of {battle.name.lower()}")
        return [typing] if battle.typed_dice else []
    if battle.stage == Engagement.Stage.COINS:
        return [Step(topic, None, "type in the flips of the God's Coin")]
    if asked := [topic.party(side) for side in pace.asked]:
        return [
            Step(
                topic,
                it.captain,
                f"say whether {topic.name_of(it.on)} fights on in turn {turn}",
                it.on,
            )
            for it in asked
        ]
    if battle.typed_dice:
        return [Step(topic, None, f"type in the dice of turn {turn}")]
    if pace.to_roll is None:
        return []
    party, name = topic.party(pace.to_roll), topic.name_of(pace.to_roll)
    return [Step(topic, party.captain, f"roll for {name} in turn {turn}", party.on)]


def _steps_to_confirm(topic: Topic, battle: Engagement, answers: _Answers) -> list[Step]:
    disputes = [it for it in answers.disputes if it.tally_version.engagement_id == battle.pk]
    disputing = {dispute.side for dispute in disputes}
    to_confirm = {
        side: topic.party(side).captain
        for side in SIDES
        if side not in disputing and (battle.pk, side) not in answers.confirmed
    }
    return [
        *(Step(topic, None, f"answer {dispute} of the tally") for dispute in disputes),
        *(
            Step(topic, captain, f"confirm the tally for {topic.name_of(side)}")
            for side, captain in to_confirm.items()
        ),
        *(
            Step(topic, command.character.player, f"say whether {command} risks the God's Coin")
            for command in answers.unasked
            if command.engagement_id == battle.pk
            # A captain's confirmation answers for their own characters.
            and not ((captain := to_confirm.get(command.on)) and plays(captain, command.character))
        ),
    ]
