"""Months of the realm's own, short enough for the demo's days to cross one."""

from warroom.ops.demo.realm import REASON, Realm
from warroom.world.dating import set_calendar

MOONS = ("Wolf", "Snow", "Thaw", "Seed", "Flower", "Sun", "Hay", "Harvest", "Hunter's", "Frost")


def play(realm: Realm) -> None:
    set_calendar(
        actor=realm.staff,
        months=[f"{it} Moon" for it in MOONS],
        era="AC",
        days_per_month=7,
        month=8,
        year=299,
        day=3,
        reason=REASON,
    )
