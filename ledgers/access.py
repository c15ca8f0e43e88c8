"""Who may see a ledger, and who may act for a House or a force."""

from dataclasses import dataclass
from typing import Self

from django.db.models import Case, Exists, F, Q, QuerySet, TextField, Value, When
from django.db.models.expressions import Combinable

from ledgers.models import Castle, Character, Deal, Dragon, Entry, Force, House, Movement, Veil
from ledgers.models.forces import ForceQuerySet
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.world.models import StaffLogEntry, World
from warroom.world.prepared import Prepared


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


@dataclass(frozen=True)
class Sight:
    """The ledgers that one viewer may read, as the few that are hidden or the few that are not.

    With a subquery in place of the list, PostgreSQL joins and sorts whole tables to find one page.
    """

    listed: list[int]
    sees_only_those: bool = False

    @classmethod
    def of(cls, viewer: Viewer) -> Self:
        if viewer.is_staff:
            return cls([])
        hides_all, hides_any = _WHAT_IS_HIDDEN.first_row()
        if hides_all:
            return cls(_ids(_own_houses(viewer)), sees_only_those=True)
        return cls(_ids(_hidden_houses().exclude(pk__in=_own_houses(viewer))) if hides_any else [])

    @property
    def is_whole(self) -> bool:
        return not (self.listed or self.sees_only_those)

    def sees(self, house_field: str) -> Q:
        listed = Q(**{f"{house_field}__in": self.listed})
        return listed if self.sees_only_those else ~listed

    def misses(self, house_field: str) -> Q:
        """For a field that may be empty, which hides nothing."""
        return Q(**{f"{house_field}__isnull": False}) & ~self.sees(house_field)


def _hidden_houses() -> QuerySet[House]:
    return House.objects.filter(is_hidden=True)


_WHAT_IS_HIDDEN = Prepared(
    lambda: World.objects.values_list("hides_ledgers", Exists(_hidden_houses()))
)


def of_a_visible_ledger(viewer: Viewer, house_field: str = "house") -> Q:
    return Q() if viewer.is_staff else Sight.of(viewer).sees(house_field)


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


def visible_castles(viewer: Viewer) -> QuerySet[Castle]:
    return Castle.objects.filter(of_a_visible_ledger(viewer, "garrison__house"))


def visible_dragons(viewer: Viewer) -> QuerySet[Dragon]:
    return Dragon.objects.filter(of_a_visible_ledger(viewer))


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
    """Each has `told`, `about`, `about_url` and `why`, worded for the viewer. Show only those."""
    sight = Sight.of(viewer)

    def unless_hidden(house_field: str, text: str, instead: Combinable) -> Combinable:
        hidden = When(sight.misses(house_field), then=instead)
        return F(text) if sight.is_whole else Case(hidden, default=text, output_field=TextField())

    entries = Entry.objects.filter(sight.sees("house")).exclude(_veiled(viewer, "posting__"))
    worded: QuerySet[Entry] = entries.annotate(
        told=unless_hidden("other_force__house", "detail", F("veiled_detail")),
        about=unless_hidden("posting__house", "posting__label", Value("")),
        about_url=unless_hidden("posting__house", "posting__url", Value("")),
        why=unless_hidden("posting__house", "posting__reason", Value("")),
    )
    return worded


def visible_staff_log(viewer: Viewer) -> QuerySet[StaffLogEntry]:
    sight = Sight.of(viewer)
    hidden = sight.misses("house_id") | sight.misses("other_house_id") | _veiled(viewer)
    return StaffLogEntry.objects.exclude(hidden)


def _veiled(viewer: Viewer, through: str = "") -> Q:
    """Matches the rows that tell of a hidden topic or a secret movement."""
    if viewer.is_staff:
        return Q(pk__in=[])
    veils, secret = Veil.objects.all(), Movement.objects.filter(is_secret=True).order_by()
    if viewer.member:
        own = _own_houses(viewer)
        veils, secret = veils.exclude(houses__in=own), secret.exclude(force__house__in=own)
    return Q(**{f"{through}topic_id__in": list(veils.values_list("topic_id", flat=True))}) | Q(
        **{f"{through}movement_id__in": list(secret.values_list("pk", flat=True))}
    )


def holds(member: Member | None, house: House) -> bool:
    return member is not None and house.holders.filter(pk=member.pk).exists()


def plays(member: Member, character: Character) -> bool:
    """Staff play the characters who have no player."""
    return character.player_id == member.pk if character.player_id else member.is_staff


def played_by(member: Member) -> QuerySet[Character]:
    own = Q(player=member)
    return Character.objects.filter(own | Q(player=None) if member.is_staff else own)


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
