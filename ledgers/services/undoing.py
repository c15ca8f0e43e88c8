"""Reversing postings with new entries. These are steps of services that hold the lock."""

from collections.abc import Iterable

from ledgers.models import Cause, Claim, Dragon, Force, Movement, Posting, Toll
from ledgers.services import sightings
from ledgers.services.amending import amend
from ledgers.services.effects import Effects, Row
from ledgers.services.journal import HasPage, Journal
from ledgers.services.movements import stop_asking_staff
from warroom.accounts.models import Member


def undo(
    posting: Posting,
    *,
    actor: Member,
    reason: str,
    about: HasPage,
    spare_the_dead: bool = False,
    later: Iterable[Posting] = (),
) -> list[Force]:
    """Undoes it and the `later` ones as a whole, and returns the forces that they had touched.

    Hunger's dead stay dead: days are never replayed. With `spare_the_dead`, so does a dragon
    that staff have since recorded as dead.
    """
    postings = Posting.objects.filter(pk__in=[it.pk for it in (posting, *later)])
    old = Effects.of(postings).without_tolls(but=Toll.STARVED)
    for dragon in Dragon.objects.filter(state=Dragon.State.DEAD) if spare_the_dead else ():
        old.rows.pop(Row("dragon", dragon.pk), None)
    journal = Journal(Cause.CORRECTION, actor=actor, reason=reason, about=about)
    touched = amend(journal, old, Effects(), posting)
    postings.update(undone_by=journal.posting)
    return list(Force.objects.filter(pk__in=touched))


def undo_retreat(movement: Movement, reason: str) -> None:
    force = movement.force
    stop_asking_staff(movement)
    sightings.take_back_warnings(movement)
    sightings.take_back_arrival(movement)
    if movement.state == Movement.State.ACCEPTED:
        sightings.tell_of_turning_away(movement)
    if movement.state in Movement.UNDER_WAY:
        Claim.objects.filter(forces=force).delete()
    movement.state, movement.reason = Movement.State.WITHDRAWN, reason
    movement.save()
    Force.objects.filter(pk=force.pk).update(place=movement.origin, came_from=movement.came_from)
    force.passengers.update(place=movement.origin)
    news = f"{force} is back at {movement.origin}: its retreat is undone"
    journal = Journal(Cause.MOVEMENT, actor=None, about=movement, reason=reason)
    journal.note(force.house, news, force=force)
