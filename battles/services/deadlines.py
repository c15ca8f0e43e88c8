"""Deadlines: a reminder at half the time, and a flag to staff once it is up."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from battles.models import Topic, Wait
from battles.selectors.waiting import steps_in
from ledgers.models import Blockade
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.words import duration
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def set_deadline(*, actor: Member, deadline: timedelta) -> None:
    require_staff(actor)
    World.objects.update(deadline=deadline)
    record_staff_action(actor, f"Gave players {duration(deadline)} to answer")


def count_waits() -> None:
    """On each beat of the clock. An outage does not count, nor a pause of the world or siege."""
    world, now = World.load(), timezone.now()
    paused = set(Blockade.objects.filter(is_paused=True).values_list("castle", flat=True))
    known = {(it.topic_id, it.who_id, it.what): it for it in Wait.objects.all()}
    topics = Topic.objects.filter(state__in=Topic.OPEN).prefetch_related("parties__captain")
    for step in steps_in(topics):
        wait = known.pop(step.key, None) or Wait(
            topic=step.topic, who=step.who, what=step.what, waited=timedelta(), counted_to=now
        )
        if wait.pk and step.topic.castle_id not in paused:
            wait.waited += world.time_run_since(wait.counted_to)
        wait.counted_to = now
        _chase(wait, world.deadline)
        wait.save()
    Wait.objects.filter(pk__in=[it.pk for it in known.values()]).delete()


def _chase(wait: Wait, deadline: timedelta) -> None:
    if wait.who_id is None:
        return
    if wait.waited >= deadline / 2 and not wait.is_reminded:
        wait.is_reminded = True
        notify(
            [wait.who], f"{wait.topic}: you have yet to {wait.what}.", wait.topic.get_absolute_url()
        )
    if wait.waited >= deadline and not wait.is_late:
        notify_staff(f"{wait.topic}: {wait.who} is late to {wait.what}.", reverse("staff-desk"))
    wait.is_late = wait.waited >= deadline
