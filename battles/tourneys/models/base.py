from typing import ClassVar

from django.db import models

from battles.dice.derived import commitment_to
from battles.models import UsesBeacon
from battles.proofs.checks import digest_of
from battles.rules.bouts.records import STAKES_NAMES
from ledgers.models import Posting
from warroom.core.contest_rulings import ContestRulings
from warroom.world.models import Signed

STAKES_CHOICES: list[tuple[str, str]] = list(STAKES_NAMES.items())


class Contest(Signed, UsesBeacon):
    """What a duel and a tourney both store."""

    OVER: ClassVar[tuple[str, ...]]
    state: models.CharField[str, str]

    words = models.TextField(blank=True)
    html = models.TextField(blank=True)  # the words, rendered once
    settings = models.JSONField()  # the house rules as it was announced
    secret = models.CharField(max_length=64)  # shown only through `revealed_secret`
    revision = models.PositiveIntegerField(default=1)  # rises with anything that a reader can see
    outcome = models.TextField(blank=True)
    ended_at = models.DateTimeField(null=True)
    proof_data = models.JSONField(null=True)

    class Meta:
        abstract = True

    @property
    def is_over(self) -> bool:
        return self.state in self.OVER

    @property
    def rulings(self) -> ContestRulings:
        return ContestRulings.model_validate(self.settings)

    @property
    def commitment(self) -> str:
        return commitment_to(self.secret)

    @property
    def revealed_secret(self) -> str | None:
        return self.secret if self.is_over else None

    @property
    def digest(self) -> str | None:
        return digest_of(self.proof_data) if self.proof_data else None

    @property
    def posted_parts(self) -> list[str]:
        """All that it may post."""
        return ["fate"]

    def source(self, part: str) -> str:
        """Of one of its postings, which the journal then takes only once."""
        return f"{self._meta.model_name}:{self.pk}:{part}"

    @property
    def postings(self) -> models.QuerySet[Posting]:
        """Those that have not been undone, oldest first."""
        own = Posting.objects.filter(source__in=map(self.source, self.posted_parts))
        return own.exclude(source="").filter(undone_by=None).order_by("id")  # as the index does

    def save_news(self) -> None:
        self.revision += 1
        self.save()
