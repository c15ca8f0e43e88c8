from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel


class Progress(BaseModel):
    """How far a day has come, and what later stages must know. See `World.unfinished_day`."""

    stage: str
    after: int = 0  # the id of the last row that the stage has dealt with
    seq_before: int  # the journal's last entry as the day began
    postings: dict[str, int] = {}  # those of the dues, by source
    unpaid: list[tuple[int, str, int]] = []  # of standing payments: the House, good and amount
    defaulters: list[str] = []
    has_new_defaulter: bool = False

    def next_of(self, rows: QuerySet[Any], most: int) -> list[int]:
        """The ids of a slice, which then counts as dealt with."""
        ids = list(
            rows.filter(pk__gt=self.after).order_by("pk").values_list("pk", flat=True)[:most]
        )
        self.after = ids[-1] if ids else self.after
        return ids
