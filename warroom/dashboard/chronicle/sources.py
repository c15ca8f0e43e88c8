"""Each kind of news, read from the rows as they now stand, and as a visitor may see them.

To add a kind, write a function of a `Span` that takes its rows `within` it, and list it in SOURCES.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Concat, Greatest
from django.urls import reverse

from battles.access import visible_topics
from battles.models import Engagement, Topic
from battles.plots.access import revealed_plots
from battles.plots.models import Plot
from battles.tourneys.access import visible_duels
from battles.tourneys.models import Duel, Tourney
from ledgers.access import visible_entries, visible_movements
from ledgers.models import Cause, Character, Entry, Imprint, Movement, Resource
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted, listed, mid_sentence
from warroom.dashboard.chronicle.spans import Span
from warroom.world.models import StaffLogEntry

MAX_LINES = 500
_VISITOR = Viewer()
_AN_IMPORT = timedelta(minutes=5)  # takes less than this


@dataclass(frozen=True)
class News:
    id: str  # outlasts a correction, so that a feed's reader is not told again
    kind: str
    at: datetime
    text: str
    url: str


def within(span: Span, rows: QuerySet[Any], moment: str | Combinable) -> list[Any]:
    """Oldest first, each with its `told_at`. One row over the limit shows that there were more."""
    dated = rows.annotate(told_at=F(moment) if isinstance(moment, str) else moment)
    found = dated.filter(told_at__gte=span.start, told_at__lt=span.end)
    return list(found.order_by("-told_at", "-pk")[: MAX_LINES + 1])[::-1]


def _news(name: str, kind: str, row: Any, text: str) -> News:
    return News(f"{name}-{row.pk}", kind, row.told_at, text, row.get_absolute_url())


def departures(span: Span) -> Iterator[News]:
    # A pause moves `set_out_at`, so the staff log says when it really was.
    accepted = Q(summary__startswith="Accepted ") | Q(summary__startswith="The site accepted ")
    logged = StaffLogEntry.objects.filter(accepted, movement_id=OuterRef("pk")).values("at")[:1]
    on_the_road = Q(state=Movement.State.ACCEPTED)
    # One that arrived at once, or a retreat, is told only by its arrival.
    was_on_it = Q(arrives_at__gte=span.start, arrives_at__gt=F("set_out_at"))
    marches = _marches().filter(on_the_road | was_on_it, is_retreat=False, at__lt=span.end)
    for it in within(span, marches, Coalesce(Subquery(logged), Greatest("at", "set_out_at"))):
        verb = "sails" if it.force.is_fleet else "marches"
        way = ", and turns back" if it.is_falling_back else ""
        goal = "" if way else f" for {mid_sentence(it.destination.name)}"
        text = f"{it.force.house} {verb} from {mid_sentence(it.origin.name)}{goal}{_with(it)}{way}."
        yield _news("departure", "march", it, text)


def arrivals(span: Span) -> Iterator[News]:
    for it in within(span, _marches().filter(state=Movement.State.ARRIVED), "arrives_at"):
        verb = "falls back to" if it.is_falling_back else "reaches"
        text = f"{it.force.house} {verb} {mid_sentence(it.destination.name)}{_with(it)}."
        yield _news("arrival", "march", it, text)


def _marches() -> QuerySet[Movement]:
    made = visible_movements(_VISITOR).filter(
        state__in=(Movement.State.ACCEPTED, Movement.State.ARRIVED)
    )
    return made.select_related("force__house", "origin", "destination")


def _with(march: Movement) -> str:
    sizes = ((march.ships, "ship", "ships"), (march.men, "man", "men"))
    strength = listed(counted(*it) for it in sizes if it[0])
    return f" with {strength}" if strength else ""


def attacks(span: Span) -> Iterator[News]:
    for it in within(span, _topics().select_related("place").prefetch_related("parties"), "at"):
        verb = "besieges" if it.is_siege else "attacks"
        sides = f"{it.party('attacker')} {verb} {it.party('defender')}"
        text = f"{sides} at {mid_sentence(it.place.name)}."
        yield _news("attack", "siege" if it.is_siege else "battle", it, text)


def fights_within_topics(span: Span) -> Iterator[News]:
    """Assaults, raids, sallies and single combats, unless the topic's own result tells of them."""
    fights = (
        Engagement.objects.filter(Exists(_topics().filter(pk=OuterRef("topic"))))
        .filter(stage=Engagement.Stage.SETTLED)
        .filter(Q(topic__castle__isnull=False) | Q(kind__in=Engagement.COMBATS))
        .exclude(occasion=Engagement.Occasion.STORM)
        .exclude(topic__outcome__contains=F("outcome"))
        .select_related("topic")
        .defer("proof_data", "shown_dice")
    )
    for it in within(span, fights, "settled_at"):
        kind = "duel" if it.kind in Engagement.COMBATS else "siege"
        yield _news("fight", kind, it, f"{it.topic}, {it.name.lower()}: {it.outcome}")


def results(span: Span) -> Iterator[News]:
    for it in within(span, _topics().filter(state=Topic.State.FINISHED), "finished_at"):
        kind = "battle" if not it.is_siege else "castle" if it.result == "attacker" else "siege"
        yield _news("result", kind, it, f"{it}: {it.outcome}")


def _topics() -> QuerySet[Topic]:
    never_were = Q(state=Topic.State.VOID) | Q(outcome__startswith="Called off by staff")
    return visible_topics(_VISITOR).exclude(never_were)


def castles_handed_over(span: Span) -> Iterator[News]:
    """By a deal or by staff. One that falls is told by its siege's result."""
    # Asked for those with no topic, SQLite would search by that, and so read every posting.
    imprints = Imprint.objects.filter(model="castle").exclude(posting__topic_id__isnull=False)
    postings = imprints.values("posting")
    notes = visible_entries(_VISITOR).filter(
        posting__in=postings, resource=Resource.RECORD, detail__contains=" passes to "
    )
    for it in within(span, notes.select_related("house"), "posting__at"):
        text = f"{it.told}, from {it.house}."
        yield News(f"castle-{it.pk}", "castle", it.told_at, text, it.house.get_absolute_url())


def deaths(span: Span) -> Iterator[News]:
    """Worded by their cause, not by the journal, so a plot's reads like any that staff record."""
    dead = Character.objects.filter(pk=OuterRef("row_id"), state=Character.State.DEAD)
    topic = _topics().filter(pk=OuterRef("posting__topic_id"))
    fight = Engagement.objects.filter(pk=OuterRef("posting__engagement_id"))
    in_the_open = Q(Exists(topic)) | Q(posting__cause=Cause.TOURNEY)
    in_a_ledger = Q(posting__topic_id=None, row_id__in=listed_characters(_VISITOR).values("pk"))
    told_by_a_duel = Q(posting__cause=Cause.DUEL) | Q(
        Exists(fight.filter(kind=Engagement.Kind.CHAMPIONS))
    )
    every = Imprint.objects.filter(model="character", after__state=Character.State.DEAD.value)
    died_again = Exists(every.filter(row_id=OuterRef("row_id"), pk__gt=OuterRef("pk")))
    standing = every.filter(Exists(dead), ~died_again, in_the_open | in_a_ledger, ~told_by_a_duel)
    named = standing.select_related("posting").annotate(
        who=Subquery(dead.values("name")), battle=Subquery(topic.values("title"))
    )
    lately = named.annotate(of=Subquery(dead.values("house"))).filter(~_came_dead_in_a_sheet())
    # One that a correction brought about belongs to the day of the battle.
    for it in within(span, lately, Coalesce(Subquery(fight.values("settled_at")), "posting__at")):
        how, url = "dies", Character(pk=it.row_id).url_in_list
        if it.battle:
            how = f"falls in {mid_sentence(it.battle)}"
            url = reverse("topic", args=[it.posting.topic_id])
        elif it.posting.cause == Cause.TOURNEY:
            how, url = f"is killed at {mid_sentence(it.posting.label)}", it.posting.url
        elif it.posting.cause == Cause.EXECUTION:
            how = "is executed"
        yield News(f"death-{it.row_id}", "death", it.told_at, f"{it.who} {how}.", url)


def _came_dead_in_a_sheet() -> Exists:
    """An import adds its long dead and then records their deaths, which are no news."""
    added = Entry.objects.filter(
        house=OuterRef("of"),
        is_daily=False,
        detail=Concat(OuterRef("who"), Value(": added")),
        posting__reason=OuterRef("posting__reason"),
        posting__at__gte=OuterRef("posting__at") - _AN_IMPORT,
    )
    return Exists(added)


def duels(span: Span) -> Iterator[News]:
    fought = visible_duels(_VISITOR).filter(state=Duel.State.FINISHED).defer("proof_data")
    for it in within(span, fought, "ended_at"):
        yield _news("duel", "duel", it, it.outcome)


def tourneys_announced(span: Span) -> Iterator[News]:
    held = Tourney.objects.filter(state__in=(*Tourney.OPEN, Tourney.State.FINISHED))
    for it in within(span, held.select_related("place").defer("proof_data"), "at"):
        text = f"{it} is announced, to be held at {mid_sentence(it.place.name)}."
        yield _news("tourney", "tourney", it, text)


def tourneys_won(span: Span) -> Iterator[News]:
    finished = Tourney.objects.filter(state=Tourney.State.FINISHED).defer("proof_data")
    for it in within(span, finished, "ended_at"):
        yield _news("champions", "tourney", it, f"{it}: {it.outcome}")


def plots(span: Span) -> Iterator[News]:
    revealed = revealed_plots(_VISITOR).exclude(state=Plot.State.VOID).defer("proof_data")
    for it in within(span, revealed, "revealed_at"):
        yield _news("plot", "plot", it, f"A plot comes to light: “{it}”.")


# News of the same instant is told in this order.
SOURCES: list[Callable[[Span], Iterator[News]]] = [
    departures,
    arrivals,
    attacks,
    fights_within_topics,
    results,
    castles_handed_over,
    duels,
    tourneys_announced,
    deaths,
    tourneys_won,
    plots,
]
