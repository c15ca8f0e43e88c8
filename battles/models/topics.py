from enum import StrEnum, auto
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.dice.derived import commitment_to
from battles.kinds.table import TOPIC_KINDS, TopicKind, topic_choices
from battles.models.wars import War
from battles.rules.sides import SIDES, Side
from battles.rules.systems import GUIDE, RuleSystem, rules_for
from ledgers.models import Blockade, Castle, Claim, Force, House, Movement, Place
from warroom.accounts.models import Member
from warroom.core.rulings import Rulings
from warroom.world.models import Signed

SIDE_CHOICES = [(side, side.title()) for side in SIDES]


class Sided(models.Model):
    side = models.CharField(max_length=8, choices=SIDE_CHOICES)

    class Meta:
        abstract = True

    @property
    def on(self) -> Side:
        """`side`, as the type that the rules take."""
        return cast(Side, self.side)


class Topic(Signed):
    """One battle or siege as the forum sees it. Its dice are rolled in numbered engagements."""

    class Kind(StrEnum):
        """Those that the site's own services open. `battles.kinds` says what each is."""

        FIELD = auto()
        NAVAL = auto()
        SIEGE = auto()

    class State(models.TextChoices):
        TALLY = "tally", "Awaiting confirmation"
        FIGHTING = "fighting", "Under way"
        BESIEGED = "besieged", "At the gates"
        FINISHED = "finished", "Finished"
        VOID = "void", "Void"

    OPEN = (State.TALLY, State.FIGHTING, State.BESIEGED)
    OVER = (State.FINISHED, State.VOID)

    kind = models.CharField(max_length=20, choices=topic_choices)
    title = models.CharField(max_length=120)
    place = models.ForeignKey(Place, models.PROTECT, related_name="topics")
    thread_url = models.URLField(max_length=500, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.TALLY, db_index=True)
    claim = models.OneToOneField(Claim, models.SET_NULL, null=True, related_name="+")
    war = models.ForeignKey(War, models.SET_NULL, null=True, related_name="topics")
    # The topic whose survivors it is fought against, or the void one that it refights.
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="sequels")
    settings = models.JSONField()  # the house rules as it opened
    # The ids of Houses that have been renamed since, by the names that its bonuses have for them.
    renamed_houses = models.JSONField(default=dict)
    rules_system = models.CharField(max_length=20, default=GUIDE.name)
    rules_version = models.PositiveSmallIntegerField(default=1)  # the latest as it opened
    is_hidden = models.BooleanField(default=False)  # from all but staff and those involved
    typed_dice = models.BooleanField(default=False)
    # The next engagement's secret. An assault is rolled as soon as it is called, so its commitment
    # must be on show before that.
    next_secret = models.CharField(max_length=64)

    # For a siege.
    castle = models.ForeignKey(Castle, models.PROTECT, null=True, related_name="sieges")
    days = models.PositiveIntegerField(default=0)
    last_assault_day = models.PositiveIntegerField(null=True)
    prize_to = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")

    result = models.CharField(max_length=8, blank=True)
    outcome = models.TextField(blank=True)  # the result in words
    finished_at = models.DateTimeField(null=True)
    # Goes up with everything that a reader can see, so that a poll needs one small query.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["state", "finished_at"]),
            models.Index(fields=["at"], name="topics_by_age"),
            models.Index(fields=["id"], condition=models.Q(is_hidden=True), name="hidden_topics"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("topic", args=[self.pk])

    @property
    def notice_key(self) -> str:
        """Of the one notice that tells a member where it stands."""
        return f"topic {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.state in self.OVER

    @property
    def has_begun(self) -> bool:
        return bool(self.days) or any(it.has_rolled for it in self.engagements.all())

    @property
    def nature(self) -> TopicKind:
        return TOPIC_KINDS[self.kind]

    @property
    def is_siege(self) -> bool:
        return self.castle_id is not None

    @property
    def rules(self) -> RuleSystem:
        return rules_for(self.rules_system, self.rules_version)

    @property
    def rulings(self) -> Rulings:
        return Rulings.model_validate(self.settings)

    @property
    def next_commitment(self) -> str:
        return commitment_to(self.next_secret)

    @property
    def own_claim(self) -> models.QuerySet[Claim]:
        """One row or none, as a query, so that it can be changed without asking which."""
        return Claim.objects.filter(pk=self.claim_id or 0)

    @property
    def own_blockade(self) -> models.QuerySet[Blockade]:
        """Likewise. Only a siege has one."""
        return Blockade.objects.filter(castle=self.castle_id or 0)

    @property
    def is_paused(self) -> bool:
        return self.is_siege and self.own_blockade.filter(is_paused=True).exists()

    def party(self, side: Side) -> "Party":
        return next(party for party in self.parties.all() if party.side == side)

    def name_of(self, side: Side) -> str:
        """While a siege has a battle, its tally names the sides, as a relief army may lead one."""
        if self.is_siege and self.state in (self.State.TALLY, self.State.FIGHTING):
            battles = self.engagements.filter(stage__in=self.engagements.model.OPEN)
            if battle := battles.filter(state_data__isnull=False).first():
                return battle.tally_version.names[side]
        return self.party(side).name

    def forces_on(self, side: Side) -> list[Force]:
        """Those still in the topic, in the order that they were listed."""
        present = self.participants.filter(side=side, has_left=False)
        return [it.force for it in present.select_related("force__house")]


class Party(Sided):
    """One side of a topic."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="parties")
    house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")  # that leads it
    name = models.CharField(max_length=200)  # that House's, at the time
    # With no captain, staff act for the side.
    captain = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="captaincies")
    royal = models.BooleanField(default=False)
    retreat_to = models.ForeignKey(Place, models.PROTECT, null=True, related_name="+")
    phrase = models.CharField(max_length=100, blank=True)  # the last that it gave for the dice
    last_raid_day = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["topic", "side"], name="one_party_a_side")]

    def __str__(self) -> str:
        return self.name


class Participant(Sided):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="participants")
    force = models.ForeignKey(Force, models.PROTECT, related_name="participations")
    # Its movement, if the battle brought the force in before it was due.
    hurried = models.ForeignKey(Movement, models.PROTECT, null=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["topic", "force"], name="on_one_side")]


class Event(Signed):
    """A line of a topic's record."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="events")
    engagement = models.ForeignKey(
        "battles.Engagement", models.CASCADE, null=True, related_name="+"
    )
    text = models.TextField()

    class Meta:
        ordering = ["id"]
