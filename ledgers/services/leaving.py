"""What a deleted member held in the realm."""

from ledgers.listener import listener
from ledgers.models import Cause, Character, House
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.notices.services import notify
from warroom.world.lock import write_lock


@write_lock()
def leave_the_realm(*, actor: Member, member: Member) -> list[House | Character]:
    """Returns the Houses and characters that are left for staff to play."""
    houses, borrowed = list(member.houses.all()), list(member.borrowed_forces.active())
    member.houses.clear()
    member.borrowed_forces.clear()
    member.house_requests.all().delete()
    member.characters.filter(state=Character.State.PROPOSED).delete()
    living = member.characters.exclude(state=Character.State.DEAD)  # the dead are history
    characters = list(living)
    living.update(player=None)

    for house in houses:
        news = f"{member} no longer holds {house}: the account was deleted."
        notify(house.holders.all(), news, house.get_absolute_url(), but=actor)
    for force in borrowed:
        news = f"{force} is taken back from {member}, whose account was deleted"
        Journal(Cause.TRANSFER, actor=actor, about=force).note(force.house, news, force=force)
        notify(force.house.holders.all(), f"{news}.", force.get_absolute_url(), but=actor)
    for house in {*houses, *(force.house for force in borrowed)}:
        listener().holders_changed(actor, house)
    return [*(house for house in houses if not house.holders.exists()), *characters]
