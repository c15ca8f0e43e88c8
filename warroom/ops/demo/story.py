"""The demo's story, played through the same services as a real war."""

from collections.abc import Callable

from django.utils import timezone

from warroom.core.progress import with_progress
from warroom.ops.demo import (
    beer_cart,
    campaign,
    contacts,
    field_battles,
    plots,
    rolls,
    sea_and_siege,
    skills,
    tavern,
    tourneys,
)
from warroom.ops.demo.backdating import spread_over_the_days
from warroom.ops.demo.realm import Realm


def play() -> None:
    began = timezone.now()
    realm = Realm()
    under_way = field_battles.play(realm)
    chapters: tuple[Callable[[Realm], object], ...] = (
        sea_and_siege.play,
        campaign.play,
        beer_cart.play,
        Realm.end_days,
        lambda realm: field_battles.fight_three_turns(realm, under_way),
        contacts.play,
        skills.play,
        plots.play,
        tavern.play,
        rolls.play,
        tourneys.play,
    )
    for chapter in with_progress(chapters, "Playing the demo"):
        chapter(realm)
    spread_over_the_days(began)
