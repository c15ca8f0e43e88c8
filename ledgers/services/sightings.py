"""What other Houses are told of a movement: those in its way, and those aboard.

One that is secret, or is a hidden ledger's, is seen only as it arrives.
"""

from ledgers.access import sees_ledger
from ledgers.models import Force, Movement, Place, Stop
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted
from warroom.notices.services import notify, withdraw_notices


def tell_of_setting_out(movement: Movement) -> None:
    """Passengers know that they are at sea, even if they may not know for where."""
    bound = f" for {movement.destination}" if _is_in_the_open(movement) else ""
    _tell_passengers(movement, f"has sailed{bound}", _key(movement, "bound" if bound else "sailed"))


def tell_of_approach(movement: Movement) -> None:
    """Whenever it is given its days. The new warning takes the place of the last."""
    if not _is_in_the_open(movement):
        return
    force, place = movement.force, movement.destination
    going = "sailing for" if force.is_fleet else "marching on"
    going = "falling back to" if movement.is_falling_back else going
    days = f"{max(movement.days_to_go, 0.01):.2f}".rstrip("0").rstrip(".")
    news = f"is {going} {place}, {days} day{'' if days == '1' else 's'} away"
    _tell_those_at(place, movement, news, _key(movement, "bound"))


def tell_of_turning_away(movement: Movement) -> None:
    """While it still has the destination that it is giving up."""
    if _is_in_the_open(movement):
        news, key = f"is no longer bound for {movement.destination}", _key(movement, "bound")
        withdraw_notices(key)
        _tell_those_at(movement.destination, movement, news)
        _tell_passengers(movement, news)


def tell_of_passing(stop: Stop) -> None:
    movement = stop.movement
    if _is_in_the_open(movement):
        going = "sailing past" if movement.force.is_fleet else "passing through"
        news = f"is {going} {stop.place}, on its way to {movement.destination}"
        _tell_those_at(stop.place, movement, news)


def tell_of_arrival(movement: Movement) -> None:
    news, key = f"has arrived at {movement.destination}", _key(movement, "arrived")
    _tell_those_at(movement.destination, movement, news, key)
    _tell_passengers(movement, news, key)


def take_back_arrival(movement: Movement) -> None:
    """It is undone. If it happens after all, it is told of then."""
    withdraw_notices(_key(movement, "arrived"))


def take_back_warnings(movement: Movement) -> None:
    """Where it is bound has become a secret, or it never went."""
    withdraw_notices(_key(movement, "bound"))


def _key(movement: Movement, news: str) -> str:
    return f"movement:{movement.pk}:{news}"


def _is_public(force: Force) -> bool:
    return sees_ledger(Viewer(), force.house)


def _is_in_the_open(movement: Movement) -> bool:
    return not movement.is_secret and _is_public(movement.force)


def _tell_those_at(place: Place | None, movement: Movement, news: str, key: str = "") -> None:
    """Whoever commands another House's force there, and has nobody in the movement."""
    assert place is not None
    force = movement.force
    others = place.forces.active().exclude(house=force.house).select_related("house", "lent_to")
    watchers = _commanders(*others.prefetch_related("house__holders"))
    if not watchers:
        return
    passengers = list(force.passengers.all())
    has_arrived = movement.state == Movement.State.ARRIVED
    seen = [_as_seen(it) for it in passengers if has_arrived or _is_public(it)]
    who = f"{_as_seen(force)}, carrying {' and '.join(seen)}," if seen else _as_seen(force)
    # At the place, its holder can answer the force. Until then, the movement says more.
    url = (place if has_arrived else movement).get_absolute_url()
    told = watchers - _commanders(force, *passengers)
    notify(told, f"{who[0].upper()}{who[1:]} {news}.", url, key=key)


def _tell_passengers(movement: Movement, news: str, key: str = "") -> None:
    """A member with several armies aboard is told once."""
    fleet = movement.force
    armies = list(fleet.passengers.all())
    told = _commanders(fleet) if armies else set()
    for army in armies:
        members = _commanders(army) - told
        notify(members, f"{fleet}, with {army} aboard, {news}.", army.get_absolute_url(), key=key)
        told |= members


def _commanders(*forces: Force) -> set[Member]:
    return {member for force in forces for member in force.commanded_by()}


def _as_seen(force: Force) -> str:
    """Of a hidden ledger's force, only its banners can be made out."""
    if not _is_public(force):
        return f"{'a fleet' if force.is_fleet else 'an army'} of {force.house}"
    size = counted(force.ships, "ship") if force.is_fleet else counted(force.men, "man", "men")
    whose = "" if force.house.name in force.name else f" of {force.house}"
    return f"{force}{whose} ({size})"
