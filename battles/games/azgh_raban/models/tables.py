from datetime import timedelta
from functools import cached_property
from typing import Any, cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.games.azgh_raban.models.patrons import Appearance, Judged, Patron
from battles.games.azgh_raban.rules.game import ROUNDS, Game, Player
from battles.games.azgh_raban.rules.splits import Split, checked_split, seal_of
from battles.games.azgh_raban.rules.throws import BeardRule
from battles.games.base import HostedGame
from warroom.accounts.models import Member

TIME_TO_TAKE_BACK = timedelta(days=1)


class Table(HostedGame, Judged):
    class State(models.TextChoices):
        INVITED = "invited", "A challenge"
        MEAL = "meal", "The meal and ale"
        TACTICS = "tactics", "Tactics"
        WAITING = "waiting", "Waiting for the call"
        ROLLING = "rolling", "Rolling"
        FINISHED = "finished", "Finished"
        VOID = "void", "Called off"

    OVER = (State.FINISHED, State.VOID)

    state = models.CharField(max_length=10, choices=State, db_index=True)
    judicator_agrees = models.BooleanField(default=True)
    former_judicator = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    durins_beard = models.CharField(max_length=20)
    is_knock_out = models.BooleanField(default=False)
    announced = models.PositiveIntegerField(default=0)  # how many rounds

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return " and ".join(seat.name for seat in self.pair)

    def save(self, **options: Any) -> None:
        """Leaves `revision` alone: the chat, which takes no lock, may have raised it since."""
        if not self._state.adding:
            names = {it.name for it in self._meta.concrete_fields} - {"id", "revision"}
            options.setdefault("update_fields", names)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("tavern-table", args=[self.pk])

    def save_news(self, *, is_a_move: bool = True) -> None:
        super().save_news(is_a_move=is_a_move)
        self.raise_revision()

    def raise_revision(self) -> None:
        """Which also locks the row."""
        row = Table.objects.filter(pk=self.pk)
        row.update(revision=models.F("revision") + 1)
        self.revision = row.values_list("revision", flat=True).get()

    @cached_property
    def pair(self) -> tuple["Seat", "Seat"]:
        first, second = self.seats.all()
        return first, second

    @property
    def is_over(self) -> bool:
        return self.state in self.OVER

    @property
    def shows_splits(self) -> bool:
        """A typed game that ended early may have done so by a slip, and be played on after all."""
        ended_early = (
            self.is_typed and self.state == self.State.FINISHED and self.announced < ROUNDS
        )
        if ended_early and any(seat.pools for seat in self.pair):
            return timezone.now() >= self.moved_at + TIME_TO_TAKE_BACK
        return self.is_over

    @property
    def round(self) -> int:
        """The one that is being played, or is next."""
        return self.announced + 1

    @property
    def has_begun(self) -> bool:
        """Whether the first round was called, which closes the bets and fixes the splits."""
        return self.announced > 0 or self.state == self.State.ROLLING or self.is_over

    @property
    def takes_bets(self) -> bool:
        """Not until the challenge is accepted, since only then is it known who is a dwarf."""
        return not (self.has_begun or self.is_typed or self.state == self.State.INVITED)

    @property
    def awaits_announcement(self) -> bool:
        return self.state == self.State.ROLLING and all(seat.has_rolled for seat in self.pair)

    @property
    def game(self) -> Game:
        """As far as it has been announced. It holds the splits, so show only its rounds."""
        first, second = self.pair
        start = Game(
            (first.player, second.player), cast(BeardRule, self.durins_beard), self.is_knock_out
        )
        game = start.after_rounds(zip(first.rolls[: self.announced], second.rolls, strict=False))
        for seat in self.pair:
            if seat.quit:
                return game.after_quitting(seat.number, refuses=seat.quit == Seat.Quit.REFUSED)
        return game

    def seat_of(self, member: Member | None) -> "Seat | None":
        return next((it for it in self.pair if member and it.patron.member_id == member.pk), None)


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().select_related("patron__member")


class Seat(Appearance):
    class Outcome(models.TextChoices):
        WON = "won"
        DRAWN = "drawn"
        LOST = "lost"

    class Quit(models.TextChoices):
        REFUSED = "refused"
        FORFEITED = "forfeited"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    is_coward = models.BooleanField(default=False)  # and so penalised in this game
    has_accepted = models.BooleanField(default=True)
    has_eaten = models.BooleanField(default=False)
    pools = models.JSONField(null=True)
    salt = models.CharField(max_length=32, blank=True)
    phrase = models.CharField(max_length=100, blank=True)
    rolls = models.JSONField(default=list)
    quit = models.CharField(max_length=10, choices=Quit, blank=True)

    # Written when the game finishes, for the records.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    rounds_won = models.PositiveSmallIntegerField(default=0)
    perfect_strikes = models.PositiveSmallIntegerField(default=0)
    durins_beards = models.PositiveSmallIntegerField(default=0)
    binaskaths = models.PositiveSmallIntegerField(default=0)

    objects = SeatManager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_to_a_seat")]

    @property
    def split(self) -> Split | None:
        return checked_split(self.pools) if self.pools else None

    @property
    def seal(self) -> str:
        return seal_of(self.split, self.salt) if self.split else ""

    @property
    def player(self) -> Player:
        return Player(self.name, self.split, self.is_dwarf, self.is_coward)

    @property
    def record(self) -> dict[str, int]:
        """What it adds to its patron's."""
        if not self.outcome:
            return {}
        return {
            self.outcome: 1,
            "perfect_strikes": self.perfect_strikes,
            "durins_beards": self.durins_beards,
            "binaskaths": self.binaskaths,
            "refusals": int(self.quit == self.Quit.REFUSED),
        }

    @property
    def has_rolled(self) -> bool:
        """In the round that is being played."""
        return len(self.rolls) > self.table.announced

    @property
    def may_refuse(self) -> bool:
        """The third round: at 0-2, and until it has rolled again."""
        return self.table.game.may_refuse == self.number and not self.has_rolled


class Brand(models.Model):
    """A coward's brand under one judicator. One that lasts a tournament is on its entrant."""

    patron = models.ForeignKey(Patron, models.CASCADE, related_name="brands")
    judicator = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    earned_at = models.OneToOneField(Table, models.CASCADE, related_name="brand")
    served_at = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="brands_served")


class ChatLine(models.Model):
    class Kind(models.TextChoices):
        SPEECH = "speech"
        EMOTE = "emote"
        CALL = "call"  # the judicator's words in the ritual
        EVENT = "event"

    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=220, blank=True)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]


class Onlooker(models.Model):
    """One whom the judicator has dealt with."""

    class Standing(models.TextChoices):
        WELCOME = "welcome", "Welcome to speak"
        HUSHED = "hushed", "Hushed"
        REMOVED = "removed", "Removed from the table"

    table = models.ForeignKey(Table, models.CASCADE, related_name="onlookers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    standing = models.CharField(max_length=10, choices=Standing)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "member"], name="one_standing")]
