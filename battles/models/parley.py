from typing import cast

from django.db import models

from battles.models.engagements import Engagement
from battles.models.topics import Sided, Topic
from battles.rules.bouts.records import STAKES_NAMES
from battles.rules.bouts.records import Stakes as Peril
from battles.rules.sides import SIDES, Side, enemy_of
from ledgers.bundles import Bundle
from ledgers.models import Castle, Character, House
from warroom.core.contest_rulings import ContestRulings
from warroom.world.models import Signed

_IN_A_SIEGE = {
    "peace": "The siege ends, and both sides stay",
    "attacker_retreats": "The attacker lifts the siege and leaves",
    "defender_retreats": "The defender yields the castle, and its garrison marches out free",
    "defender_surrenders": "The defender yields the castle, and its garrison is taken captive",
}


class Remark(Signed):
    """What a member writes in a topic's parley. Pages and the API call it a post."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="posts")
    speaks_for = models.CharField(max_length=200)  # a side's name, or staff
    body = models.TextField()
    html = models.TextField(blank=True)  # the body, rendered once
    removed_by = models.CharField(max_length=150, blank=True)  # staff, who erased its words

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"a post by {self.actor_name}"

    def get_absolute_url(self) -> str:
        return f"{self.topic.get_absolute_url()}#post-{self.pk}"


class Offer(Sided, Signed):
    """Terms, or a challenge to single combat, from one side to the other."""

    class Outcome(models.TextChoices):
        GOES_ON = "goes_on", "The siege goes on"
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
    html = models.TextField(blank=True)  # the text, rendered once
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    # What each side hands over, by side, and the same in words as it was when offered.
    promises_data = models.JSONField(default=dict)
    promises_text = models.TextField(blank=True)
    # The Houses that pay and are paid, whoever leads the sides by the time that it is accepted.
    attacker_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    defender_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    agreed_by = models.JSONField(default=dict)  # by side: who gave that House's word to pay
    castle_to = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")

    # For a challenge. With no character named, an unnamed champion fights.
    stakes = models.CharField(max_length=10, choices=Stakes, blank=True)
    duel = models.OneToOneField(Engagement, models.PROTECT, null=True, related_name="challenge")
    attacker_champion = models.CharField(max_length=60, blank=True)
    defender_champion = models.CharField(max_length=60, blank=True)
    # For one between characters: what they risk, and the contests' house rules as it was made.
    duel_stakes = models.CharField(max_length=12, choices=list(STAKES_NAMES.items()), blank=True)
    duel_settings = models.JSONField(null=True)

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
    def promises(self) -> dict[Side, Bundle]:
        data = self.promises_data
        return {side: Bundle.model_validate(data[side]) for side in SIDES if side in data}

    @property
    def houses(self) -> dict[Side, House]:
        """None for a challenge."""
        named = zip(SIDES, (self.attacker_house, self.defender_house), strict=True)
        return {side: house for side, house in named if house}

    @property
    def awaited_houses(self) -> dict[Side, House]:
        """Those that would pay, and whose holders have not yet agreed to."""
        return {side: self.houses[side] for side in self.promises if side not in self.agreed_by}

    @property
    def castles(self) -> models.QuerySet[Castle]:
        """All that would change hands."""
        promised = [pk for bundle in self.promises.values() for pk in bundle.castles]
        return Castle.objects.filter(
            pk__in=[*promised, *[self.topic.castle_id] * self.yields_castle]
        )

    @property
    def yields_castle(self) -> bool:
        return self.topic.is_siege and self.outcome.startswith("defender")

    @property
    def to_side(self) -> Side:
        return enemy_of(self.on)

    @property
    def champions(self) -> dict[Side, str]:
        return {"attacker": self.attacker_champion, "defender": self.defender_champion}

    @property
    def peril(self) -> Peril:
        """`duel_stakes`, as the type that the rules take."""
        return cast(Peril, self.duel_stakes)

    @property
    def contest_rulings(self) -> ContestRulings:
        return ContestRulings.model_validate(self.duel_settings)

    @property
    def terms(self) -> str:
        """The outcome in words, with the sides' names."""
        in_siege = _IN_A_SIEGE.get(self.outcome) if self.topic.is_siege else None
        words = in_siege or self.get_outcome_display()
        for side in SIDES:
            if words.startswith(f"The {side}"):
                return words.replace(f"The {side}", self.topic.party(side).name)
        return words


class Champion(Sided):
    """A character who is named to fight a challenge. One who stood down still sees the topic."""

    offer = models.ForeignKey(Offer, models.CASCADE, related_name="named")
    character = models.ForeignKey(Character, models.PROTECT, related_name="championings")
    consented_by = models.CharField(max_length=150, blank=True)
    has_left = models.BooleanField(default=False)
    has_refused = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["offer", "side"],
                condition=models.Q(has_left=False),
                name="one_champion_a_side",
            )
        ]

    def __str__(self) -> str:
        return self.character.name

    def get_absolute_url(self) -> str:
        return self.offer.get_absolute_url()

    @property
    def topic(self) -> Topic:
        return self.offer.topic

    @property
    def is_awaited(self) -> bool:
        """Its player has yet to consent, and must."""
        return not (self.has_left or self.consented_by) and self.offer.duel_stakes != "blunted"
