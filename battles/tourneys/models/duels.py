from django.db import models
from django.urls import reverse

from battles.rules.bouts.records import Bout, Round
from battles.tourneys.models.base import STAKES_CHOICES, Contest
from ledgers.models import Character
from warroom.accounts.models import Member


class Duel(Contest):
    class State(models.TextChoices):
        OFFERED = "offered", "Awaiting an answer"
        FIGHTING = "fighting", "Under way"
        FINISHED = "finished", "Finished"
        CALLED_OFF = "called_off", "Called off"
        VOID = "void", "Void"

    OPEN = (State.OFFERED, State.FIGHTING)
    OVER = (State.FINISHED, State.CALLED_OFF, State.VOID)
    VOIDABLE = (State.FIGHTING, State.FINISHED)

    state = models.CharField(max_length=10, choices=State, default=State.OFFERED, db_index=True)
    challenger = models.ForeignKey(Character, models.PROTECT, related_name="+")
    opponent = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Whose consent the challenge is. None if staff played the challenger.
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    stakes = models.CharField(max_length=12, choices=STAKES_CHOICES)
    at_once = models.BooleanField(default=False)
    phrases = models.JSONField(default=list)
    bout_data = models.JSONField(null=True)  # names and skills, fixed as it is accepted
    rounds_data = models.JSONField(default=list)  # only those that have been played
    winner = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return " against ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("duel", args=[self.pk])

    @property
    def pair(self) -> tuple[Character, Character]:
        return self.challenger, self.opponent

    @property
    def names(self) -> list[str]:
        return [it.name for it in (self.bout.entrants if self.bout else self.pair)]

    @property
    def bout(self) -> Bout | None:
        return Bout.model_validate(self.bout_data) if self.bout_data else None

    @property
    def rounds(self) -> list[Round]:
        return [Round.model_validate(it) for it in self.rounds_data]

    @property
    def next_round(self) -> int:
        return len(self.rounds_data) + 1

    @property
    def stamina(self) -> tuple[int, ...]:
        played = self.rounds_data
        return tuple(played[-1]["standing"]) if played else (self.rulings.stamina,) * 2

    @property
    def notice_key(self) -> str:
        return f"duel {self.pk}"
