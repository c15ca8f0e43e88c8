"""A made-up realm of any size, for measuring the site.

Played through the services, the large one would take hours, so its history is written in bulk.
Its battles are still fought by the rules, and it passes the audit. Every House has the same
share of everything, so that two sizes differ only in size.
"""

from random import Random

from ledgers.models import Region
from warroom.accounts.models import Member
from warroom.errors import Refusal
from warroom.home.generating import battles, days, houses
from warroom.home.generating.scribe import Scribe
from warroom.world.lock import write_lock

SIZES = {"usual": 200, "large": 2_000}  # in Houses
DAYS = 165  # at three entries a castle a day, which with the rest makes 500 for each House
TOPICS_FOR_TEN_HOUSES = 25


@write_lock()
def generate(house_count: int, day_count: int = DAYS) -> None:
    if Member.objects.exists() or Region.objects.exists():
        message = "This database holds a site. Give the realm an empty WARROOM_DATA_DIR."
        raise Refusal("not_empty", message)
    luck, scribe = Random(house_count), Scribe(day_count)
    seats = houses.found(scribe, house_count)
    campaign = battles.Campaign(scribe, seats, luck)
    open_topics = house_count // 10
    finished = open_topics * (TOPICS_FOR_TEN_HOUSES - 1)
    for day in range(1, day_count + 1):
        campaign.fight(finished * day // day_count - finished * (day - 1) // day_count)
        days.end_day(scribe, seats, day)
    campaign.leave_open(open_topics)
    houses.ask_staff(scribe, seats)
    scribe.close()
