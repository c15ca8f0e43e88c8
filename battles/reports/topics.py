"""A whole post: the part of a topic that was asked for, between a title and a link back."""

from collections.abc import Iterable, Iterator

from battles.kinds.table import kinds_with_pages, kinds_with_turns
from battles.models import Engagement, Topic
from battles.posts.blocks import Block, Heading, Line, Link, Section, Strong
from battles.reports import engagements, sieges
from battles.reports.captives import captives_of
from warroom.core.errors import Refusal
from warroom.world.models import World


def post_of(
    topic: Topic,
    site: str,
    *,
    engagement: int | None = None,
    tally: bool = False,
    turn: int | None = None,
    day: int | None = None,
) -> list[Section]:
    """`site` starts the link back."""
    if sum([tally, turn is not None, day is not None]) > 1 or (day and engagement):
        raise Refusal("invalid", "Ask for one thing: a tally, a turn or a day.")
    if day is not None:
        if not topic.is_siege or day > (last := sieges.last_day(topic)):
            raise _missing(f"day {day}")
        events = sieges.events_by_day(topic).get(day, [])
        captives = captives_of(topic) if day == last else []
        return framed(topic, site, [sieges.day_section(topic, day, events), *captives])
    if engagement is None and not tally and turn is None:
        return topic.nature.whole_post(topic, site)
    fight = _engagement(topic, engagement)
    if tally:
        if not fight.nature.has_turns:
            raise _missing("tally for that engagement")
        return framed(topic, site, [engagements.tally_section(fight.tally_version)], fight)
    if turn is not None:
        if not (played := fight.turns.filter(number=turn).first()):
            raise _missing(f"turn {turn}")
        return framed(topic, site, [engagements.turn_section(played)], fight)
    captives = captives_of(topic) if _closed_the_topic(fight) else []
    return framed(topic, site, [*engagements.whole(fight), *captives], fight)


def framed(
    topic: Topic, site: str, body: Iterable[Section], fight: Engagement | None = None
) -> list[Section]:
    head: list[Block] = [Heading(str(fight or topic))]
    head += _dated(topic, fight)
    foot: list[Block] = []
    if topic.state == Topic.State.VOID:
        head.append(Strong("Void: staff have struck this topic out."))
    if fight:
        head += engagements.flags(fight)
        foot += engagements.seal(fight)
    elif topic.nature.outlasts_its_fights and not topic.is_over and not topic.typed_dice:
        foot.append(Line(f"Commitment for the next roll or fight: {topic.next_commitment}"))
    if site:
        foot.append(Link("The full record", site + (fight or topic).get_absolute_url()))
    return [head, *body, foot]


def _dated(topic: Topic, fight: Engagement | None) -> list[Block]:
    world = World.load()
    began, ended = (fight.opened_at, fight.settled_at) if fight else (topic.at, topic.finished_at)
    if ended and topic.state != Topic.State.VOID:
        words = " to ".join(dict.fromkeys(filter(None, map(world.dateline, (began, ended)))))
    else:
        words = (since := world.dateline(began)) and f"Began in {since}"
    return [Line(words)] if words else []


def _closed_the_topic(fight: Engagement) -> bool:
    is_storm = fight.occasion == Engagement.Occasion.STORM
    return bool(fight.outcome) and (is_storm or fight.outcome in fight.topic.outcome)


def told_in_passing(topic: Topic) -> Iterator[Section]:
    """The engagements that were fought and have no page of their own, such as duels."""
    for it in topic.engagements.exclude(kind__in=kinds_with_pages()).exclude(settled_at=None):
        yield [*engagements.result_section(it), *engagements.flags(it), *engagements.seal(it)]


def _engagement(topic: Topic, number: int | None) -> Engagement:
    """With no number, the latest that is fought in turns."""
    fights = topic.engagements
    found = fights.filter(number=number) if number else fights.filter(kind__in=kinds_with_turns())
    if not (fight := found.last()):
        raise _missing(f"engagement {number}" if number else "battle")
    return fight


def _missing(what: str) -> Refusal:
    return Refusal("not_found", f"This topic has no {what}.", status=404)
