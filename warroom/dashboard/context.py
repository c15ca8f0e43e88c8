from functools import cache

from django.conf import settings
from django.http import HttpRequest

from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.world.models import World


def site(request: HttpRequest) -> dict[str, object]:
    """What the frame of every page shows. Templates call these, so a fragment pays for none."""

    def unread() -> int:
        member = Viewer.of(request).member
        return member.notices.filter(is_read=False).count() if member else 0

    return {
        "world": cache(World.load),
        "unread": cache(unread),
        "demo_members": Member.objects.filter(is_demo=True).order_by("id") if settings.DEMO else (),
    }
