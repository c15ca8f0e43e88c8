"""Deadlines: a reminder at half the time, and a flag to staff or a roll once it is up."""

from contextlib import suppress
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from battles.access import require_captain
from battles.models import Engagement, Topic, Wait
from battles.rules.sides import Side, enemy_of
from battles.selectors.pace import Pace
from battles.selectors.waiting import Step, late_rolls, open_battle, steps_in
from battles.services.chronicle import chronicle, log_if_standing_in, touch
from battles.services.engagements import require_turn
from battles.services.turns import require_dice_may_roll, take_roll
from battles.services.waits import keep_waits, tell, tell_what_waits
from ledgers.models import Blockade
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import duration
from warroom.notices.services import notify_staff
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def set_deadline(
    *, actor: Member, deadline: timedelta, rolls_when_late: bool | None = None
) -> None:
    require_staff(actor)
    if rolls_when_late is None:
        rolls_when_late = World.load().rolls_when_late
    World.objects.update(deadline=deadline, rolls_when_late=rolls_when_late)
    then = ", and had the site roll for a captain who is late" * rolls_when_late
    record_staff_action(actor, f"Gave players {duration(deadline)} to answer{then}")


@write_lock()
def have_it_rolled(*, actor: Member, battle: Engagement, side: Side, turn: int) -> None:
    """`side` is the one that waits."""
    require_captain(actor, battle.topic, side)
    require_turn(battle, turn)
    if enemy_of(side) not in [step.rolls_for for step in late_rolls(battle.topic)]:
        raise Refusal.stale("The other captain is not past the deadline for a roll.")
    log_if_standing_in(battle.topic, actor, side, "had a late roll made")
    _roll_for_the_late(battle, enemy_of(side), actor)


def count_waits() -> None:
    """On each beat of the clock. An outage does not count, nor a pause of the world or siege."""
    world, now = World.load(), timezone.now()
    paused = set(Blockade.objects.filter(is_paused=True).values_list("castle", flat=True))
    steps = steps_in(
        Topic.objects.filter(state__in=Topic.OPEN).prefetch_related("parties__captain")
    )
    waits, changed = keep_waits(steps, Wait.objects.select_related("who", "topic"))
    for member, topic in {(wait.who, wait.topic) for wait in changed if wait.who}:
        tell(member, topic, steps)
    for step, wait in waits:
        if step.topic.castle_id not in paused:
            wait.waited += world.time_run_since(wait.counted_to)
        wait.counted_to = now
        _chase(step, wait, steps, world.deadline)
        wait.save()
    if world.rolls_when_late and not world.stopped_at:
        for step, wait in waits:
            if wait.is_late and step.rolls_for and (battle := open_battle(step.topic)):
                # One that cannot be rolled, as in a paused siege, stays late on the desk.
                with suppress(Refusal), write_lock():
                    _roll_for_the_late(battle, step.rolls_for, None)


def _chase(step: Step, wait: Wait, steps: list[Step], deadline: timedelta) -> None:
    topic, who = step.topic, step.who
    if who is None:
        return
    if wait.waited >= deadline / 2 and not wait.is_reminded:
        wait.is_reminded = True
        tell(who, topic, steps, must="have yet to")
    was_late, wait.is_late = wait.is_late, wait.waited >= deadline
    if wait.is_late != was_late:
        touch(topic)
    if wait.is_late and not was_late:
        news = f"{who} is late to {step.what}."
        notify_staff(f"{topic}: {news}", reverse("staff-desk"), key=wait.notice_key)
        if step.rolls_for and (waiting := topic.party(enemy_of(step.rolls_for)).captain):
            tell(waiting, topic, steps, f"{news} You can have it rolled.")


def _roll_for_the_late(battle: Engagement, side: Side, actor: Member | None) -> None:
    """One roll. The captain keeps the dice, and the choice to retreat, for the turns after it."""
    topic, turn = battle.topic, battle.next_turn
    require_dice_may_roll(battle, turn, typed=battle.typed_dice)
    news = f"{topic.name_of(side)} was past the deadline, and fights on in turn {turn}"
    chronicle(topic, actor, news)
    battle.instructions.filter(side=side).update(asked_because="")
    pace = Pace(battle)
    if pace.to_roll == side and not pace.asked and not battle.typed_dice:
        take_roll(battle, side, None)
    tell_what_waits(topic, actor, f"{news}.")
