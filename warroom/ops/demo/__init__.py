"""The demo. `story` plays it, and `recording` keeps what that made, so that a start is quick."""

import sys

from ledgers.models import Region
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.ops.demo import calendar
from warroom.ops.demo.recording import Recording
from warroom.world.lock import write_lock


@write_lock()
def ensure_demo() -> None:
    if Member.objects.filter(is_demo=True).exists():
        return
    if Member.objects.exists() or Region.objects.exists():
        message = "This database holds a real site. Give the demo an empty WARROOM_DATA_DIR."
        raise Refusal("not_empty", message)
    recording = Recording.read()
    if recording.fits_the_tables:
        print("Setting up the demo.", file=sys.stderr)
        recording.load()
    else:
        from warroom.ops.demo import story  # here, so that no other start pays for the import

        print("Playing the demo, since its recording is of other migrations.", file=sys.stderr)
        story.play()
    calendar.begin()
