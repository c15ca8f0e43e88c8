from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.core.contest_rulings import ContestRulings
from warroom.core.house_rules import HouseRules
from warroom.core.rulings import Rulings
from warroom.core.values import Value
from warroom.world.calendar import Calendar
from warroom.world.dates import Almanac, day_in_words

LATE_AFTER = timedelta(minutes=5)
BEHIND_AFTER = timedelta(minutes=1)
STOPPAGES_KEPT = 200


def next_midnight() -> datetime:
    return datetime.combine(timezone.now().date() + timedelta(days=1), time(), UTC)


class World(models.Model):
    """The one row that describes this installation's game world. Every writer locks it first."""

    name = models.CharField(max_length=60, default="Warroom")
    banner = models.ForeignKey("pictures.Picture", models.SET_NULL, null=True, related_name="+")
    house_rules = models.JSONField(default=dict)  # only those that differ from the defaults
    hides_ledgers = models.BooleanField(default=False)  # every House's, from all but its holders
    deadline = models.DurationField(default=timedelta(hours=48))  # for a player whom others await
    rolls_when_late = models.BooleanField(default=False)  # the site does, past the deadline
    shows_odds = models.BooleanField(default=True)

    # Whether the site itself accepts a march that follows the roads, and which it leaves to staff.
    accepts_marches = models.BooleanField(default=False)
    except_secret = models.BooleanField(default=True)
    except_into_others = models.BooleanField(default=True)

    # Drawn afresh by every writer, so an answer that was worked out under it is still true. A
    # counter could come round again after a restore.
    stamp = models.BigIntegerField(default=0)

    # The clock's settings.
    time_zone = models.CharField(max_length=64, default="UTC")
    day_length = models.DurationField(default=timedelta(days=1))
    anchor = models.DateTimeField(default=next_midnight)
    weekdays_off = models.JSONField(default=list)
    dates_off = models.JSONField(default=list)
    hold_after = models.DurationField(default=timedelta(days=2))

    # Where the clock stands.
    day = models.PositiveIntegerField(default=0)  # how many have ended
    next_day_at = models.DateTimeField(default=next_midnight)
    # While the last of those is being worked through: how far that has come.
    unfinished_day = models.JSONField(default=dict)
    behind_since = models.DateTimeField(null=True)  # when a catch-up's first day was due
    paused_at = models.DateTimeField(null=True)
    last_ran_at = models.DateTimeField(null=True)  # the last sweep
    attended_at = models.DateTimeField(default=timezone.now)  # the last time that it was up to date
    # The latest pauses and outages, in order and apart: when each began and ended.
    stoppages = models.JSONField(default=list)

    almanac_data = models.JSONField(default=dict)  # the world's own months

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_world")]

    @classmethod
    def load(cls) -> "World":
        """In SQL, since building the query would take as long again."""
        return cls.objects.raw(f"SELECT * FROM {cls._meta.db_table}")[0]

    @property
    def rulings(self) -> Rulings:
        return Rulings.model_validate(self._changes_to(Rulings))

    @property
    def contest_rulings(self) -> ContestRulings:
        return ContestRulings.model_validate(self._changes_to(ContestRulings))

    @property
    def all_rulings(self) -> HouseRules:
        return HouseRules.model_validate(self.house_rules)

    def _changes_to(self, part: type[Value]) -> dict[str, object]:
        return {name: it for name, it in self.house_rules.items() if name in part.model_fields}

    @property
    def calendar(self) -> Calendar:
        dates_off = frozenset(map(date.fromisoformat, self.dates_off))
        zone = ZoneInfo(self.time_zone)
        return Calendar(self.anchor, self.day_length, zone, frozenset(self.weekdays_off), dates_off)

    @cached_property
    def almanac(self) -> Almanac:
        stored = Almanac.model_validate(self.almanac_data)
        return stored.with_pause(self.paused_at, None) if self.paused_at else stored

    @property
    def next_month_at(self) -> datetime | None:
        return None if self.paused_at else self.almanac.next_month_at(timezone.now())

    def real_day(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def dateline(self, moment: datetime) -> str:
        """The world's date beside the real one, or nothing if there is no calendar."""
        own = self.almanac.in_words(moment)
        return own and f"{own} ({day_in_words(self.real_day(moment))})"

    @property
    def today(self) -> str:
        return self.dateline(timezone.now())

    @property
    def day_ends_at(self) -> time:
        return self.calendar.clock_time

    @property
    def is_held(self) -> bool:
        """Days were missed in a long outage, and staff have yet to say whether they count."""
        now = timezone.now()
        was_down = now - self.attended_at > self.hold_after
        return was_down and self.next_day_at <= now and not self.paused_at

    @property
    def is_overdue(self) -> bool:
        """The next day should have begun to end a while ago."""
        return not self.stopped_at and timezone.now() - self.next_day_at > BEHIND_AFTER

    @property
    def is_catching_up(self) -> bool:
        is_in_a_late_day = bool(self.unfinished_day and self.behind_since) and not self.is_held
        return self.is_overdue or is_in_a_late_day

    @property
    def percent_caught_up(self) -> int:
        began = self.behind_since or self.next_day_at
        missed = max(timezone.now() - began, BEHIND_AFTER)
        return min(int(100 * (self.next_day_at - began) / (missed + self.day_length)), 99)

    @property
    def is_late(self) -> bool:
        return timezone.now() - (self.last_ran_at or self.attended_at) > LATE_AFTER

    @property
    def stopped_at(self) -> datetime | None:
        """Since when it has been paused or held. Until that ends, nothing falls due."""
        return self.attended_at if self.is_held else self.paused_at

    @property
    def marching_time(self) -> datetime:
        """What a march's times are measured against. A pause stops it, and then moves them."""
        return self.paused_at or timezone.now()

    def time_run_since(self, moment: datetime) -> timedelta:
        """Without pauses and outages, which no deadline counts."""
        now = timezone.now()
        spans = self._stoppages_with(self.stopped_at or now, now)
        stopped = (ended - max(began, moment) for began, ended in spans if ended > moment)
        return now - moment - sum(stopped, timedelta())

    def note_stoppage(self, began: datetime) -> None:
        """Of one that ends now. The caller holds the lock."""
        spans = self._stoppages_with(began, timezone.now())[-STOPPAGES_KEPT:]
        self.stoppages = [[moment.isoformat() for moment in span] for span in spans]
        # The date stands still in a pause, but not in an outage.
        if self.almanac_data and began == self.paused_at:
            ended = self.almanac.with_pause(began, timezone.now())
            self.almanac_data = ended.model_dump(mode="json")
        self.save(update_fields=["stoppages", "almanac_data"])

    def _stoppages_with(self, began: datetime, ended: datetime) -> list[tuple[datetime, datetime]]:
        """The newest takes in any that it overlaps, such as an outage in a pause."""
        spans = [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in self.stoppages]
        while spans and spans[-1][1] >= began:
            began = min(began, spans.pop()[0])
        return [*spans, (began, ended)]


class Signed(models.Model):
    """Something that a member did. The name is copied, so that it outlives the account."""

    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


def signed_by(actor: Member | None) -> dict[str, object]:
    """The fields of a `Signed` row. No actor means the site itself."""
    return {"actor": actor, "actor_name": actor.username if actor else ""}


class StaffLogEntry(Signed):
    summary = models.TextField()
    reason = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)
    # What it tells of, in case that is hidden.
    house_id = models.BigIntegerField(null=True)
    other_house_id = models.BigIntegerField(null=True)
    topic_id = models.BigIntegerField(null=True)
    movement_id = models.BigIntegerField(null=True, db_index=True)
    # Whether the actor held a House in the battle that the action touched.
    interested = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]


class Receipt(models.Model):
    """The answer that a write got, so that sending it again repeats the answer, not the write."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    answer = models.JSONField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_receipt")]
