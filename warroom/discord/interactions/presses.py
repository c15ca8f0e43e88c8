"""What a pressed button, or the modal that it opened, comes to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404
from django.urls import NoReverseMatch, resolve, reverse

from battles.actions.base import TopicAction
from battles.actions.tallies import ConfirmTally
from battles.posts.blocks import Block, Heading, Line, Strong
from battles.reports.engagements import tally_section
from battles.selectors.confirming import changes_since_seen
from battles.selectors.waiting import own_commanders
from battles.services.engagements import require_before_first_die
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.discord.buttons import AT_ONCE, DANGER, FINAL, Press, button, clipped, in_rows
from warroom.discord.interactions.incoming import Interaction
from warroom.discord.interactions.odds import Slow, odds_of_topic
from warroom.discord.interactions.replies import Reply, written
from warroom.discord.interactions.standing import own_reply, topic_seen_by, waiting_reply
from warroom.discord.interactions.writes import Write, actions, refused
from warroom.discord.linking import linked
from warroom.notices.discord import Json
from warroom.web.actions import Action
from warroom.web.paging import id_from
from warroom.web.running import NotFound


@dataclass(frozen=True)
class Modal:
    data: Json


def pressed(interaction: Interaction, viewer: Viewer) -> Reply | Slow | Write | Modal:
    press = Press.read(interaction.data.custom_id)
    if press.verb == "show":
        return _shown(press, viewer)
    if press.verb not in ("do", "sure") or press.name not in AT_ONCE | FINAL:
        raise _unknown()
    member = linked(viewer)
    try:
        keywords = resolve(reverse(press.name, args=press.args)).kwargs
        form = actions()[press.name](member, keywords, press.data)
    except (NoReverseMatch, Http404):
        raise NotFound from None
    topic_id = form.topic.pk if isinstance(form, TopicAction) else None
    try:
        press = _with_own_side(press, form)
        if press.name in FINAL and press.verb == "do":
            return _asking(replace(press, verb="sure"), form, topic_id)
    except Refusal as refusal:
        return refused(member, refusal, topic_id)
    # What the button leaves out stays as it is, as it would on that side's page.
    kept = {it: form.initial[it] for it in ("rolls_for_me", "pause_seconds") if it in form.fields}
    typed = {name: it for name, it in interaction.data.fields() if name == "phrase"}
    return Write(member.pk, press.name, keywords, kept | press.data | typed, topic_id)


def _unknown() -> Refusal:
    return Refusal("unknown", "The site does not know that button. Try /waiting.")


def _shown(press: Press, viewer: Viewer) -> Reply | Slow:
    if press.name == "waiting":
        return waiting_reply(linked(viewer))
    if press.name not in ("topic", "odds") or len(press.args) != 1:
        raise _unknown()
    topic = topic_seen_by(viewer, id_from(press.args[0]))
    if press.name == "odds":
        return odds_of_topic(viewer, topic, is_public=False)
    if viewer.member is None and not topic.is_over:
        linked(viewer)
    return own_reply(viewer, topic)


def _with_own_side(press: Press, form: Action[Any]) -> Press:
    if "side" not in form.fields:
        return press
    if not form.initial.get("side"):
        raise Refusal("which_side", "You speak for both sides. Choose one below.")
    if form.initial["side"] not in dict(form.fields["side"].widget.choices):
        raise Refusal.forbidden("You are not the captain of that side.")
    return replace(press, data=press.data | {"side": form.initial["side"]})


def _asking(sure: Press, form: Action[Any], topic_id: int | None) -> Reply | Modal:
    """Once more, in the words of the action's own page."""
    said: list[Block] = [Line(form.intro())] if form.intro() else []
    if isinstance(form, ConfirmTally):
        said = [*_before_confirming(form.actor, form, sure)]
    elif summary := getattr(form.subject, "summary", ""):
        said.insert(0, Line(summary))
    if isinstance(form, TopicAction) and _takes_a_phrase(form):
        return _modal(sure, form, said)
    back = Press.of("show", "topic", topic_id) if topic_id else Press.of("show", "waiting")
    rows = in_rows([button(_yes(sure, form), sure, DANGER), button("Go back", back)])
    about = [Line(_for_whom(form))] if isinstance(form, TopicAction) else []
    return Reply([Heading(form.page_heading()), *about, *said], rows)


def _for_whom(form: TopicAction[Any]) -> str:
    side = form.initial.get("side")
    return f"{form.topic.name_of(side)}, in {form.topic}" if side else str(form.topic)


def _yes(sure: Press, form: Action[Any]) -> str:
    if sure.name == "answer-for-commander":
        is_in = sure.data.get("consents") == "true"
        return "Yes, and face the God's Coin" if is_in else "No, stay out of it"
    if sure.name == "play-turn":
        return "Play to the end" if sure.data.get("to_the_end") else "Play one turn"
    return form.page_heading().removesuffix("?") if sure.name == "retreat" else form.button


def _before_confirming(member: Member, form: ConfirmTally, sure: Press) -> Iterator[Block]:
    battle, side = form.subject, form.initial["side"]
    # The service checks again. This spares a captain from typing a phrase for nothing.
    require_before_first_die(battle, id_from(sure.data.get("version", "")) or 0)
    for command in own_commanders(member, battle, side):
        yield Strong(f"This puts {command} in command. The God's Coin kills half who flip it.")
    if changes := changes_since_seen(battle, side):
        yield from (Strong("What changed in the tally"), *map(Line, changes))
    yield from tally_section(battle.tally_version)


def _takes_a_phrase(form: TopicAction[Any]) -> bool:
    is_too_late = isinstance(form, ConfirmTally) and not form.subject.takes_phrases
    return "phrase" in form.fields and not form.topic.typed_dice and not is_too_late


def _modal(sure: Press, form: TopicAction[Any], said: list[Block]) -> Modal:
    """The box starts empty and must be filled, since a phrase from the site proves nothing."""
    field = form.fields["phrase"]
    box = {"type": 4, "custom_id": "phrase", "style": 1, "required": True, "max_length": 100}
    components = [
        {"type": 10, "content": written([Line(_for_whom(form)), *said], 2_000)},
        {"type": 18, "label": field.label, "description": field.help_text, "component": box},
    ]
    title = clipped(form.page_heading(), 45)
    return Modal({"custom_id": str(sure), "title": title, "components": components})
