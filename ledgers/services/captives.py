"""Taking and freeing captives. These are steps of other services, which hold the lock."""

from collections.abc import Sequence

from ledgers.models import Character, Force, House, Place, Resource, Toll
from ledgers.services.forces import new_force
from ledgers.services.journal import Journal
from warroom.notices.services import notify
from warroom.world.lock import reread


def capture_men(journal: Journal, force: Force, captor: Force) -> None:
    reread(force)
    men = force.men
    journal.change(
        force, Resource.MEN, -men, detail=f"taken captive by {captor.house}", toll=Toll.CAPTURED
    )
    journal.change(
        captor,
        Resource.CAPTIVES,
        men,
        of_house=force.house,
        detail=f"captured from {force}",
        naming=force,
    )


def capture_character(journal: Journal, character: Character, captor: Force) -> None:
    reread(character)
    if character.house == captor.house:
        return
    journal.set(character, state=Character.State.CAPTIVE, force=captor, place=None)
    _announce(journal, character, captor, f"{character} is taken captive by {captor.house}")


def pass_captives(journal: Journal, beaten: Force, victor: Force) -> None:
    """Captives pass to whoever defeats their captor, and go free if that is their own House."""
    reread(beaten)
    for house, men in beaten.captives.items():
        if house == victor.house:
            free_men(journal, beaten, house, men)
        else:
            journal.move(beaten, victor, Resource.CAPTIVES, men, of_house=house)
    for character in beaten.characters.filter(state=Character.State.CAPTIVE):
        if character.house == victor.house:
            free_character(journal, character)
        else:
            capture_character(journal, character, victor)


def free_men(journal: Journal, captor: Force, house: House, men: int) -> None:
    free_men_from(journal, [(captor, men)], house)


def free_men_from(journal: Journal, prisons: Sequence[tuple[Force, int]], house: House) -> None:
    """They come home as one, which does not tell how their captor's forces shared them."""
    for prison, men in prisons:
        journal.change(prison, Resource.CAPTIVES, -men, of_house=house, detail="freed")
    bring_home(journal, prisons[0][0], house, sum(men for _, men in prisons))


def bring_home(journal: Journal, captor: Force, house: House, men: int) -> None:
    home = _open_seat(house) or new_force(house, Force.Kind.ARMY, _outside(captor, house))
    journal.change(home, Resource.MEN, men, detail=f"freed from {captor.house}")


def free_character(journal: Journal, character: Character) -> None:
    captor = character.force
    assert captor is not None
    home = _open_seat(character.house) if character.house else None
    place = None if home else _outside(captor, character.house)
    journal.set(character, state=Character.State.FREE, force=home, place=place)
    _announce(journal, character, captor, f"{character} is freed from {captor.house}")


def _open_seat(house: House) -> Force | None:
    """The garrison of its seat, unless an enemy stands in the way."""
    reread(house)
    return house.seat.garrison if house.seat and not house.seat.garrison.claim else None


def _outside(captor: Force, house: House | None) -> Place:
    """Before the gates of a seat that is shut; with no seat, where they were held."""
    return house.seat.place if house and house.seat else nearest_land(captor, house)


def nearest_land(force: Force, house: House | None) -> Place:
    """Where someone who leaves `force` is put down."""
    movement = (force.aboard or force).movements.last()
    seat = house.seat.place if house and house.seat else None
    choices = [force.place, movement and movement.origin, force.came_from, seat]
    dry = Place.objects.exclude(terrain=Place.Terrain.SEA)
    return next((it for it in choices if it and it.terrain != Place.Terrain.SEA), dry[0])


def _announce(journal: Journal, character: Character, captor: Force, news: str) -> None:
    if character.house and character.house != captor.house:
        journal.note(character.house, news, Resource.CHARACTERS)
    journal.note(captor.house, news, Resource.CHARACTERS, captor)
    notify([character.player], f"{news}.", character.get_absolute_url())
