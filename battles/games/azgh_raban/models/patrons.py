from django.db import models
from django.urls import reverse

from warroom.accounts.models import Member

FIRST_PURSE = 100
RECORD = ("won", "drawn", "lost", "perfect_strikes", "durins_beards", "binaskaths", "refusals")


class Patron(models.Model):
    """Whoever a record, a brand or a purse belongs to."""

    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"  # a name that one judicator typed, for a game played elsewhere
        COMPUTER = "computer"

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=150)
    member = models.OneToOneField(Member, models.SET_NULL, null=True, related_name="patron")
    guest_of = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    key = models.TextField(blank=True)  # a guest's name, as names are compared
    coins = models.PositiveIntegerField(default=0)  # not counting those held for bets
    is_barred = models.BooleanField(default=False)  # from judging

    # The record: the sum of its seats at finished tables, kept so that a list adds nothing up.
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    perfect_strikes = models.PositiveIntegerField(default=0)
    durins_beards = models.PositiveIntegerField(default=0)
    binaskaths = models.PositiveIntegerField(default=0)
    refusals = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-won", "lost", "id"], name="patrons_by_record")]
        constraints = [
            models.UniqueConstraint(fields=["guest_of", "key"], name="one_guest_of_a_name"),
            models.UniqueConstraint(
                fields=["kind"], condition=models.Q(kind="computer"), name="one_computer"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tavern-player", args=[self.pk])

    @property
    def is_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER


class Appearance(models.Model):
    """A patron as they play: under a character's name, or their own."""

    patron = models.ForeignKey(Patron, models.PROTECT, related_name="%(class)ss")
    name = models.CharField(max_length=220)
    is_dwarf = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Judged(models.Model):
    judicator = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # or none
    judicator_name = models.CharField(max_length=150, blank=True)
    is_typed = models.BooleanField(default=False)  # played elsewhere, and typed in by the judicator

    class Meta:
        abstract = True

    @property
    def judged_by(self) -> str:
        return self.judicator_name or "the house"

    def is_judged_by(self, member: Member | None) -> bool:
        return member is not None and self.judicator_id == member.pk
