"""What each topic waits for, and the one notice that tells a member of it."""

from collections.abc import Iterable
from datetime import timedelta

from battles.models import Topic, Wait
from battles.rules.sides import SIDES, Side
from battles.selectors.waiting import Step, next_steps
from battles.services.chronicle import members_on
from warroom.accounts.models import Member
from warroom.core.words import listed
from warroom.notices.services import notify, withdraw_notices


def tell_what_waits(
    topic: Topic, actor: Member | None, news: str = "", *, sides: Iterable[Side] = SIDES
) -> None:
    """Call it after a change. `news` goes to the sides, with what each member must now do."""
    topic = Topic.objects.prefetch_related("parties__captain").get(pk=topic.pk)
    steps = next_steps(topic)
    _, changed = keep_waits(steps, Wait.objects.filter(topic=topic).select_related("who"))
    told = set(members_on(topic, sides)) if news else set()
    for member in told | {wait.who for wait in changed if wait.who}:
        if member == actor:
            withdraw_notices(topic.notice_key, member)
        else:
            tell(member, topic, steps, news if member in told else "")


def keep_waits(
    steps: Iterable[Step], stored: Iterable[Wait]
) -> tuple[list[tuple[Step, Wait]], list[Wait]]:
    """Makes the rows match the steps. Returns each step's, and those that began or ended."""
    known = {(it.topic_id, it.who_id, it.what): it for it in stored}
    waits, begun = [], []
    for step in steps:
        wait = known.pop(step.key, None)
        if wait is None:
            wait = step.topic.waits.create(who=step.who, what=step.what, waited=timedelta())
            begun.append(wait)
        waits.append((step, wait))
    for wait in known.values():
        if wait.is_late:
            withdraw_notices(wait.notice_key)
    Wait.objects.filter(pk__in=[it.pk for it in known.values()]).delete()
    return waits, [*begun, *known.values()]


def tell(
    member: Member, topic: Topic, steps: Iterable[Step], news: str = "", must: str = "must"
) -> None:
    """In place of the member's last notice of this topic. With nothing to say, that one goes."""
    own = listed(step.what for step in steps if (step.topic, step.who) == (topic, member))
    if own and news:
        news = f"{news} You {must} {own}."
    elif own:
        news = f"you {must} {own}."
    if news:
        notify([member], f"{topic}: {news}", topic.get_absolute_url(), key=topic.notice_key)
    else:
        withdraw_notices(topic.notice_key, member)
