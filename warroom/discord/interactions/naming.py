"""The Houses, forces, places and topics that a caller may name, by picking one or by typing."""

from dataclasses import dataclass
from difflib import get_close_matches

from django.db.models import Q, Sum

from battles.access import visible_topics
from battles.models import Topic
from ledgers.access import visible_ledgers
from ledgers.models import Force, House, Place
from ledgers.sheets.names import house_likeness
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.words import amount_of
from warroom.discord.buttons import clipped
from warroom.notices.discord import Json

MOST_CHOICES = 25
_MOST_NEAR = 4
_LONGEST = 100


@dataclass(frozen=True)
class Choice:
    pk: int
    name: str
    detail: str = ""
    slug: str = ""

    @property
    def label(self) -> str:
        detail = f" ({clipped(self.detail, 40)})" if self.detail else ""
        return clipped(self.name, _LONGEST - 43 if detail else _LONGEST) + detail

    @property
    def value(self) -> str:
        return self.slug or f"#{self.pk}"


@dataclass(frozen=True)
class Choices:
    """Only what the caller may know of goes in, so a hidden name reads like an unknown one."""

    noun: str
    all: list[Choice]

    def suggested(self, typed: str) -> list[Json]:
        found = self._holding(typed) or self._near(typed)
        return [{"name": it.label, "value": it.value} for it in found[:MOST_CHOICES]]

    def one(self, typed: str) -> Choice:
        """Any part of a name will do, if only one has it.

        Discord sends the label of a pick that was then edited.
        """
        key = house_likeness(typed)
        found = [it for it in self.all if it.value in (typed, f"#{typed}")] or [
            it for it in self.all if key in (house_likeness(it.name), house_likeness(it.label))
        ]
        fits = found or [it for it in self.all if len(key) > 2 and key in house_likeness(it.name)]
        if len(fits) == 1:
            return fits[0]
        said = f"{'More than one' if found else 'No'} {self.noun} is called “{clipped(typed, 60)}”."
        if near := (found or self._holding(typed) or self._near(typed))[:_MOST_NEAR]:
            said += f" Did you mean {' or '.join(it.label for it in near)}?"
        raise Refusal("not_named", said + " Pick it from the list." * bool(found))

    def _holding(self, typed: str) -> list[Choice]:
        """Those that begin with it come first."""
        key = house_likeness(typed)
        found = [it for it in self.all if key in house_likeness(f"{it.name} ({it.detail})")]
        return sorted(found, key=lambda it: not house_likeness(it.name).startswith(key))

    def _near(self, typed: str) -> list[Choice]:
        by_key = {house_likeness(it.name): it for it in reversed(self.all)}
        keys = get_close_matches(house_likeness(typed)[:_LONGEST], by_key, n=_MOST_NEAR)
        return [by_key[it] for it in keys]


def houses(viewer: Viewer) -> Choices:
    """A House's name is never a secret. The caller's own come first."""
    own = {*viewer.member.houses.values_list("pk", flat=True)} if viewer.member else set()
    rows = House.objects.order_by("key").values_list("pk", "name", "slug")
    every = [Choice(pk, name, slug=slug) for pk, name, slug in rows]
    return Choices("House", sorted(every, key=lambda it: it.pk not in own))


def public_houses(viewer: Viewer) -> Choices:
    public = {*visible_ledgers(Viewer()).values_list("pk", flat=True)}
    return Choices(
        "House with a public ledger", [it for it in houses(viewer).all if it.pk in public]
    )


def own_forces(viewer: Viewer) -> Choices:
    """Those that the caller commands. For staff that is all of them, their own first."""
    if not (member := viewer.member):
        return Choices("force of yours", [])
    own = Force.objects.filter(Q(house__in=member.houses.all()) | Q(lent_to=member))
    own_ids = {*own.values_list("pk", flat=True)}
    troops = Q(stocks__resource__in=["men", "ships"], stocks__of_house=None)
    forces = (Force.objects.all() if member.is_staff else own).active().order_by("id")
    rows = forces.annotate(size=Sum("stocks__amount", filter=troops, default=0))
    every = [
        Choice(
            pk,
            name,
            f"{amount_of(size, 'ships' if kind == 'fleet' else 'men')}, {at or 'on its way'}",
        )
        for pk, name, kind, at, size in rows.values_list(
            "pk", "name", "kind", "place__name", "size"
        )
    ]
    return Choices("force of yours", sorted(every, key=lambda it: it.pk not in own_ids))


def places(viewer: Viewer) -> Choices:
    rows = Place.objects.order_by("key").values_list("pk", "name")
    return Choices("place", [Choice(*it) for it in rows])


def topics(viewer: Viewer) -> Choices:
    """Open ones first, and then the latest."""
    rows = visible_topics(viewer).order_by("-id").values_list("pk", "title", "state")
    labels = dict(Topic.State.choices)
    every = sorted(rows, key=lambda it: it[2] in Topic.OVER)
    return Choices(
        "battle", [Choice(pk, title, labels[state].lower()) for pk, title, state in every]
    )
