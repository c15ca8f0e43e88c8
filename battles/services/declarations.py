"""Declarations: a holder asks to fight, others ask to join, and staff open the topic."""

from collections.abc import Iterable, Mapping

from django.db.models import Q

from battles.access import require_may_withdraw
from battles.kinds.table import TOPIC_KINDS
from battles.models import Declaration, Pledge, Topic
from battles.rules.sides import SIDES, Side, enemy_of
from battles.selectors.declarations import (
    Draft,
    detailed,
    holds_or_borrows,
    pending_drafts,
    why_cannot_take_part,
)
from battles.services.lineups import Lineup
from ledgers.access import require_command, sees_ledger, visible_forces
from ledgers.models import Force, House
from ledgers.services.records import record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff, withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by
from warroom.world.services import record_staff_action

State = Declaration.State


@write_lock()
def attack(*, actor: Member, force: Force, target: Force) -> Declaration:
    """In the field or at sea, as the force is."""
    reread(force, target)
    require_command(actor, force)
    return _declare(actor, force, target, kind_of_attack(force))


@write_lock()
def besiege(*, actor: Member, force: Force) -> Declaration:
    reread(force)
    require_command(actor, force)
    _require_able(force, force, Topic.Kind.SIEGE)
    seen = visible_forces(Viewer(actor))
    if (garrison := seen.filter(place=force.place, castle__isnull=False).first()) is None:
        raise Refusal("no_castle", f"You know of no castle at {force.place} to besiege.")
    return _declare(actor, force, garrison, Topic.Kind.SIEGE)


@write_lock()
def ask_to_join(*, actor: Member, declaration: Declaration, force: Force, side: Side) -> Pledge:
    reread(force)
    require_command(actor, force)
    lapse_stale_declarations()  # so that a House which left and came back can choose afresh
    draft = _pending(declaration)
    require_may_join(draft, force, side)
    pledge = declaration.pledges.create(force=force, side=side, **signed_by(actor))
    _tell_of_ally(actor, draft, force.house, f"asks to join the {side}s in {declaration}")
    record_if_standing_in(actor, force.house, "asked to join a side", declaration)
    return pledge


@write_lock()
def withdraw_pledge(*, actor: Member, pledge: Pledge) -> None:
    require_may_withdraw(actor, pledge)
    declaration, house = pledge.declaration, pledge.force.house
    draft = _pending(declaration)
    declaration.pledges.filter(pk=pledge.pk).delete()
    _tell_of_ally(actor, draft, house, f"no longer asks to join {declaration}")
    record_if_standing_in(actor, house, "took back its wish to join a side", declaration)


@write_lock()
def open_declaration(
    *,
    actor: Member,
    declaration: Declaration,
    lineups: Mapping[Side, Lineup] | None = None,
    kind: str = "",
    **details: object,
) -> Topic:
    """As it is drafted, unless staff give `lineups`. `details` are those of any topic."""
    require_staff(actor)
    draft = _pending(declaration)
    if lineups is None and draft.why_not_open:
        raise Refusal("claimed", draft.why_not_open, status=409)
    nature = TOPIC_KINDS[kind or declaration.kind]
    topic = nature.open(actor, declaration.place, lineups or lineups_of(draft), **details)
    declaration.topic = topic
    _close(declaration, State.OPENED, actor)
    fighting = {force.house for side in SIDES for force in topic.forces_on(side)}
    left_out = [it for banner in draft.banners for it in banner.forces]
    told = [who for it in left_out if it.house not in fighting for who in it.commanded_by()]
    if topic.is_hidden:  # and the declaration with it
        place = declaration.place
        news = f"Your part in the declaration at {place} no longer waits for staff."
        notify(told, news, place.get_absolute_url(), but=actor)
    else:
        _tell(actor, declaration, told, f"Staff opened {declaration} without your forces.")
    lapse_stale_declarations()
    return topic


@write_lock()
def decline_declaration(*, actor: Member, declaration: Declaration, reason: str) -> None:
    require_staff(actor)
    draft = _pending(declaration)
    _close(declaration, State.DECLINED, actor, reason)
    _tell(actor, declaration, draft.involved(), f"Staff declined {declaration}: {reason}")
    _log(actor, declaration, f"Declined {declaration}", reason)


@write_lock()
def withdraw_declaration(*, actor: Member, declaration: Declaration) -> None:
    require_may_withdraw(actor, declaration)
    draft = _pending(declaration)
    _close(declaration, State.WITHDRAWN, actor)
    _tell(actor, declaration, draft.involved(), f"{declaration} is withdrawn.")
    if not holds_or_borrows(actor, declaration.force):
        _log(actor, declaration, f"Withdrew {declaration}")


def lapse_stale_declarations() -> None:
    """On each beat of the clock. Pages do not wait for it: a `Draft` knows that it has lapsed."""
    pending = Declaration.objects.filter(state=State.PENDING)
    for draft in map(Draft, detailed(pending, Viewer())):
        if reason := draft.why_lapsed:
            declaration = draft.declaration
            _close(declaration, State.LAPSED, None, reason)
            _tell(None, declaration, draft.involved(), f"{declaration} has lapsed. {reason}")
        for banner in draft.banners:
            if banner.pledge and not banner.forces:
                banner.pledge.delete()


def kind_of_attack(force: Force) -> str:
    return Topic.Kind.NAVAL if force.is_fleet else Topic.Kind.FIELD


def lineups_of(draft: Draft) -> dict[Side, Lineup]:
    def captain(side: Side) -> Member | None:
        """Their own force may be one that is left out, for it has other orders."""
        named = draft.captains[side]
        return named if any(holds_or_borrows(named, it) for it in draft.forces(side)) else None

    return {it: Lineup(draft.forces(it), draft.commanders[it], captain(it)) for it in SIDES}


def require_may_declare(force: Force, target: Force, kind: str, drafts: Iterable[Draft]) -> None:
    """`drafts` are those that are pending at the place."""
    field = "" if kind == Topic.Kind.SIEGE else "target"
    _require_able(force, force, kind)
    if target.house == force.house:
        raise Refusal("own_house", f"{target} is {force.house}'s own.", field=field)
    _require_able(target, force, kind, field)
    if target.is_garrison and kind != Topic.Kind.SIEGE:
        message = f"{target} is behind walls. Besiege the castle instead."
        raise Refusal("behind_walls", message, field=field)
    for draft in drafts:
        sides = {draft.side_of(force.house), draft.side_of(target.house)}
        if draft.declaration.kind == kind and sides == set(SIDES):
            message = f"{draft.declaration} is declared already, and waits for staff."
            raise Refusal("already_declared", message, status=409)


def require_may_join(draft: Draft, force: Force, side: Side) -> None:
    declaration = draft.declaration
    if fault := why_cannot_take_part(force, declaration.place, declaration.nature):
        raise Refusal("may_not_fight", f"{force} {fault}.", field="force")
    if any(it.side == enemy_of(side) and it.house == force.house for it in draft.banners):
        raise Refusal("both_sides", f"{force.house} cannot be on both sides.", field="side")
    if declaration.is_siege and side == "defender":
        message = "Only the garrison holds a castle. An army can come to its relief later."
        raise Refusal("may_not_fight", message, field="side")
    if any(force in it.forces for it in draft.banners):
        raise Refusal("already_in", f"{force} is on that side already.", field="force", status=409)


def _require_able(force: Force, beside: Force, kind: str, field: str = "") -> None:
    place = None if force.place_id == beside.place_id else beside.place
    if fault := why_cannot_take_part(force, place, TOPIC_KINDS[kind]):
        raise Refusal("may_not_fight", f"{force} {fault}.", field=field)


def _declare(actor: Member, force: Force, target: Force, kind: str) -> Declaration:
    lapse_stale_declarations()  # or one could come back to life beside this
    require_may_declare(force, target, kind, pending_drafts(Viewer(actor), Q(place=force.place)))
    assert force.place is not None
    declaration = Declaration.objects.create(
        kind=kind, place=force.place, force=force, target=target, **signed_by(actor)
    )
    news = f"{declaration} is declared, and waits for staff to open it."
    _tell(actor, declaration, _pending(declaration).involved(), news)
    _tell_staff(actor, declaration, news)
    if not holds_or_borrows(actor, force):
        _log(actor, declaration, f"Declared {declaration}")
    return declaration


def _pending(declaration: Declaration) -> Draft:
    reread(declaration)
    draft = Draft(detailed(Declaration.objects.all(), Viewer()).get(pk=declaration.pk))
    if not draft.is_pending:
        message = f"This declaration no longer waits: it is {draft.state}. {draft.reason}"
        raise Refusal.stale(message.strip())
    return draft


def _close(declaration: Declaration, state: State, actor: Member | None, reason: str = "") -> None:
    declaration.state, declaration.reason = state, reason
    declaration.decided_by = actor.username if actor else ""
    declaration.save()
    withdraw_notices(_key(declaration))


def _key(declaration: Declaration) -> str:
    return f"declaration:{declaration.pk}"


def _tell(
    actor: Member | None, declaration: Declaration, members: Iterable[Member], news: str
) -> None:
    notify(members, news, declaration.get_absolute_url(), but=actor, key=_key(declaration))


def _tell_staff(actor: Member, declaration: Declaration, news: str) -> None:
    notify_staff(news, declaration.get_absolute_url(), but=actor, key=_key(declaration))


def _tell_of_ally(actor: Member, draft: Draft, house: House, does: str) -> None:
    seeing = [it for it in draft.involved() if sees_ledger(Viewer(it), house)]
    _tell(actor, draft.declaration, seeing, f"{house} {does}.")
    _tell_staff(actor, draft.declaration, f"{house} {does}.")


def _log(actor: Member, declaration: Declaration, summary: str, reason: str = "") -> None:
    forces = declaration.force, declaration.target
    record_staff_action(
        actor,
        summary,
        reason=reason,
        url=declaration.get_absolute_url(),
        interested=any(holds_or_borrows(actor, force) for force in forces),
        house_id=declaration.force.house_id,
        other_house_id=declaration.target.house_id,
    )
