"""Armies boarding and leaving fleets."""

from collections.abc import Iterable

from ledgers.access import require_command, require_passenger_or_captain
from ledgers.models import Cause, Force, House, Place
from ledgers.parts import Part
from ledgers.services.forces import require_active, require_berths, require_free
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def board(*, actor: Member, army: Force, fleet: Force) -> None:
    reread(army, fleet)
    require_command(actor, army)
    if army.kind != Force.Kind.ARMY or not fleet.is_fleet:
        raise Refusal(
            "wrong_force", "Only an army boards, and only a fleet carries.", field="fleet"
        )
    require_free(army, *army.characters.all())
    require_free(fleet, field="fleet")
    if army.place != fleet.place:
        raise Refusal("not_here", f"{fleet} is not at {army.place}.", field="fleet")
    if not (actor.is_staff or army.house in (fleet.house, *fleet.passage_for.all())):
        message = f"{fleet.house} has not offered {army.house} passage on {fleet}."
        raise Refusal("no_passage", message, field="fleet")
    journal = Journal(Cause.TRANSFER, actor=actor, about=fleet)
    journal.set(army, aboard=fleet)
    require_berths(fleet, field="fleet")
    _announce(journal, actor, army, fleet, f"{army} boards {fleet}")


@write_lock()
def go_ashore(*, actor: Member, army: Force) -> None:
    """Either the army's holder or the fleet's may order it."""
    reread(army)
    require_active(army)
    fleet = army.aboard
    require_passenger_or_captain(actor, army)
    if fleet is None:
        raise Refusal.stale(f"{army} is not aboard a fleet.")
    require_may_land(fleet)
    journal = Journal(Cause.TRANSFER, actor=actor, about=fleet)
    journal.set(army, aboard=None, came_from=fleet.came_from or army.came_from)
    _announce(journal, actor, army, fleet, f"{army} lands at {fleet.place}")


def require_may_land(fleet: Force) -> None:
    require_free(fleet)
    if fleet.place is None or fleet.place.terrain == Place.Terrain.SEA:
        raise Refusal("wrong_terrain", f"{fleet} is on the open sea. Men land only on a coast.")
    if fleet.landing_waits:
        raise Refusal("landing_waits", "Staff have made this landing wait for a sea battle.")


def require_no_landing(source: Force, target: Force, part: Part) -> None:
    """While a fleet's landing waits, whoever is on it passes only to ships that wait too."""
    reread(*part.characters)
    carriers = [it.force for it in part.characters if it.force]
    carriers += [source] if part.dragons or part.captives else []
    for fleet in (it.aboard or it for it in carriers):
        if fleet.landing_waits and not target.landing_waits:
            message = f"Nobody leaves {fleet}: staff have made its landing wait for a sea battle."
            raise Refusal("landing_waits", message)


@write_lock()
def offer_passage(*, actor: Member, fleet: Force, houses: Iterable[House]) -> None:
    """Names the other Houses whose armies may board."""
    require_command(actor, fleet)
    if not fleet.is_fleet:
        raise Refusal("wrong_force", "Only a fleet carries armies.")
    houses = list(houses)
    for house in set(houses) - set(fleet.passage_for.all()):
        notify(house.holders.all(), f"{fleet} will carry {house}'s men.", fleet.get_absolute_url())
    fleet.passage_for.set(houses)
    summary = f"offered passage on {fleet} to {listed(houses) or 'nobody'}"
    record_if_standing_in(actor, fleet.house, summary, fleet)


@write_lock()
def hold_landing(*, actor: Member, fleet: Force, landing_waits: bool, reason: str) -> None:
    """The end of the fleet's next sea battle lifts this too."""
    require_staff(actor)
    reread(fleet)
    require_active(fleet)
    if not fleet.is_fleet:
        raise Refusal("wrong_force", "Only a fleet makes a landing.")
    if landing_waits == fleet.landing_waits:
        return
    Force.objects.filter(pk=fleet.pk).update(landing_waits=landing_waits)
    news = f"Landings from {fleet} {'wait for a sea battle' if landing_waits else 'may go ahead'}"
    Journal(Cause.MOVEMENT, actor=actor, reason=reason).note(fleet.house, news, force=fleet)
    notify(fleet.commanded_by(), f"{news}. {reason}", fleet.get_absolute_url(), but=actor)
    record_edit(actor, news, fleet, reason)


def _announce(journal: Journal, actor: Member, army: Force, fleet: Force, news: str) -> None:
    journal.note(army.house, news, force=army, naming=fleet)
    holders = [*army.house.holders.all(), *fleet.house.holders.all()]
    notify(holders, f"{news}.", army.get_absolute_url(), but=actor)
    record_if_standing_in(actor, army.house, news, fleet)
