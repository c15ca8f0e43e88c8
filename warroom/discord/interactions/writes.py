"""An action that was asked for in Discord: running it once, and telling how it went."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import battles.actions
import battles.rolls.actions
import battles.tourneys.actions
import ledgers.actions
from battles.posts.blocks import Line
from battles.rolls.models import Roll
from battles.rolls.reports import post_of
from ledgers.models import Movement
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.discord.buttons import buttons_of, in_rows, link
from warroom.discord.interactions.replies import Reply
from warroom.discord.interactions.standing import own_reply, topic_seen_by, waiting_reply
from warroom.discord.linking import member_of
from warroom.discord.offers import movement_options
from warroom.web.actions import Action, Done, actions_in
from warroom.web.receipts import Once
from warroom.web.running import FormRefusal, NotFound, run_action
from warroom.world.lock import write_lock

_TOO_LATE = Done("The site was away for too long, so nothing was done. Try again.", "")


@dataclass(frozen=True)
class Write:
    """In plain values, so that it can be kept in a file."""

    member_id: int
    action: str
    keywords: dict[str, Any]
    data: dict[str, Any]
    topic_id: int | None = None  # to show afterwards
    is_public: bool = False


@cache
def actions() -> dict[str, type[Action[Any]]]:
    packages = battles.actions, battles.rolls.actions, battles.tourneys.actions, ledgers.actions
    return {it.operation_id: it for package in packages for it in actions_in(package)}


def carry_out(write: Write, interaction_id: str, user_id: str, *, is_late: bool) -> Reply:
    """A late one is not begun, since its caller may have asked again or changed their mind."""
    member, key = member_of(user_id), f"discord {interaction_id}"
    if member is None or member.pk != write.member_id:
        return Reply.saying("Your account is no longer linked.")
    if is_late:
        with write_lock():  # the receipt also stops any other process that still means to do it
            once = Once(member, key, key)
            if not once.earlier_answer():
                once.remember(asdict(_TOO_LATE))
    try:
        result = run_action(
            member, actions()[write.action], write.keywords, write.data, key, sent=key
        )
    except Refusal as refusal:
        return refused(member, refusal, write.topic_id)
    done = Done(**result.answer)
    return Reply.saying(done.message) if done == _TOO_LATE else _told(member, write, done)


def refused(member: Member, refusal: Refusal, topic_id: int | None) -> Reply:
    """With the topic as it now stands, since the press may have been a stale one."""
    words = " ".join(_faults(refusal)) or refusal.message
    with suppress(NotFound):
        return own_reply(Viewer(member), topic_seen_by(Viewer(member), topic_id)).after(words)
    return Reply.saying(words)


def _faults(refusal: Refusal) -> Iterator[str]:
    if isinstance(refusal, FormRefusal) and refusal.code == "invalid":
        for name, faults in refusal.form.errors.items():
            label = f"{refusal.form[name].label}: " if name in refusal.form.fields else ""
            yield from (f"{label}{it}" for it in faults)


def _told(member: Member, write: Write, done: Done) -> Reply:
    viewer = Viewer(member)
    if write.action == "make-roll":
        roll = Roll.objects.get(pk=done.id or 0)
        rows = in_rows([link("The proof" if roll.is_rolled else "On the site", done.url)])
        return Reply(post_of(roll)[0], rows, is_final=roll.is_rolled)
    if write.action == "request-movement":
        return _march(viewer, Movement.objects.get(pk=done.id or 0)).after(done.message)
    with suppress(NotFound):
        topic_id = done.id if write.action == "open-declaration" else write.topic_id
        return own_reply(viewer, topic_seen_by(viewer, topic_id)).after(done.message)
    rest = waiting_reply(member)
    rows = [*rest.rows] or in_rows([link("On the site", done.url)])
    return Reply(rest.blocks, rows).after(done.message or "It is done.")


def _march(viewer: Viewer, march: Movement) -> Reply:
    lines = [Line(f"{march.force}: {march.manifest}, from {march.origin} to {march.destination}.")]
    if march.route and not march.accepted_by_site:
        lines.append(Line(f"It takes {march.route}."))
    if march.is_secret:
        lines.append(Line("It is secret until it arrives."))
    buttons = buttons_of(movement_options(viewer, march))
    return Reply(lines, in_rows([*buttons, link("On the site", march.get_absolute_url())]))
