"""Months of the realm's own, short enough for the demo's days to cross one."""

from warroom.accounts.models import Member
from warroom.world.dating import set_calendar

MOONS = ("Wolf", "Snow", "Thaw", "Seed", "Flower", "Sun", "Hay", "Harvest", "Hunter's", "Frost")


def begin() -> None:
    """Not in the recording, since a calendar keeps its own note of when it began."""
    set_calendar(
        actor=Member.objects.get(username="staff"),
        months=[f"{it} Moon" for it in MOONS],
        era="AC",
        days_per_month=7,
        month=8,
        year=299,
        day=3,
        reason="The demo's opening ledger",
    )
