"""Who may act for a House or a force."""

from ledgers.models import Force, House
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.errors import Refusal


def holds(member: Member | None, house: House) -> bool:
    return member is not None and house.holders.filter(pk=member.pk).exists()


def may_act_for(viewer: Viewer, house: House) -> bool:
    return viewer.is_staff or holds(viewer.member, house)


def may_command(viewer: Viewer, force: Force) -> bool:
    is_borrower = viewer.member is not None and force.lent_to_id == viewer.member.pk
    return is_borrower or may_act_for(viewer, force.house)


def require_holder(actor: Member, house: House) -> None:
    if not may_act_for(Viewer(actor), house):
        raise Refusal.forbidden(f"You do not hold {house}. Only its holders and staff act for it.")


def require_command(actor: Member, force: Force) -> None:
    if not may_command(Viewer(actor), force):
        require_holder(actor, force.house)


def require_passenger_or_captain(actor: Member, army: Force) -> None:
    if not (army.aboard and may_command(Viewer(actor), army.aboard)):
        require_command(actor, army)
