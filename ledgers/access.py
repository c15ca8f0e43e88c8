"""Who may see a ledger, and who may act for a House or a force."""

from django.db.models import Q, QuerySet

from ledgers.models import Deal, Entry, Force, House, Movement, Veil
from ledgers.models.forces import ForceQuerySet
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.errors import Refusal
from warroom.world.models import World


def _own_houses(viewer: Viewer) -> QuerySet[House]:
    return viewer.member.houses.all() if viewer.member else House.objects.none()


def _ids(houses: QuerySet[House]) -> list[int]:
    return list(houses.order_by().values_list("pk", flat=True))


def visible_ledgers(viewer: Viewer) -> QuerySet[House]:
    """The Houses whose ledgers the viewer may read. A House's name is never a secret."""
    return House.objects.filter(of_a_visible_ledger(viewer, "pk"))


def hidden_ledgers(viewer: Viewer) -> QuerySet[House]:
    return (
        House.objects.none()
        if viewer.is_staff
        else House.objects.exclude(of_a_visible_ledger(viewer, "pk"))
    )


def of_a_visible_ledger(viewer: Viewer, house_field: str = "house") -> Q:
    """It lists the few Houses that are hidden, or the few that are not.

    With a subquery here, PostgreSQL joins and sorts whole tables to find one page.
    """
    if viewer.is_staff:
        return Q()
    own = _own_houses(viewer)
    if World.objects.filter(hides_ledgers=True).exists():
        return Q(**{f"{house_field}__in": _ids(own)})
    hidden = House.objects.filter(is_hidden=True).exclude(pk__in=own)
    return ~Q(**{f"{house_field}__in": _ids(hidden)})


def sees_ledger(viewer: Viewer, house: House) -> bool:
    return visible_ledgers(viewer).filter(pk=house.pk).exists()


def visible_forces(viewer: Viewer) -> ForceQuerySet:
    return Force.objects.filter(of_a_visible_force(viewer))


def of_a_visible_force(viewer: Viewer, through: str = "") -> Q:
    """`through` is the path to the force, such as `force__`."""
    if viewer.is_staff:
        return Q()
    borrowed = Q(**{f"{through}lent_to": viewer.member}) if viewer.member else Q(pk__in=[])
    return of_a_visible_ledger(viewer, f"{through}house") | borrowed


def visible_movements(viewer: Viewer) -> QuerySet[Movement]:
    movements = Movement.objects.filter(of_a_visible_force(viewer, "force__"))
    if viewer.is_staff:
        return movements
    borrowed = Q(force__lent_to=viewer.member) if viewer.member else Q(pk__in=[])
    own = Q(force__house__in=_ids(_own_houses(viewer)))
    return movements.filter(Q(is_secret=False) | own | borrowed)


def visible_deals(viewer: Viewer) -> QuerySet[Deal]:
    seen, own = visible_ledgers(viewer), _own_houses(viewer)
    return Deal.objects.filter(
        Q(proposer__in=seen, partner__in=seen) | Q(proposer__in=own) | Q(partner__in=own)
    )


def visible_entries(viewer: Viewer) -> QuerySet[Entry]:
    entries = Entry.objects.filter(of_a_visible_ledger(viewer))
    return entries.exclude(behind_a_veil(viewer, "posting__url"))


def behind_a_veil(viewer: Viewer, url_field: str) -> Q:
    """Matches the rows that link to a hidden topic or a secret movement."""
    veils = (
        Veil.objects.none()
        if viewer.is_staff
        else Veil.objects.exclude(houses__in=_own_houses(viewer))
    )
    condition = Q(pk__in=[])
    for url in veils.values_list("url", flat=True):
        condition |= Q(**{f"{url_field}__startswith": url})
    return condition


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
