from typing import Self

from django.db import models
from django.urls import reverse

from ledgers.models.characters import Character
from ledgers.models.named import Named, between

MAX_CAP = 100
MAX_SKILLS = 30
STANDARD_SKILLS = {"arms": "Arms", "joust": "Joust", "archery": "Archery"}  # which contests read
_COUNTS_IN = {"arms": "duels and melees", "joust": "jousts", "archery": "archery contests"}


class Skill(Named):
    """A character's rating in it runs from 0 to its cap, and is kept under its slug."""

    slug = models.SlugField(max_length=80, unique=True)
    cap = models.PositiveSmallIntegerField(default=10)

    class Meta(Named.Meta):
        ordering = ["id"]
        constraints = [between("cap", 1, MAX_CAP)]

    def get_absolute_url(self) -> str:
        return reverse("skills")

    @property
    def is_standard(self) -> bool:
        return self.slug in STANDARD_SKILLS

    @property
    def counts_in(self) -> str:
        return _COUNTS_IN.get(self.slug, "")


class InjuryQuerySet(models.QuerySet["Injury"]):
    def felt_on(self, day: int) -> Self:
        """`day` is how many have ended."""
        return self.filter(models.Q(heals_after=None) | models.Q(heals_after__gt=day), stands=True)


class Injury(models.Model):
    """It does not say where it was got, since that may be hidden. The journal does."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="injuries")
    penalty = models.PositiveSmallIntegerField()  # off every skill
    heals_after = models.PositiveIntegerField(null=True, db_index=True)  # a day; never, if maimed
    # Set through the journal, so that whatever undoes the posting lifts the injury.
    stands = models.BooleanField(default=False)

    objects = InjuryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character}'s {'maiming' if self.is_maiming else 'wound'}"

    def get_absolute_url(self) -> str:
        return self.character.get_absolute_url()

    @property
    def is_maiming(self) -> bool:
        return self.heals_after is None

    def is_felt_on(self, day: int) -> bool:
        return self.stands and (self.heals_after is None or self.heals_after > day)
