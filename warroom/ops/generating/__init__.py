"""A made-up realm of any size, for measuring the site.

Its battles and marches go through the services. Its Houses and days are written in bulk, since
one at a time the large realm's would take an hour. Every House has the same share of everything,
so that two sizes differ only in size.
"""

from ledgers.models import Region
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.ops.generating import battles, days, houses
from warroom.world.lock import write_lock

SIZES = {"usual": 200, "large": 2_000}  # in Houses
DAYS = 165  # at three entries a castle a day, which with the rest makes 500 for each House
TOPICS_FOR_TEN_HOUSES = 25


@write_lock()
def generate(
    house_count: int, day_count: int = DAYS, topics_for_ten: int = TOPICS_FOR_TEN_HOUSES
) -> None:
    if Member.objects.exists() or Region.objects.exists():
        message = "This database holds a site. Give the realm an empty WARROOM_DATA_DIR."
        raise Refusal("not_empty", message)
    staff = Member.objects.create_user("staff", is_staff=True)
    seats = houses.found(staff, house_count)
    campaign, castles = battles.Campaign(staff, seats), days.load_castles()
    open_topics = house_count // 10
    finished = open_topics * (topics_for_ten - 1)
    for day in range(1, day_count + 1):
        campaign.fight(finished * day // day_count - finished * (day - 1) // day_count)
        days.end_day(castles)
    campaign.leave_open(open_topics)
    houses.ask_staff(seats)
    houses.lay_roads(seats)  # last, or every march would search the whole map for its route
