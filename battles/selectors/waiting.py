"""What a topic is waiting for, and from whom."""

from dataclasses import dataclass

from battles.models import Command, Engagement, Offer, Topic
from battles.rules.engine import orders_in_force
from battles.rules.sides import SIDES, Side
from warroom.accounts.models import Member


@dataclass(frozen=True)
class Step:
    topic: Topic
    who: Member | None  # None for staff
    what: str  # follows "must"

    @property
    def key(self) -> tuple[int, int | None, str]:
        return self.topic.pk, self.who.pk if self.who else None, self.what


def unconfirmed_sides(engagement: Engagement) -> list[Side]:
    confirmed = set(engagement.sheet.confirmations.values_list("side", flat=True))
    return [side for side in SIDES if side not in confirmed]


def awaited_consents(engagement: Engagement) -> list[Command]:
    if engagement.rulings.gods_coin == "off":
        return []
    awaited = engagement.commands.filter(consented_by="", has_left=False)
    return list(awaited.select_related("character__player"))


def standing_orders(engagement: Engagement) -> dict[Side, int | None]:
    """Those in force. They are secrets: see `access.sides_with_visible_secrets`."""
    given = [(order.on, order.from_turn, order.retreat_at) for order in engagement.orders.all()]
    return dict(orders_in_force(given, engagement.next_turn))


def open_battle(topic: Topic) -> Engagement | None:
    return topic.engagements.filter(stage__in=Engagement.OPEN, state_data__isnull=False).first()


def rolls_awaited(topic: Topic) -> Engagement | None:
    """A duel, an assault or a raid whose dice staff have still to type in."""
    return topic.engagements.filter(
        stage=Engagement.Stage.FIGHTING, state_data__isnull=True
    ).first()


def next_steps(topic: Topic) -> list[Step]:
    if topic.is_over:
        return []
    steps = [
        Step(topic, topic.party(offer.to_side).captain, f"answer {offer}")
        for offer in topic.offers.filter(state=Offer.State.OPEN)
    ]
    if awaited := rolls_awaited(topic):
        return [*steps, Step(topic, None, f"type in the dice of {awaited.name.lower()}")]
    battle = open_battle(topic)
    return steps + (_battle_steps(topic, battle) if battle else [])


def _battle_steps(topic: Topic, battle: Engagement) -> list[Step]:
    if battle.stage == Engagement.Stage.COINS:
        return [Step(topic, None, "type in the flips of the God's Coin")]
    if battle.stage == Engagement.Stage.FIGHTING and battle.typed_dice:
        return [Step(topic, None, f"type in the dice of turn {battle.next_turn}")]
    if battle.stage == Engagement.Stage.FIGHTING:
        party = topic.party(battle.to_roll)
        return [Step(topic, party.captain, f"roll for {party} in turn {battle.next_turn}")]

    disputes = list(battle.sheet.disputes.filter(is_open=True))
    disputing = {dispute.side for dispute in disputes}
    return [
        *(Step(topic, None, f"answer {dispute} of the tally") for dispute in disputes),
        *(
            Step(topic, topic.party(side).captain, f"confirm the tally for {topic.party(side)}")
            for side in unconfirmed_sides(battle)
            if side not in disputing
        ),
        *(
            Step(topic, command.character.player, f"say whether {command} risks the God's Coin")
            for command in awaited_consents(battle)
        ),
    ]
