from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.games.azgh_raban.models.patrons import Appearance, Judged
from battles.games.azgh_raban.models.tables import Table
from warroom.accounts.models import Member

MAX_ENTRANTS = 128


class Tournament(Judged):
    class Kind(models.TextChoices):
        ROUND_ROBIN = "round_robin", "Round robin"
        KNOCK_OUT = "knock_out", "Knock-out"

    class State(models.TextChoices):
        OPEN = "open", "Open to entries"
        PLAYING = "playing", "Being played"
        FINISHED = "finished", "Finished"
        VOID = "void", "Called off"

    OVER = (State.FINISHED, State.VOID)

    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=12, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    organiser = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tavern-tournament", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.state in self.OVER

    @property
    def is_knock_out(self) -> bool:
        return self.kind == self.Kind.KNOCK_OUT


class Entrant(Appearance):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    lot = models.PositiveSmallIntegerField(default=0)  # drawn at the start
    is_coward = models.BooleanField(default=False)  # for the rest of the tournament
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["lot", "id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "patron"], name="one_entry")]

    def get_absolute_url(self) -> str:
        return reverse("tavern-tournament", args=[self.tournament_id])


class Fixture(models.Model):
    """One pairing. Once it is done, no table means a bye or a walkover."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    stage = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="fixture")
    winner = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    is_done = models.BooleanField(default=False)

    class Meta:
        ordering = ["stage", "slot"]

    @property
    def entrants(self) -> list[Entrant]:
        return [it for it in (self.first, self.second) if it]
