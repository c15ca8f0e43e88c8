"""A made-up realm of any size, for measuring the site.

One region of ten Houses is played through the services and the clock, and its rows are copied for
every other region. So two sizes differ only in size. What spans regions, or has names under a
digest, is played afterwards.
"""

from django.utils import timezone

from ledgers.models import Region
from ledgers.services.clock import end_world_day
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.progress import with_progress
from warroom.ops.generating import affairs, battles, copying, houses, intrigue, pastimes
from warroom.ops.generating.houses import HOUSES_A_REGION
from warroom.world.lock import write_lock

SIZES = {
    "usual": {"house_count": 200},
    "large": {"house_count": 2_000},
    "aged": {"house_count": 200, "quiet_days": 365},
}
DAYS = 150  # with dues on the last fifth, they make most of each House's 500 or so entries
BATTLES_A_REGION = 24


@write_lock()
def generate(
    house_count: int,
    day_count: int = DAYS,
    topics_for_ten: int = BATTLES_A_REGION,
    quiet_days: int = 0,
) -> None:
    """`topics_for_ten` counts a region's battles. The `quiet_days` come after all that it does."""
    if Member.objects.exists() or Region.objects.exists():
        message = "This database holds a site. Give the realm an empty WARROOM_DATA_DIR."
        raise Refusal("not_empty", message)
    staff = Member.objects.create_user("staff", is_staff=True)
    Member.objects.create_user("reader")
    copying.mark_new_rows()
    _play_a_region(staff, day_count, topics_for_ten)
    for _ in with_progress(range(quiet_days), "Ending quiet days"):
        end_world_day(timezone.now())
    regions = house_count // HOUSES_A_REGION
    numbers = [f"{number:04}" for number in range(1, house_count + 1)]
    names = {copying.FIRST_MARK + at: numbers[at::HOUSES_A_REGION] for at in range(HOUSES_A_REGION)}
    copying.copy_marked_rows(regions, names)

    houses.tell_apart()
    seats = houses.load_seats()
    battles.declare_the_great_war(staff, seats)
    battles.lay_sieges(staff, seats)
    pastimes.fight_duels()
    intrigue.play(staff, seats)
    houses.lay_roads(seats)  # last, or every march would search the whole map for its route


def _play_a_region(staff: Member, day_count: int, battle_count: int) -> None:
    seats = houses.found(staff, HOUSES_A_REGION, first=copying.FIRST_MARK)
    campaign, finished = battles.Campaign(staff, seats), battle_count - 1
    siege = battles.besiege(staff, seats[2], seats[3])
    for day in with_progress(range(1, day_count + 1), "Playing a region"):
        campaign.fight(finished * day // day_count - finished * (day - 1) // day_count)
        if day == day_count - day_count // 5:
            affairs.start_dues(staff, seats)
        end_world_day(timezone.now())
        if day == min(3, day_count):
            battles.lift(staff, siege)
    campaign.correct_the_last()
    campaign.leave_open()
    campaign.record_war()
    battles.declare(staff, seats)
    affairs.play(staff, seats)
    pastimes.play(staff, seats)
