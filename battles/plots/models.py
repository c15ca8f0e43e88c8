from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battles.models import UsesBeacon
from battles.rules.plots import Plan
from battles.rules.rolls.rolling import Rolled
from ledgers.models import Character, Good, House, Skill
from warroom.accounts.models import Member
from warroom.world.models import Signed


class Plot(UsesBeacon):
    class State(models.TextChoices):
        OPEN = "open", "Not yet sealed"
        SEALED = "sealed", "Sealed"
        PLAYED = "played", "Played out"
        CALLED_OFF = "called_off", "Called off"
        VOID = "void", "Void"

    STOPPED = (State.CALLED_OFF, State.VOID)

    title = models.CharField(max_length=80)
    plotter = models.ForeignKey(Member, models.PROTECT, related_name="plots")
    agent = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    target_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    target_character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    is_kept_from_target = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    version = models.PositiveIntegerField(default=0)  # of its steps, so staff seal what they saw
    awaits_answer = models.BooleanField(default=True)  # the plotter wrote last
    phrase = models.CharField(max_length=100, blank=True)
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    opened_at = models.DateTimeField(default=timezone.now)
    revealed_at = models.DateTimeField(null=True)
    proof_data = models.JSONField(null=True)
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("plot", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_revealed(self) -> bool:
        return self.revealed_at is not None

    @property
    def was_sealed(self) -> bool:
        return hasattr(self, "seal")

    @property
    def revealed_secret(self) -> str:
        return self.secret if self.is_revealed else ""


class Post(Signed):
    """Words in a plot's private thread."""

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="posts")
    body = models.TextField()
    html = models.TextField(blank=True)  # the victim's words are plain text, and have none
    # Staff's own copy of what they told the victim, which the plotter does not see.
    is_to_victim = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


class Step(models.Model):
    """A step as staff draft it. Once the plot is sealed, only the seal's plan is read."""

    plot = models.ForeignKey(Plot, models.CASCADE, related_name="steps")
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=80)
    roll = models.CharField(max_length=100)
    skill = models.ForeignKey(Skill, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"step {self.number}"

    def get_absolute_url(self) -> str:
        return f"{reverse('plot', args=[self.plot_id])}#step-{self.number}"


class Outcome(models.Model):
    class Effect(models.TextChoices):
        NONE = "none", "Nothing"
        WOUND = "wound", "Wound a character"
        MAIM = "maim", "Maim a character"
        KILL = "kill", "Kill a character"
        CAPTURE = "capture", "Capture a character"
        GOODS = "goods", "Take goods from a House"

    step = models.ForeignKey(Step, models.CASCADE, related_name="outcomes")
    up_to = models.BigIntegerField()
    words = models.TextField()
    ends_plot = models.BooleanField(default=False)
    effect = models.CharField(max_length=10, choices=Effect, default=Effect.NONE)
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    from_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    to_house = models.ForeignKey(House, models.PROTECT, null=True, related_name="+")
    good = models.ForeignKey(Good, models.PROTECT, null=True, related_name="+")
    amount = models.PositiveBigIntegerField(null=True)
    waits_for_reveal = models.BooleanField(default=True)
    cover = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["up_to"]

    def __str__(self) -> str:
        return self.words

    def get_absolute_url(self) -> str:
        return self.step.get_absolute_url()


class Seal(models.Model):
    """A line of the public list. It is never changed or deleted."""

    # Handed out under the write lock, so that a missing one leaves a gap.
    number = models.PositiveIntegerField(primary_key=True)
    plot = models.OneToOneField(Plot, models.PROTECT, related_name="seal")
    digest = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)
    plan_data = models.JSONField()
    phrase = models.CharField(max_length=100)  # staff's
    salt = models.CharField(max_length=32)

    class Meta:
        ordering = ["number"]

    def get_absolute_url(self) -> str:
        return reverse("plot-seals", query={"before": self.number + 1})

    @cached_property
    def plan(self) -> Plan:
        return Plan.model_validate(self.plan_data)

    @property
    def phrases(self) -> tuple[str, str]:
        return self.plot.phrase, self.phrase


class StepRoll(Signed):
    plot = models.ForeignKey(Plot, models.PROTECT, related_name="rolls")
    number = models.PositiveSmallIntegerField()
    rolled_data = models.JSONField()
    # What came of the outcome's effect. It may tell of a hidden ledger, so no proof has it.
    result = models.TextField(blank=True)
    took_effect = models.BooleanField(default=False)
    taken = models.PositiveBigIntegerField(default=0)  # goods
    is_paid = models.BooleanField(default=False)  # they have reached the House that gets them

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["plot", "number"], name="step_rolled_once")]

    @cached_property
    def rolled(self) -> Rolled:
        return Rolled.model_validate(self.rolled_data)

    @property
    def source(self) -> str:
        return f"plot:{self.plot_id}:{self.number}"

    @property
    def payment_source(self) -> str:
        return f"{self.source}:paid"
