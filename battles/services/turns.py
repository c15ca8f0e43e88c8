"""Playing turns, and the orders that a captain gives between them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from battles.access import require_captain
from battles.dice.seals import new_salt, seal_of_order
from battles.dice.source import Dice
from battles.dice.typed import TypedDice
from battles.models import Engagement
from battles.reports.feed import announce_turn
from battles.rules.sides import Ending, Side, enemy_of
from battles.selectors.waiting import standing_orders
from battles.services.chronicle import log_if_standing_in, log_staff, record_for_side, touch
from battles.services.engagements import (
    lapse_offers,
    require_between_turns,
    require_no_duel,
    require_not_paused,
    require_turn,
)
from battles.services.limits import require_room_for_order, require_room_for_turn
from battles.services.settlement import end_battle
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import write_lock
from warroom.world.models import signed_by


@write_lock()
def roll(*, actor: Member, battle: Engagement, side: Side, turn: int) -> None:
    """The first roll of a turn is shown and waits. The second plays the turn out."""
    require_captain(actor, battle.topic, side)
    _begin_turn(battle, turn, typed=False)
    if side != battle.to_roll:
        party = battle.topic.name_of(battle.to_roll)
        raise Refusal.stale(f"It is {party}'s roll. Nothing was rolled twice.")
    log_if_standing_in(battle.topic, actor, side, f"rolled in turn {turn}")
    if battle.opening_roll:
        _play(battle, actor, battle.dice)
    else:
        require_room_for_turn(battle)  # now, while a side can still retreat
        opening = battle.rules.roll(battle.tally, battle.state, battle.dice, side)
        battle.opening_roll_data = opening.model_dump(mode="json")
        battle.save()
        touch(battle.topic)


@write_lock()
def play_turns(*, actor: Member, battle: Engagement, turn: int, to_the_end: bool = False) -> None:
    require_staff(actor)
    _begin_turn(battle, turn, typed=False)
    log_staff(battle.topic, actor, f"Played turn {turn}" + (" and on to the end" * to_the_end))
    _play(battle, actor, battle.dice)
    while to_the_end and battle.stage == Engagement.Stage.FIGHTING:
        _play(battle, actor, battle.dice)


@write_lock()
def type_turn(
    *, actor: Member, battle: Engagement, turn: int, dice: Mapping[str, Sequence[int]]
) -> None:
    """`dice` holds the rolls from the forum, by `typed.list_name`."""
    require_staff(actor)
    _begin_turn(battle, turn, typed=True)
    log_staff(battle.topic, actor, f"Typed in the dice of turn {turn}")
    typed = TypedDice(dice)
    _play(battle, actor, typed)
    typed.refuse_spares()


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
    require_between_turns(battle, turn)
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
    *, actor: Member, battle: Engagement, side: Side, turn: int, retreat_at: int | None
) -> None:
    """The enemy sees only a salted commitment, which may as well be to no order at all."""
    require_captain(actor, battle.topic, side)
    require_between_turns(battle, turn)
    require_room_for_order(battle, side)
    salt = new_salt()
    seal = seal_of_order(side, turn, retreat_at, salt)
    battle.orders.create(
        side=side,
        from_turn=turn,
        retreat_at=retreat_at,
        salt=salt,
        commitment=seal,
        **signed_by(actor),
    )
    record_for_side(battle.topic, actor, side, f"sealed orders before turn {turn}")


def _begin_turn(battle: Engagement, turn: int, *, typed: bool) -> None:
    require_turn(battle, turn)
    if battle.stage != Engagement.Stage.FIGHTING:
        message = "No die is rolled until both sides confirm and every commander consents."
        raise Refusal("not_confirmed", message, status=409)
    if battle.typed_dice != typed:
        source = "rolled on the forum and typed in" if battle.typed_dice else "rolled by the site"
        raise Refusal("wrong_dice", f"This battle's dice are {source}.")
    require_no_duel(battle.topic)
    require_not_paused(battle.topic)
    lapse_offers(battle.topic)
    battle.topic.own_claim.update(is_fighting=True)


def _play(battle: Engagement, actor: Member, dice: Dice) -> None:
    record_turn(battle, actor, dice)
    if ending := battle.state.ending:
        end_battle(battle, ending, actor)
    else:
        battle.topic.nature.after_turn(battle)


def record_turn(battle: Engagement, actor: Member, dice: Dice) -> None:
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
