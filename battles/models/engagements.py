from enum import StrEnum, auto
from functools import cached_property
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.dice.derived import DerivedDice
from battles.dice.replayed import ShownDice, by_address
from battles.dice.source import Dice
from battles.kinds.table import ENGAGEMENT_KINDS, EngagementKind, engagement_choices
from battles.models.beacons import UsesBeacon
from battles.models.topics import Topic
from battles.proofs.checks import digest_of
from battles.rules.engine import RULES_VERSION, rolls_first
from battles.rules.records import Contest, Fate, Roll
from battles.rules.roster import Roster
from battles.rules.sides import SIDES, Side, enemy_of
from battles.rules.siege import Blow, Wall
from battles.rules.state import State
from battles.rules.systems import GUIDE, RuleSystem, rules_for
from battles.rules.tally import Tally
from battles.rules.variants import leaders
from ledgers.models import Force
from warroom.core.rulings import Rulings
from warroom.world.models import Signed


class Engagement(UsesBeacon):
    """A battle, duel, assault or raid: one set of settings, one secret and one settlement."""

    class Kind(StrEnum):
        """Those that the site's own services open. `battles.kinds` says what each is."""

        FIELD = auto()
        NAVAL = auto()
        ARCHERY = auto()
        DUEL = auto()
        CHAMPIONS = auto()
        BREACH = auto()
        RAID = auto()

    class Occasion(models.TextChoices):
        """Why a siege has a field battle."""

        STORM = "storm", "The battle inside the walls"
        SALLY = "sally", "The sally"
        RELIEF = "relief", "The relief"

    class Stage(models.TextChoices):
        TALLY = "tally", "Awaiting confirmation"
        FIGHTING = "fighting", "Under way"
        COINS = "coins", "Awaiting the God's Coin"
        SETTLED = "settled", "Settled"
        DROPPED = "dropped", "Never fought"
        VOID = "void", "Void"

    OPEN = (Stage.TALLY, Stage.FIGHTING, Stage.COINS)
    COMBATS = (Kind.DUEL, Kind.CHAMPIONS)  # single ones, which a parley agrees

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="engagements")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=engagement_choices)
    occasion = models.CharField(max_length=10, choices=Occasion, blank=True)
    called_by = models.CharField(max_length=8, blank=True)  # the side that struck a blow
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.TALLY, db_index=True)
    forces = models.ManyToManyField(Force, related_name="+")
    settings = models.JSONField()
    rules_system = models.CharField(max_length=20, default=GUIDE.name)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)

    typed_dice = models.BooleanField(default=False)
    secret = models.CharField(max_length=64)  # shown only through `revealed_secret`
    commitment = models.CharField(max_length=64)
    attacker_phrase = models.CharField(max_length=100, blank=True)
    defender_phrase = models.CharField(max_length=100, blank=True)
    # After a correction: the dice that had been shown, and the secrets that were already out.
    revision = models.PositiveIntegerField(default=1)
    shown_dice = models.JSONField(default=list)
    retired_secrets = models.JSONField(default=list)
    # What corrections say in place of the ledgers: "homeland", "strength 7" or "sea 7" by the
    # House's id, and "scorpions attacker" for how many more it has.
    overrides = models.JSONField(default=dict)
    proof_data = models.JSONField(null=True)  # frozen at the settlement, so its digest never moves

    # The rules' own values, stored as JSON. The properties below read them.
    state_data = models.JSONField(null=True)
    opening_roll_data = models.JSONField(null=True)
    contest_data = models.JSONField(null=True)
    wall_data = models.JSONField(null=True)
    blow_data = models.JSONField(null=True)
    record_data = models.JSONField(null=True)  # for a kind that needs none of those
    fates_data = models.JSONField(default=list)

    outcome = models.TextField(blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["topic", "number"], name="numbered_once")]

    def __str__(self) -> str:
        is_one_of_many = self.topic.nature.outlasts_its_fights
        return f"{self.topic}: {self.name.lower()}" if is_one_of_many else self.topic.title

    def get_absolute_url(self) -> str:
        if self.topic.nature.outlasts_its_fights and self.nature.template:
            return reverse("engagement", args=[self.topic_id, self.number])
        return self.topic.get_absolute_url()

    @property
    def nature(self) -> EngagementKind:
        return ENGAGEMENT_KINDS[self.kind]

    @property
    def rules(self) -> RuleSystem:
        return rules_for(self.rules_system, self.rules_version)

    @property
    def name(self) -> str:
        return self.get_occasion_display() or self.nature.label

    @property
    def caller(self) -> Side:
        return cast(Side, self.called_by)

    @property
    def wall(self) -> Wall:
        return Wall.model_validate(self.wall_data)

    @property
    def blow(self) -> Blow | None:
        return Blow.model_validate(self.blow_data) if self.blow_data else None

    @property
    def rulings(self) -> Rulings:
        return Rulings.model_validate(self.settings)

    @property
    def state(self) -> State:
        return State.model_validate(self.state_data)

    @property
    def opening_roll(self) -> Roll | None:
        """The first captain's roll, while the turn waits for the second's."""
        return Roll.model_validate(self.opening_roll_data) if self.opening_roll_data else None

    @property
    def contest(self) -> Contest | None:
        return Contest.model_validate(self.contest_data) if self.contest_data else None

    @property
    def fates(self) -> list[Fate]:
        return [Fate.model_validate(fate) for fate in self.fates_data]

    @property
    def tally_version(self) -> "TallyVersion":
        """The tally as it stands."""
        return self.tallies.latest("version")

    sheet = tally_version  # its name in the first release

    @property
    def tally(self) -> Tally:
        return self.tally_version.tally

    @property
    def next_turn(self) -> int:
        return int(self.state_data["turns_played"]) + 1 if self.state_data else 1

    @property
    def to_roll(self) -> Side:
        first = rolls_first(self.next_turn)
        return enemy_of(first) if self.opening_roll_data else first

    @property
    def has_rolled(self) -> bool:
        return self.next_turn > 1 or bool(
            self.opening_roll_data or self.blow_data or self.record_data
        )

    @property
    def takes_phrases(self) -> bool:
        """Not once a round stands, or whoever knew the secret could pick one to suit it."""
        return not self.has_rolled and self.proven_round is None

    @property
    def tally_is_fixed(self) -> bool:
        """From its first die until the battle changes shape."""
        return bool(self.opening_roll_data) or self.next_turn > self.tally_version.first_turn

    @property
    def phases_fought(self) -> list["TallyVersion"]:
        return list(self.tallies.filter(turns__isnull=False).distinct())

    def opening(self, tally: Tally, first_turn: int) -> State:
        """Where it stands as a phase begins, which the turn before may have a say in."""
        last = self.turns.get(number=first_turn - 1).record if first_turn > 1 else None
        return self.rules.resume(tally, last)

    @property
    def is_open(self) -> bool:
        return self.stage in self.OPEN

    @property
    def awaits_typing(self) -> bool:
        return self.typed_dice and self.stage == self.Stage.FIGHTING

    @property
    def dice(self) -> Dice:
        phrases = self.attacker_phrase, self.defender_phrase
        derived = DerivedDice(self.secret, phrases, self.signature)
        return ShownDice(by_address(self.shown_dice), derived)

    @property
    def digest(self) -> str | None:
        return digest_of(self.proof_data) if self.stage == self.Stage.SETTLED else None

    @property
    def revealed_secret(self) -> str | None:
        is_out = self.stage in (self.Stage.SETTLED, self.Stage.VOID)
        return self.secret if is_out and not self.typed_dice else None


class TallyVersion(Signed):
    """A tally is never edited. A change draws a new version, which nobody has confirmed."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="tallies")
    version = models.PositiveIntegerField()
    # A battle that changes shape has several phases, each fought under the last version drawn.
    first_turn = models.PositiveIntegerField(default=1)
    change = models.TextField(blank=True)  # what began the phase
    end_state_data = models.JSONField(null=True)  # set as the phase's losses are posted
    tally_data = models.JSONField()
    roster_data = models.JSONField()
    baggage_data = models.JSONField(default=dict)  # which no proof carries

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["engagement", "version"], name="drawn_once")]

    @cached_property
    def tally(self) -> Tally:
        return Tally.model_validate(self.tally_data)

    @cached_property
    def roster(self) -> Roster:
        return Roster.model_validate(self.roster_data | {"baggage": self.baggage_data})

    @cached_property
    def names(self) -> dict[Side, str]:
        return leaders(self.tally)

    @cached_property
    def allied_sides(self) -> list[Side]:
        return [side for side in SIDES if len(self.tally.host(side).forces) > 1]
