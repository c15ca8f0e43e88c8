"""What a captain should know before confirming a tally."""

from battles.models import Engagement
from battles.posts.tally_changes import tally_changes
from battles.rules.sides import Side


def changes_since_seen(battle: Engagement, side: Side | None = None) -> list[str]:
    """From the last version that the side confirmed, or else from the one before this."""
    drawn = battle.tally_version
    if drawn.version == 1:
        return []
    earlier = battle.tallies.exclude(pk=drawn.pk)
    seen = (side and earlier.filter(confirmations__side=side).last()) or earlier.last()
    return tally_changes(seen.tally, drawn.tally) if seen else []
