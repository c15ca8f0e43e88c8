"""What a game of either kind stores."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from battles.dice.derived import commitment_to
from battles.proofs.checks import digest_of
from warroom.world.models import World


class HostedGame(models.Model):
    secret = models.CharField(max_length=64)
    revision = models.PositiveIntegerField(default=1)  # rises with anything that a reader can see
    opened_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)  # the deadline counts from here
    proof_data = models.JSONField(null=True)

    class Meta:
        abstract = True

    def refresh_from_db(self, *args: object, **options: object) -> None:
        """Also forgets `pair`, under which each game keeps its two players."""
        super().refresh_from_db(*args, **options)  # type: ignore[arg-type]
        vars(self).pop("pair", None)

    @property
    def commitment(self) -> str:
        return commitment_to(self.secret)

    @property
    def digest(self) -> str:
        return digest_of(self.proof_data) if self.proof_data else ""

    def is_overdue(self, world: World) -> bool:
        deadline: timedelta = world.deadline
        return not world.paused_at and world.time_run_since(self.moved_at) >= deadline

    def save_news(self, *, is_a_move: bool = True) -> None:
        self.revision += 1
        if is_a_move:
            self.moved_at = timezone.now()
        self.save()
