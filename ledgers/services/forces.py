"""Making, dividing and ending forces. These are steps of other services, which hold the lock."""

from collections.abc import Mapping

from ledgers.access import may_act_for
from ledgers.models import Character, Dragon, Force, Good, House, Place, Resource
from ledgers.parts import Part
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.world.lock import reread
from warroom.world.models import World


def new_force(house: House, kind: str, place: Place | None, name: str = "") -> Force:
    if house.is_extinct:
        raise Refusal("extinct", f"{house} is extinct, and can hold nothing.")
    number = house.forces.filter(kind=kind).count() + 1
    name = name or f"{_ordinal(number)} {house.name.removeprefix('The ')} {kind}"
    return Force.objects.create(house=house, kind=kind, place=place, name=name)


def split_off(source: Force, name: str = "") -> Force:
    """A new, empty force beside `source`."""
    kind = Force.Kind.FLEET if source.is_fleet else Force.Kind.ARMY
    force = new_force(source.house, kind, source.place, name)
    force.came_from, force.lent_to = source.came_from, source.lent_to
    force.landing_waits = source.landing_waits
    force.save()
    return force


def hand_over(
    journal: Journal, source: Force, target: Force, part: Part, *, emptying: bool = False
) -> None:
    require_goods(part.goods)
    for resource, amount in {"men": part.men, "ships": part.ships, **part.goods}.items():
        if amount < 0:
            raise Refusal("negative", f"A number of {resource} cannot be negative.")
        if amount:
            require_can_hold(target, resource, field=resource)
            journal.move(source, target, resource, amount)
    if part.ships and not emptying:
        require_berths(source, field="ships")
    for house, amount in part.captives.items():
        journal.move(source, target, Resource.CAPTIVES, amount, of_house=house)
    for dragon in part.dragons:
        _hand_over_dragon(journal, source, target, dragon)
    for character in part.characters:
        _hand_over_character(journal, source, target, character)


def merge_into(journal: Journal, source: Force, target: Force) -> None:
    hand_over(journal, source, target, Part.all_of(source), emptying=True)
    for army in source.passengers.all():
        journal.set(army, aboard=target)
    if source.landing_waits and target.is_fleet:
        target.landing_waits = True
        target.save(update_fields=["landing_waits"])
    disband_if_empty(source)


def disband_if_empty(force: Force) -> None:
    """A garrison stays for as long as it has its castle."""
    reread(force)
    if not Part.all_of(force) and not hasattr(force, "castle") and not force.passengers.exists():
        force.is_disbanded, force.claim, force.aboard = True, None, None
        force.save(update_fields=["is_disbanded", "claim", "aboard"])


def require_active(force: Force, *, field: str = "") -> None:
    if force.is_disbanded or force.kind == Force.Kind.POOL:
        raise Refusal("disbanded", f"{force} no longer exists.", field=field, status=409)


def require_free(*who: Force | Character, field: str = "") -> None:
    for one in who:
        if isinstance(one, Force):
            require_active(one, field=field)
            if one.aboard and not one.claim:
                raise Refusal(
                    "aboard", f"{one} is aboard {one.aboard}. Land it first.", field=field
                )
        if one.claim:
            message = f"{one} is already in {one.claim}, and nobody can be in two things at once."
            raise Refusal("claimed", message, field=field, status=409)


def require_not_fighting(force: Force) -> None:
    require_active(force)
    if force.is_fighting:
        message = f"{force} is fighting in {force.claim}, so its numbers are fixed until the end."
        raise Refusal("fighting", message, status=409)


def suits(force: Force, place: Place) -> bool:
    return place.terrain != (Place.Terrain.INLAND if force.is_fleet else Place.Terrain.SEA)


def require_terrain(force: Force, place: Place, *, field: str = "") -> None:
    if not suits(force, place):
        need = "a fleet needs a coast or the sea" if force.is_fleet else "men need ships at sea"
        raise Refusal("wrong_terrain", f"{force} cannot be at {place}: {need}.", field=field)


def is_overloaded(fleet: Force) -> bool:
    return fleet.men_aboard > fleet.ships * World.load().rulings.men_per_ship


def require_berths(force: Force, *, field: str = "") -> None:
    """Checked after a change to a fleet, or to an army that may be aboard one."""
    fleet = force.aboard or force
    if is_overloaded(fleet):
        per_ship = World.load().rulings.men_per_ship
        raise Refusal(
            "overloaded",
            f"A ship holds {per_ship:,} men, so {fleet} would hold {fleet.ships * per_ship:,}, "
            f"but {fleet.men_aboard:,} would be aboard.",
            field=field,
        )


def require_can_hold(force: Force, resource: str, *, field: str) -> None:
    if resource == Resource.SMALLFOLK and not force.is_garrison:
        raise Refusal("wrong_force", "Only a castle has smallfolk.", field=field)
    if resource == Resource.SHIPS and not force.is_fleet:
        raise Refusal(
            "wrong_force", f"Only a fleet has ships, and {force} is not one.", field=field
        )
    if resource == Resource.MEN and force.is_fleet:
        message = f"{force} is a fleet. Men belong to an army or a garrison."
        raise Refusal("wrong_force", message, field=field)


def require_goods(amounts: Mapping[str, int], *, field: str = "goods") -> None:
    if not amounts:
        return
    known = list(Good.objects.values_list("slug", flat=True))
    for slug in amounts.keys() - set(known):
        message = f"There is no good called “{slug[:40]}”. The goods are: {', '.join(known)}."
        raise Refusal("no_such_good", message, field=field)


def _hand_over_dragon(journal: Journal, source: Force, target: Force, dragon: Dragon) -> None:
    reread(dragon)
    if dragon.force != source:
        raise Refusal("not_here", f"{dragon} is not with {source}.", field="dragons")
    journal.move(source, target, Resource.DRAGONS, 1, name=dragon.name)
    journal.set(dragon, force=target, house=target.house)


def _hand_over_character(
    journal: Journal, source: Force, target: Force, character: Character
) -> None:
    reread(character)
    if character.force != source and not may_summon(journal.actor, character, source.house):
        message = f"Only a holder of {source.house} can add its characters to a borrowed force."
        raise Refusal("forbidden", message, field="characters", status=403)
    if character.force != source and not may_join(character, source):
        message = f"{character} is neither with {source} nor one of its House free at that place."
        raise Refusal("not_here", message, field="characters")
    if character.claim != source.claim:
        require_free(character, field="characters")
    journal.set(character, force=target, place=None)


def may_join(character: Character, force: Force) -> bool:
    """Whether a character who is not with the force can be picked up by it."""
    is_near = force.place is not None and character.whereabouts == force.place
    is_idle = not character.claim and not (character.force and character.force.claim)
    return character.is_free and character.house == force.house and is_near and is_idle


def may_summon(actor: Member | None, character: Character, house: House) -> bool:
    """A borrower has only their own characters, and those who were lent with a force."""
    if may_act_for(Viewer(actor), house):
        return True
    borrower = character.force.lent_to if character.force else None
    return actor is not None and actor in (character.player, borrower)


def _ordinal(number: int) -> str:
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
