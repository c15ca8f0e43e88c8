from collections.abc import Iterator
from contextlib import contextmanager

from warroom.accounts.models import Member
from warroom.world.lock import write_lock


@contextmanager
def operator() -> Iterator[Member]:
    """Services need staff, and a new site has none. Records keep a deleted member's name."""
    with write_lock():
        member = Member.objects.create(username="the command line", is_staff=True, is_active=False)
        yield member
        member.delete()
