"""Keeping a live battle within what its proof can hold. Each refusal says how to go on."""

from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length

from battles.models import Engagement
from battles.rules import limits
from battles.rules.sides import Side
from warroom.core.errors import Refusal


def require_room_for_turn(battle: Engagement) -> None:
    log = battle.turns.aggregate(size=Sum(Length(Cast("record_data", TextField()))))["size"]
    advice = "It must end by then, in a retreat, a surrender or terms."
    if battle.nature.is_skirmish:
        advice = "One side must break off by then."
    limits.require_room_for_turn(battle.next_turn - 1, log or 0, advice)


def require_room_for_order(battle: Engagement, side: Side) -> None:
    if battle.orders.filter(side=side).count() >= limits.MAX_ORDERS_A_SIDE:
        message = f"A side may seal {limits.MAX_ORDERS_A_SIDE:,} orders in a battle."
        raise Refusal("past_limit", f"{message} Its last one stands.")


def require_room_for_phase(battle: Engagement) -> None:
    """Changes between the same two turns make one phase."""
    earlier = battle.tallies.filter(first_turn__lt=battle.next_turn)
    if len(set(earlier.values_list("first_turn", flat=True))) >= limits.MAX_PHASES:
        message = f"A battle may have {limits.MAX_PHASES} phases, so this one keeps its shape."
        raise Refusal("past_limit", f"{message} Fight it out, or end it and open another.")


def require_room_for_correction(battle: Engagement) -> None:
    if battle.revision > limits.MAX_CORRECTIONS:
        message = f"A battle may be corrected {limits.MAX_CORRECTIONS} times."
        raise Refusal("past_limit", f"{message} Adjust the ledgers, or void the topic.")
