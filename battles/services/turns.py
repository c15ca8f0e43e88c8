"""Playing turns, and the orders that a captain gives between them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from django.utils import timezone

from battles.access import require_captain
from battles.dice.seals import new_salt, seal_of_order
from battles.dice.source import Dice
from battles.dice.typed import TypedDice
from battles.models import Engagement
from battles.reports.feed import announce_turn
from battles.rules.records import TurnRecord
from battles.rules.sides import Ending, Side, enemy_of
from battles.selectors.pace import Pace
from battles.selectors.waiting import standing_orders
from battles.services.ally_orders import withdraw_those_who_said_to
from battles.services.chronicle import log_if_standing_in, log_staff, record_for_side, touch
from battles.services.engagements import (
    lapse_offers,
    require_between_turns,
    require_no_duel,
    require_not_paused,
    require_turn,
    turn_to_order,
)
from battles.services.limits import require_room_for_order, require_room_for_turn
from battles.services.settlement import end_battle
from battles.services.stops import Stops, ask_those_who_said_to, set_stops
from battles.services.waits import tell_what_waits
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import write_lock
from warroom.world.models import signed_by


@write_lock()
def roll(*, actor: Member, battle: Engagement, side: Side, turn: int) -> None:
    """The first roll of a turn is shown and waits. The second plays the turn out."""
    topic = battle.topic
    require_captain(actor, topic, side)
    require_dice_may_roll(battle, turn, typed=False)
    battle.instructions.filter(side=side).update(asked_because="")  # to roll is to fight on
    pace = Pace(battle)
    for asked in pace.asked:
        raise Refusal.stale(f"{topic.name_of(asked)} has yet to say whether it fights on.")
    if pace.to_roll is None:
        raise Refusal.stale("The site rolls this turn by itself. Nothing was rolled twice.")
    if side != pace.to_roll:
        raise Refusal.stale(
            f"It is {topic.name_of(pace.to_roll)}'s roll. Nothing was rolled twice."
        )
    log_if_standing_in(topic, actor, side, f"rolled in turn {turn}")
    take_roll(battle, side, actor)
    tell_what_waits(topic, actor)


def take_roll(battle: Engagement, side: Side, actor: Member | None) -> None:
    """If the site rolls for the enemy, this plays the whole turn once their pause is over."""
    require_room_for_turn(battle)  # now, while a side can still retreat
    pace = Pace(battle)
    if not pace.is_ready(enemy_of(side)):
        _open_turn(battle)
        opening = battle.rules.roll(battle.tally, battle.state, battle.dice, side)
        battle.opening_roll_data = opening.model_dump(mode="json")
        battle.save()
    elif (ends_at := pace.pause_ends_at) and ends_at > timezone.now():
        pace.of[side].ready_for_turn = battle.next_turn
        pace.of[side].save()
    else:
        play_turn(battle, actor, battle.dice)
        return
    touch(battle.topic)


@write_lock()
def play_turns(*, actor: Member, battle: Engagement, turn: int, to_the_end: bool = False) -> None:
    """To the end stops short where a captain is to be asked, or an ally withdraws."""
    require_staff(actor)
    require_dice_may_roll(battle, turn, typed=False)
    log_staff(battle.topic, actor, f"Played turn {turn}" + (" and on to the end" * to_the_end))
    play_turn(battle, actor, battle.dice)
    while to_the_end and battle.stage == Engagement.Stage.FIGHTING and not Pace(battle).asked:
        play_turn(battle, actor, battle.dice)
    tell_what_waits(battle.topic, actor)


@write_lock()
def type_turn(
    *, actor: Member, battle: Engagement, turn: int, dice: Mapping[str, Sequence[int]]
) -> None:
    """`dice` holds the rolls from the forum, by `typed.list_name`."""
    require_staff(actor)
    require_dice_may_roll(battle, turn, typed=True)
    log_staff(battle.topic, actor, f"Typed in the dice of turn {turn}")
    typed = TypedDice(dice)
    play_turn(battle, actor, typed)
    typed.refuse_spares()
    tell_what_waits(battle.topic, actor)


@write_lock()
def leave_field(
    *,
    actor: Member,
    battle: Engagement,
    side: Side,
    turn: int,
    how: Literal["surrender", "retreat"],
) -> None:
    require_captain(actor, battle.topic, side)
    # A surrender gives up captives, so it must be made on the figures as they are.
    require_between_turns(battle, turn_to_order(battle, side, turn) if how == "retreat" else turn)
    require_no_duel(battle.topic)
    did = "surrendered" if how == "surrender" else "retreated"
    if battle.nature.is_skirmish:
        if how == "surrender":
            raise Refusal("no_surrender", "Archers do not surrender. They break off.")
        did = "broke off"
    record_for_side(battle.topic, actor, side, did)
    end_battle(battle, Ending(result=enemy_of(side), how=how), actor)


@write_lock()
def set_standing_order(
    *,
    actor: Member,
    battle: Engagement,
    side: Side,
    turn: int,
    retreat_at: int | None,
    stops: Stops | None = None,
    retreat_at_morale: int | None = None,
) -> None:
    """The enemy sees only a salted commitment, which may as well be to no order at all."""
    require_captain(actor, battle.topic, side)
    turn = turn_to_order(battle, side, turn)
    require_room_for_order(battle, side)
    if retreat_at_morale and not battle.rules.has_morale:
        message = "This battle is not fought by morale, so an order cannot go by it."
        raise Refusal("no_morale", message, field="retreat_at_morale")
    if stops:
        set_stops(battle, side, stops)
    salt = new_salt()
    seal = seal_of_order(side, turn, retreat_at, salt, retreat_at_morale)
    battle.orders.create(
        side=side,
        from_turn=turn,
        retreat_at=retreat_at,
        retreat_at_morale=retreat_at_morale,
        salt=salt,
        commitment=seal,
        **signed_by(actor),
    )
    record_for_side(battle.topic, actor, side, f"sealed orders before turn {turn}")


def require_dice_may_roll(battle: Engagement, turn: int, *, typed: bool) -> None:
    require_turn(battle, turn)
    if battle.stage != Engagement.Stage.FIGHTING:
        message = "No die is rolled until both sides confirm and every commander consents."
        raise Refusal("not_confirmed", message, status=409)
    if battle.typed_dice != typed:
        source = "rolled on the forum and typed in" if battle.typed_dice else "rolled by the site"
        raise Refusal("wrong_dice", f"This battle's dice are {source}.")
    require_no_duel(battle.topic)
    require_not_paused(battle.topic)
    battle.require_beacon_answered()


def _open_turn(battle: Engagement) -> None:
    lapse_offers(battle.topic)
    battle.topic.own_claim.update(is_fighting=True)


def play_turn(battle: Engagement, actor: Member | None, dice: Dice) -> None:
    """And then all that was ordered to follow a turn."""
    _open_turn(battle)
    record = record_turn(battle, actor, dice)
    if ending := battle.state.ending:
        end_battle(battle, ending, actor)
        return
    battle.topic.nature.after_turn(battle)
    if not battle.state.ending:
        ask_those_who_said_to(battle, record)
        withdraw_those_who_said_to(battle)


def record_turn(battle: Engagement, actor: Member | None, dice: Dice) -> TurnRecord:
    require_room_for_turn(battle)
    drawn = battle.tally_version
    state, record = battle.rules.play_turn(drawn.tally, battle.state, dice, standing_orders(battle))
    turn = battle.turns.create(
        tally_version=drawn,
        number=record.number,
        record_data=record.model_dump(mode="json"),
        **signed_by(actor),
    )
    battle.state_data, battle.opening_roll_data = state.model_dump(mode="json"), None
    battle.save()
    touch(battle.topic)
    announce_turn(turn)
    return record
