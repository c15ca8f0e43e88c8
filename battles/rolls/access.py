"""Who may see a roll, and as whom a member may make one."""

from django.db.models import Q, QuerySet

from battles.access import of_a_visible_topic
from battles.rolls.models import Roll, Series
from ledgers.access import plays
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal


def _outside_hidden_topics(viewer: Viewer) -> Q:
    return Q(topic=None) | of_a_visible_topic(viewer)


def visible_rolls(viewer: Viewer) -> QuerySet[Roll]:
    """A roll in a parley is hidden with its topic."""
    return Roll.objects.filter(_outside_hidden_topics(viewer))


def visible_series(viewer: Viewer) -> QuerySet[Series]:
    return Series.objects.filter(_outside_hidden_topics(viewer))


def require_may_roll_as(actor: Member, character: Character) -> None:
    if not plays(actor, character):
        raise Refusal("not_yours", f"You do not play {character}.", field="character")
    if not character.is_living:
        why = "is dead" if character.state == Character.State.DEAD else "is waiting for approval"
        raise Refusal("not_living", f"{character} {why}.", field="character")
