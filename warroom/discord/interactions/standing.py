"""Where a topic stands, and what waits for a member, with the buttons for each."""

from collections.abc import Iterator

from django.urls import reverse

from battles.models import Engagement, Topic
from battles.posts.blocks import Block, Heading, Line, Strong
from battles.reports import engagements
from battles.rules.sides import SIDES
from battles.selectors.pace import Pace
from battles.selectors.sealed import sealed_orders
from battles.selectors.topics import listed_topics
from battles.selectors.waiting import next_steps, open_battle
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.words import listed
from warroom.discord.buttons import (
    ROWS,
    Press,
    button,
    buttons_for_topic,
    buttons_of,
    clipped,
    in_rows,
    is_pressable,
    link,
)
from warroom.discord.interactions.replies import Reply
from warroom.discord.offers import topic_options
from warroom.discord.sieges import at_the_gates
from warroom.discord.waiting import waiting_for
from warroom.web.running import NotFound
from warroom.world.models import World


def topic_seen_by(viewer: Viewer, pk: int | None) -> Topic:
    if topic := listed_topics(viewer).filter(pk=pk or 0).first():
        return topic
    raise NotFound


def shared_reply(topic: Topic) -> Reply:
    """For a topic that a visitor may see."""
    return Reply([*_told(topic)], buttons_for_topic(topic), True, [*_waits(Viewer(), topic)])


def own_reply(viewer: Viewer, topic: Topic) -> Reply:
    options = topic_options(viewer, topic)
    moves = buttons_of(it for it in options if is_pressable(it) or it.is_main)
    forms = buttons_of(it for it in options if not (is_pressable(it) or it.is_main))
    looks = [] if topic.is_over else [button("Refresh", Press.of("show", "topic", topic.pk))]
    if not topic.is_over and World.load().shows_odds:
        looks.append(button("Odds", Press.of("show", "odds", topic.pk)))
    last_row = in_rows([*looks, link("On the site", topic.get_absolute_url())])
    rows = [*in_rows(moves, forms)[: ROWS - 1], *last_row]
    return Reply([*_told(topic)], rows, footer=[*_waits(viewer, topic), *_orders(viewer, topic)])


def waiting_reply(member: Member) -> Reply:
    """A row of buttons for each thing, so they are numbered."""
    things = waiting_for(member)
    if not things:
        return Reply.saying("Nothing needs you now.")
    lines: list[Block] = [Heading("Waiting for you")]
    shown = things if len(things) <= ROWS else things[: ROWS - 1]
    groups = []
    for number, thing in enumerate(shown, 1):
        mark = f"{number}. " if len(things) > 1 else ""
        lines.append(Line(mark + clipped(thing.text, 180)))
        groups.append([it | {"label": clipped(mark + it["label"], 80)} for it in thing.buttons])
    if more := len(things) - len(shown):
        lines.append(Line(f"And {more:,} more."))
        groups.append([link("All of it", reverse("staff-desk" if member.is_staff else "home"))])
    return Reply(lines, in_rows(*groups))


def _told(topic: Topic) -> Iterator[Block]:
    yield Heading(topic.title)
    day = f" · day {topic.days + 1}" if topic.is_siege and not topic.is_over else ""
    yield Line(f"{topic.get_state_display()} · {topic.place}{day}" + " · paused" * topic.is_paused)
    if topic.outcome:
        yield Strong(topic.outcome)
    if battle := open_battle(topic):
        yield from _fight(battle)
    elif topic.is_siege and not topic.is_over:
        yield from at_the_gates(topic)
    elif topic.state == Topic.State.FINISHED and not topic.nature.outlasts_its_fights:
        battle = topic.engagements.all()[0]
        result = engagements.result_section(battle)[1:]
        yield from (it for it in result if not isinstance(it, Line) or it.text != topic.outcome)
        yield from engagements.flags(battle)


def _fight(battle: Engagement) -> Iterator[Block]:
    drawn, last = battle.tally_version, battle.turns.last()
    yield from engagements.flags(battle)
    if last and battle.next_turn > drawn.first_turn:
        yield from engagements.turn_section(last)
    else:
        yield from engagements.tally_section(drawn)
    if roll := battle.opening_roll:
        yield Strong(f"Turn {battle.next_turn}: {drawn.names[roll.side]} has rolled {roll.score}.")


def _waits(viewer: Viewer, topic: Topic) -> Iterator[Block]:
    for step in next_steps(topic):
        is_own = step.who is not None and step.who == viewer.member
        who = "You" if is_own else step.who or "Staff"
        yield (Strong if is_own else Line)(f"{who} must {step.what}.")
    if battle := open_battle(topic):
        pace, names = Pace(battle), battle.tally_version.names
        if by_the_site := [names[it] for it in SIDES if pace.site_rolls_for(it)]:
            yield Line(f"The site rolls for {listed(by_the_site)}.")


def _orders(viewer: Viewer, topic: Topic) -> Iterator[Block]:
    battle = open_battle(topic)
    for sealed in sealed_orders(viewer, battle) if battle else ():
        name = topic.name_of(sealed.side)
        if sealed.asked_because:
            yield Line(f"{name} has stopped to ask: {sealed.asked_because}")
        if sealed.in_words:
            yield Line(f"Sealed orders of {name}: {listed(sealed.in_words)}.")
