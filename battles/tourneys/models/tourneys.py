from typing import cast

from django.db import models
from django.urls import reverse

from battles.rules.bouts.events import Match
from battles.rules.bouts.records import IN_PAIRS, KIND_NAMES, Kind, Stakes
from battles.rules.brackets import stage_name
from battles.tourneys.models.base import STAKES_CHOICES, Contest
from ledgers.models import Character, Good, House, Place
from warroom.accounts.models import Member
from warroom.core.words import amount_of

EVENT_NAMES: dict[Kind, str] = KIND_NAMES | {"duel": "Duels"}  # in the order that they are held
EVENT_CHOICES: list[tuple[str, str]] = list(EVENT_NAMES.items())


class Tourney(Contest):
    class State(models.TextChoices):
        OPEN = "open", "Open to entries"
        DRAWING = "drawing", "Awaiting the draw"  # which waits for the beacon
        PLAYING = "playing", "Under way"
        FINISHED = "finished", "Finished"
        CALLED_OFF = "called_off", "Called off"
        VOID = "void", "Void"

    OPEN = (State.OPEN, State.DRAWING, State.PLAYING)
    OVER = (State.FINISHED, State.CALLED_OFF, State.VOID)
    VOIDABLE = (State.DRAWING, State.PLAYING, State.FINISHED)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    name = models.CharField(max_length=80)
    place = models.ForeignKey(Place, models.PROTECT, related_name="tourneys")
    host = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    good = models.ForeignKey(Good, models.PROTECT, related_name="+")  # that the prizes are in
    closes_at = models.DateTimeField()
    round_every = models.DurationField(null=True)  # None plays it all at once
    due_at = models.DateTimeField(null=True, db_index=True)  # the draw, or the next round
    rounds_played = models.PositiveSmallIntegerField(default=0)
    returned = models.PositiveBigIntegerField(default=0)  # to the host, of what was set aside

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tourney", args=[self.pk])

    @property
    def next_round(self) -> int:
        return self.rounds_played + 1

    @property
    def purse(self) -> int:
        return sum(it.prize + it.second_prize for it in self.events.all())

    @property
    def posted_parts(self) -> list[str]:
        events = Event.objects.filter(tourney=self)
        return [
            "purse",
            "prizes",
            *(f"{it.kind}:{n + 1}" for it in events for n in range(it.stages)),
        ]

    def in_goods(self, amount: int) -> str:
        return amount_of(amount, self.good.name.lower())

    @property
    def notice_key(self) -> str:
        return f"tourney {self.pk}"


class Event(models.Model):
    tourney = models.ForeignKey(Tourney, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=20, choices=EVENT_CHOICES)
    stakes = models.CharField(max_length=12, choices=STAKES_CHOICES, blank=True)
    prize = models.PositiveBigIntegerField(default=0)
    second_prize = models.PositiveBigIntegerField(default=0)
    stages = models.PositiveSmallIntegerField(default=0)  # from the draw; none if too few came
    stages_played = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tourney", "kind"], name="held_once")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def terms(self) -> tuple[Kind, Stakes | None]:
        """As the types that the rules take."""
        return cast(Kind, self.kind), cast(Stakes, self.stakes) or None

    @property
    def is_knock_out(self) -> bool:
        return self.kind in IN_PAIRS

    @property
    def is_risky(self) -> bool:
        return self.stakes not in ("", "blunted")

    @property
    def is_to_come(self) -> bool:
        """Once the draw is made."""
        return self.stages_played < self.stages


class Entrant(models.Model):
    """A character, or a guest whom staff add by name and who is in no ledger."""

    tourney = models.ForeignKey(Tourney, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=60)  # as the heralds call it
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # Who consented to the stakes. None if staff played the character.
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    is_mystery = models.BooleanField(default=False)
    is_masked = models.BooleanField(default=False)  # still
    guests_skill = models.SmallIntegerField(default=0)
    phrase = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tourney", "character"], name="enters_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tourney", args=[self.tourney_id])

    @property
    def full_name(self) -> str:
        is_unmasked = self.is_mystery and not self.is_masked
        return f"{self.name} ({self.character})" if is_unmasked else self.name


class Entry(models.Model):
    """One entrant in one event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="entries")
    lot = models.PositiveSmallIntegerField(null=True)  # None until the draw
    has_withdrawn = models.BooleanField(default=False)
    has_forfeited = models.BooleanField(default=False)  # could not fight when the round came
    out_in = models.PositiveSmallIntegerField(null=True)  # the stage
    harm = models.CharField(max_length=10, blank=True)
    place = models.PositiveSmallIntegerField(null=True)  # 1 or 2
    won = models.PositiveBigIntegerField(default=0)
    paid_to = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "entrant"], name="one_entry_each")]

    @property
    def is_still_in(self) -> bool:
        is_over = self.lot is not None and not self.event.is_to_come
        return not (self.has_withdrawn or self.out_in or is_over)

    @property
    def standing(self) -> str:
        """How it went, in a few words. Nothing while it is still to come."""
        if self.place:
            how = "champion" if self.place == 1 else "runner-up"
        elif self.has_withdrawn or self.has_forfeited:
            how = "withdrawn" if self.has_withdrawn else "did not take the field"
        elif self.out_in and self.event.is_knock_out:
            stage = stage_name(self.out_in, self.event.stages).lower().removeprefix("the ")
            how = f"out in {stage}" if stage.startswith("round") else f"out in the {stage}"
        else:
            how = "out" * bool(self.out_in)
        return f"{how}, and {self.harm.replace('dead', 'killed')}" if self.harm else how


class PlayedMatch(models.Model):
    """`data` has all of it. The other columns let a bracket be drawn without reading that."""

    tourney = models.ForeignKey(Tourney, models.CASCADE, related_name="matches")
    event = models.ForeignKey(Event, models.CASCADE, related_name="matches")
    number = models.PositiveSmallIntegerField()  # within the tourney
    stage = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    winner = models.PositiveSmallIntegerField(null=True)  # a lot
    was_fought = models.BooleanField()
    brief = models.CharField(max_length=60)
    words = models.TextField()
    data = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "stage", "slot"], name="fought_once"),
            models.UniqueConstraint(fields=["tourney", "number"], name="match_numbered_once"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("tourney-match", args=[self.tourney_id, self.number])

    @property
    def match(self) -> Match:
        return Match.model_validate(self.data)
