from django.db import models

from battles.models.engagements import Engagement
from battles.models.topics import Sided, Topic
from battles.rules.sides import SIDES, Side, enemy_of
from warroom.world.models import Signed


class Post(Signed):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="posts")
    speaks_for = models.CharField(max_length=200)  # a side's name, or staff
    body = models.TextField()

    class Meta:
        ordering = ["id"]


class Offer(Sided, Signed):
    """Terms, or a challenge to single combat, from one side to the other."""

    class Outcome(models.TextChoices):
        PEACE = "peace", "Nobody fights, and both sides stay"
        ATTACKER_RETREATS = "attacker_retreats", "The attacker retreats"
        DEFENDER_RETREATS = "defender_retreats", "The defender retreats"
        ATTACKER_SURRENDERS = "attacker_surrenders", "The attacker surrenders"
        DEFENDER_SURRENDERS = "defender_surrenders", "The defender surrenders"

    class Stakes(models.TextChoices):
        HONOUR = "honour", "Honour alone: the fight goes on"
        RETREAT = "retreat", "The loser's side retreats"
        SURRENDER = "surrender", "The loser's side surrenders"

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        REFUSED = "refused"
        COUNTERED = "countered"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="offers")
    text = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)

    # For a challenge. With no character named, an unnamed champion fights.
    stakes = models.CharField(max_length=10, choices=Stakes, blank=True)
    duel = models.OneToOneField(Engagement, models.PROTECT, null=True, related_name="challenge")
    attacker_champion = models.CharField(max_length=60, blank=True)
    defender_champion = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return "the challenge" if self.stakes else "the terms"

    def get_absolute_url(self) -> str:
        return f"{self.topic.get_absolute_url()}#offer-{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def to_side(self) -> Side:
        return enemy_of(self.on)

    @property
    def champions(self) -> dict[Side, str]:
        return {"attacker": self.attacker_champion, "defender": self.defender_champion}

    @property
    def terms(self) -> str:
        """The outcome in words, with the sides' names."""
        words = self.get_outcome_display()
        for side in SIDES:
            if words.startswith(f"The {side}"):
                return words.replace(f"The {side}", self.topic.party(side).name)
        return words
