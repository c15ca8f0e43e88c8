from collections.abc import Iterable

from battles.models import Topic, War
from ledgers.models import House
from ledgers.services.records import save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


@write_lock()
def save_war(
    *,
    actor: Member,
    first_houses: Iterable[House],
    second_houses: Iterable[House],
    topics: Iterable[Topic] = (),
    war: War | None = None,
    **fields: object,
) -> War:
    """Takes `name`, `story`, `first_camp` and `second_camp`. With no `war`, makes a new one."""
    require_staff(actor)
    for house in set(first_houses) & set(second_houses):
        raise Refusal("both_sides", f"{house} cannot be in both camps.", field="second_houses")
    war = war or War()
    did = "Edited" if war.pk else "Recorded"
    save_changes(war, fields)
    war.first_houses.set(first_houses)
    war.second_houses.set(second_houses)
    war.topics.set(topics)
    record_staff_action(actor, f"{did} the war {war}", url=war.get_absolute_url())
    return war
