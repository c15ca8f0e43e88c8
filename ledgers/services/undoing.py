"""Reversing a posting with new entries. These are steps of services that hold the lock."""

from django.apps import apps
from django.db.models import Model, QuerySet

from ledgers.models import Cause, Character, Claim, Dragon, Force, Imprint, Movement, Posting, Toll
from ledgers.services.forces import disband_if_empty
from ledgers.services.journal import HasPage, Journal
from warroom.accounts.models import Member
from warroom.errors import Refusal

_FORCE_FIELDS = ("force_id", "garrison_id", "aboard_id")


def undo(
    posting: Posting, *, actor: Member, reason: str, about: HasPage, spare_the_dead: bool
) -> list[Force]:
    """Returns the forces that it touched. Hunger's dead stay dead: days are never replayed.

    With `spare_the_dead`, a dragon that staff have since recorded as dead is left as it is.
    """
    journal = Journal(Cause.CORRECTION, actor=actor, reason=reason, about=about)
    Posting.objects.filter(pk=posting.pk).update(undone_by=journal.posting)
    entries = list(posting.entries.exclude(toll=Toll.STARVED).order_by("-seq"))
    Force.objects.filter(entries__in=entries).update(is_disbanded=False)
    for entry in entries:
        detail = f"undoes “{entry.detail}”" if entry.detail else "undone"
        if entry.change and entry.force:
            journal.change(
                entry.force, entry.resource, -entry.change, of_house=entry.of_house, detail=detail
            )
        elif not entry.change:
            journal.note(entry.house, f"Undone: {entry.detail}", entry.resource)
    for imprint in posting.imprints.order_by("-id"):
        if not (spare_the_dead and _is_of_a_dead_dragon(imprint)):
            _restore(imprint)
    return list(Force.objects.filter(entries__in=entries).distinct())


def undo_retreat(movement: Movement) -> None:
    force = movement.force
    Claim.objects.filter(forces=force).delete()
    movement.state, movement.reason = Movement.State.WITHDRAWN, "The battle was corrected"
    movement.save()
    Force.objects.filter(pk=force.pk).update(place=movement.origin, came_from=movement.came_from)
    force.passengers.update(place=movement.origin)


def disband_the_empty(forces: QuerySet[Force]) -> None:
    # Passengers first: a fleet is not empty while it has any.
    for force in forces.filter(claim=None).order_by("kind"):
        disband_if_empty(force)


def _is_of_a_dead_dragon(imprint: Imprint) -> bool:
    dead = Dragon.objects.filter(pk=imprint.row_id, state=Dragon.State.DEAD)
    return imprint.model == "dragon" and dead.exists()


def _restore(imprint: Imprint) -> None:
    row: Model = apps.get_model("ledgers", imprint.model)._default_manager.get(pk=imprint.row_id)
    if any(getattr(row, name) != value for name, value in imprint.after.items()):
        raise Refusal("moved_on", f"{_how_it_stands(row)}. Put that back first.", status=409)
    before = dict(imprint.before)
    if isinstance(row, Character) and Character.objects.filter(title=before.get("title") or "-"):
        del before["title"]  # staff have filled it since
    if isinstance(row, Dragon):
        before["awaits_fate"] = False
    Force.objects.filter(pk__in=[before.get(name) or 0 for name in _FORCE_FIELDS]).update(
        is_disbanded=False
    )
    type(row)._default_manager.filter(pk=row.pk).update(**before)


def _how_it_stands(row: Model) -> str:
    if isinstance(row, Character):
        where = f", with {row.force}" if row.force else ""
        return f"Since the battle {row} has become {row.get_state_display().lower()}{where}"
    if isinstance(row, Dragon):
        return f"Since the battle {row} has been recorded as {row.state}, or has changed forces"
    return f"{row} has changed since the battle"
