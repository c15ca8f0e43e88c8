"""Who would fight if a declaration were opened now."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from battles.access import visible_declarations
from battles.kinds.table import TopicKind
from battles.models import Declaration, Pledge
from battles.rules.sides import SIDES, Side
from battles.selectors.eligibility import characters_near, why_cannot_command
from ledgers.access import visible_forces
from ledgers.models import Character, Force, House, Place
from ledgers.selectors.forces import listed_characters
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer


def listed_declarations(viewer: Viewer) -> QuerySet[Declaration]:
    return detailed(visible_declarations(viewer), viewer)


def detailed(declarations: QuerySet[Declaration], viewer: Viewer) -> QuerySet[Declaration]:
    """With all that a `Draft` reads, in a fixed number of queries."""
    present = Force.objects.active().filter(aboard=None).select_related("house", "claim", "lent_to")
    present = present.annotate(is_seen=Exists(visible_forces(viewer).filter(pk=OuterRef("pk"))))
    pledges = Pledge.objects.select_related("actor", "force__house")
    return declarations.select_related(
        "actor", "place", "force__house", "target__house"
    ).prefetch_related(
        Prefetch("pledges", pledges),
        Prefetch("place__forces", present.prefetch_related("stocks", "house__holders")),
    )


def pending_drafts(viewer: Viewer, which: Q, most: int | None = None) -> list["Draft"]:
    """Oldest first, without those that have lapsed since the clock last looked."""
    pending = listed_declarations(viewer).filter(which, state=Declaration.State.PENDING)
    return [draft for draft in map(Draft, pending[:most]) if draft.is_pending]


def why_cannot_take_part(force: Force, place: Place | None, kind: TopicKind) -> str:
    """To follow its name. Secret orders never bar it, or that would tell what they are."""
    if force.is_disbanded or force.kind == Force.Kind.POOL:
        return "no longer exists"
    if force.aboard_id:
        return "is aboard a fleet, and fights only as its passengers"
    if force.place_id is None:
        return "is on its way"
    if place and force.place_id != place.pk:
        return f"is not at {place}"
    if force.claim and force.claim.topic_id and not force.claim.is_secret:
        return f"is already in {force.claim}"
    return kind.why_unfit(force)


def holds_or_borrows(member: Member | None, force: Force) -> bool:
    """Unlike `may_command`, it gives staff no more than others, and reads what was prefetched."""
    return member is not None and member in force.commanded_by()


def size_of(force: Force) -> int:
    return force.ships or force.men


@dataclass(frozen=True)
class Banner:
    """One House's part in a declaration."""

    side: Side
    house: House
    forces: list[Force]
    pledge: Pledge | None = None  # none for the two Houses that it is between

    @property
    def seen(self) -> list[Force]:
        return [it for it in self.forces if it.is_seen]  # type: ignore[attr-defined]


class Draft:
    """The topic that a declaration proposes. The declaration must be `detailed`."""

    def __init__(self, declaration: Declaration) -> None:
        self.declaration = declaration

    @cached_property
    def present(self) -> list[Force]:
        """Those at the place that could fight in such a topic, largest first."""
        place, kind = self.declaration.place, self.declaration.nature
        able = (it for it in place.forces.all() if not why_cannot_take_part(it, place, kind))
        return sorted(able, key=size_of, reverse=True)

    @cached_property
    def banners(self) -> list[Banner]:
        """The declarer's, the target's, and then those that asked to join."""
        it = self.declaration
        # A siege is of the garrison alone, and a battle leaves the garrison behind its walls.
        defenders = [
            force
            for force in self.present
            if force.house == it.target.house and force.is_garrison == it.is_siege
        ]
        banners = [
            Banner("attacker", it.force.house, self._brought_by(it.actor, it.force)),
            Banner("defender", it.target.house, defenders),
        ]
        for ally in it.pledges.all():
            taken = [force for banner in banners for force in banner.forces]
            more = [each for each in self._brought_by(ally.actor, ally.force) if each not in taken]
            banners.append(Banner(ally.on, ally.force.house, more, ally))
        return banners

    def _brought_by(self, member: Member | None, named: Force) -> list[Force]:
        """A holder brings the House's forces that are not lent, and a borrower only those lent."""
        if member is None:
            return []
        kin = [it for it in self.present if it.house == named.house]
        stands_in = member.is_staff and named.lent_to_id != member.pk
        if kin and (stands_in or member in kin[0].house.holders.all()):
            return [it for it in kin if it == named or not (it.is_garrison or it.lent_to)]
        return [it for it in kin if it.lent_to == member]

    @cached_property
    def why_lapsed(self) -> str:
        if self.declaration.state != Declaration.State.PENDING:
            return ""
        attack, defence, *_ = self.banners
        if not attack.forces:
            return f"{self.declaration.actor_name} has no force of {attack.house} free there."
        if not defence.forces and self.declaration.is_siege:
            return "The castle has changed hands, or is in another topic."
        return "" if defence.forces else f"{defence.house} has no force free to fight there."

    @property
    def state(self) -> Declaration.State:
        return Declaration.State("lapsed" if self.why_lapsed else self.declaration.state)

    @property
    def reason(self) -> str:
        return self.why_lapsed or self.declaration.reason

    @property
    def is_pending(self) -> bool:
        return self.state == Declaration.State.PENDING

    @property
    def why_not_open(self) -> str:
        """Whether the attacked get away is for staff to say, so their march is decided first."""
        attack, defence, *_ = self.banners
        for banner, are_busy in ((attack, all), (defence, any)):
            if banner.forces and are_busy(force.claim for force in banner.forces):
                return f"A force of {banner.house} has other orders, which staff must decide first."
        return ""

    def side_of(self, house: House) -> Side | None:
        return next((it.side for it in self.banners if it.house == house and it.forces), None)

    def forces(self, side: Side) -> list[Force]:
        on_it = (force for it in self.banners if it.side == side for force in it.forces)
        return [force for force in on_it if not force.claim]

    @cached_property
    def captains(self) -> dict[Side, Member | None]:
        """The declarer, and a holder of the largest force that is attacked."""
        attack, defence = (
            [member for force in it.forces for member in force.commanded_by()]
            for it in self.banners[:2]
        )
        declarer = self.declaration.actor
        first = declarer if declarer in attack else next(iter(attack), None)
        return {"attacker": first, "defender": next((it for it in defence if it != first), None)}

    @cached_property
    def commanders(self) -> dict[Side, list[Character]]:
        """One a side, since half of them die. A siege names its commanders at each fight."""
        near = [] if self.declaration.is_siege else characters_near(self.declaration.place)
        return {side: self._best_of(near, side) for side in SIDES}

    def _best_of(self, near: list[Character], side: Side) -> list[Character]:
        forces, captain = self.forces(side), self.captains[side]
        houses = {force.house for force in forces}

        def is_with_them(it: Character) -> bool:
            if it.force is None:
                return it.house in houses and it.place == self.declaration.place
            is_foe = it.house and self.side_of(it.house) not in (None, side)
            return (it.force.aboard or it.force) in forces and not is_foe

        able = [it for it in near if is_with_them(it) and not why_cannot_command(it, None)]
        # The captain's own comes first, so that the battle waits for nobody else's consent.
        return sorted(able, key=lambda it: (it.player != captain, not it.title, it.pk))[:1]

    @property
    def allies(self) -> list[Banner]:
        """Those that asked to join, as far as the reader may know."""
        return [it for it in self.banners[2:] if it.seen]

    def involved(self) -> set[Member]:
        """Who is told of it. That includes the holders of a House that has since left."""
        leads = self.declaration.force, self.declaration.target
        forces = [*leads, *(force for it in self.banners for force in it.forces)]
        return {member for force in forces for member in force.commanded_by()}


@dataclass(frozen=True)
class ShownSide:
    side: Side
    banners: list[Banner]
    commanders: list[Character]
    captain: Member | None


def shown_sides(viewer: Viewer, draft: Draft) -> list[ShownSide]:
    """What the viewer may know of them. Once it no longer waits, nothing is proposed."""
    known = listed_characters(viewer)
    return [
        ShownSide(
            side,
            [lead, *(it for it in draft.allies if it.side == side)],
            [it for it in draft.commanders[side] if known.contains(it)],
            draft.captains[side],
        )
        for side, lead in zip(SIDES, draft.banners, strict=False)
        if draft.is_pending
    ]
