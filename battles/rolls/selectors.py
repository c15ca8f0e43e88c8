from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from battles.access import of_a_visible_topic, visible_topics
from battles.dice.derived import commitment_to
from battles.models import Topic
from battles.rolls.access import visible_rolls, visible_series
from battles.rolls.models import IDS_IN_A_BLOCK, Roll, Series
from battles.rules.rolls.tables import Row, row_for, spans
from ledgers.access import played_by
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer


def listed_rolls(viewer: Viewer) -> QuerySet[Roll]:
    return visible_rolls(viewer).select_related("topic", "beacon")


def public_rolls(viewer: Viewer) -> QuerySet[Roll]:
    """Without those that are numbered apart, which are listed with their own series."""
    return listed_rolls(viewer).filter(pk__lt=IDS_IN_A_BLOCK)


def made_with(roll: Roll) -> list[Roll]:
    return list(Roll.objects.filter(pk__in=roll.made_together).select_related("topic", "beacon"))


def series_of(member: Member, topic: Topic | None = None) -> Series:
    """It is not saved until its first roll."""
    found = Series.objects.filter(member=member, topic=topic).first()
    return found or Series(member=member, topic=topic, next_secret=_first_secret(member, topic))


def _first_secret(member: Member, topic: Topic | None) -> str:
    """Derived from the site's key, so that a page can commit to it without writing anything."""
    whose = f"{member.pk} {member.date_joined.timestamp()} {topic.pk if topic else 0}"
    return salted_hmac("warroom-first-roll", whose, algorithm="sha256").hexdigest()


@dataclass(frozen=True)
class Record:
    """What a viewer is told of a series."""

    series: Series

    @property
    def next_number(self) -> int:
        return self.series.count + 1

    @property
    def next_commitment(self) -> str:
        return commitment_to(self.series.next_secret)


def record_of(viewer: Viewer, member_id: int, topic_id: int | None) -> Record | None:
    """None if there is none to see. Members see their own before it has any roll."""
    seen = visible_series(viewer).select_related("member", "topic")
    if found := seen.filter(member=member_id, topic=topic_id).first():
        return Record(found)
    if viewer.member is None or viewer.member.pk != member_id:
        return None
    if topic_id is None:
        return Record(series_of(viewer.member))
    topic = visible_topics(viewer).filter(pk=topic_id, is_hidden=True).first()
    return Record(series_of(viewer.member, topic)) if topic else None


def withheld_from(viewer: Viewer, series: Series) -> QuerySet[Roll]:
    """Those whose topic has since been hidden. Only their numbers may be shown."""
    rolls = Roll.objects.filter(series=series.pk or 0, topic__is_hidden=True)
    return rolls.exclude(of_a_visible_topic(viewer))


def characters_played_by(member: Member) -> QuerySet[Character]:
    return played_by(member).filter(state__in=[Character.State.FREE, Character.State.CAPTIVE])


def rows_shown(rows: tuple[Row, ...], total: int | None = None) -> list[tuple[str, str, bool]]:
    """Each row's totals in words, its outcome, and whether it is the one for `total`."""
    hit = None if total is None else row_for(total, rows)
    return [(span, rows[at].outcome, at == hit) for at, span in enumerate(spans(rows))]
