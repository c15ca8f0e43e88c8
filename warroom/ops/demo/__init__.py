"""The demo, played through the same services as a real war."""

from django.utils import timezone

from ledgers.models import Region
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.ops.demo import (
    beer_cart,
    calendar,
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
from warroom.world.lock import write_lock


@write_lock()
def ensure_demo() -> None:
    if Member.objects.filter(is_demo=True).exists():
        return
    if Member.objects.exists() or Region.objects.exists():
        message = "This database holds a real site. Give the demo an empty WARROOM_DATA_DIR."
        raise Refusal("not_empty", message)
    began = timezone.now()
    realm = Realm()
    under_way = field_battles.play(realm)
    sea_and_siege.play(realm)
    campaign.play(realm)
    beer_cart.play(realm)
    realm.end_days()
    field_battles.fight_three_turns(realm, under_way)
    contacts.play(realm)
    skills.play(realm)
    plots.play(realm)
    tavern.play(realm)
    rolls.play(realm)
    tourneys.play(realm)
    calendar.play(realm)
    spread_over_the_days(began)
