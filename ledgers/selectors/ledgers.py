"""Whole ledgers as plain data, in a fixed number of queries however many Houses are asked for."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypedDict

from django.db.models.expressions import RawSQL

from ledgers.models import Castle, Dragon, Force, Good, House, Resource, Stock
from ledgers.selectors.own_columns import NoteReader
from warroom.accounts.viewer import Viewer

_TOTALS: dict[str, Literal["men", "ships", "levy_pool"]] = {
    Resource.MEN: "men",
    Resource.SHIPS: "ships",
    Resource.LEVY: "levy_pool",
}


class CastleLine(TypedDict):
    id: int
    name: str
    place: str
    siege_level: int
    garrison: int
    garrison_id: int
    smallfolk: int
    besieged: bool
    yields: dict[str, int]
    inventory: dict[str, int]


class ForceLine(TypedDict):
    id: int
    name: str
    kind: str
    place: str | None
    place_id: int | None
    aboard_id: int | None
    busy_with: str | None
    men: int
    ships: int
    inventory: dict[str, int]


class DragonLine(TypedDict):
    id: int
    name: str
    size: str
    state: str
    force_id: int | None


class Ledger(TypedDict):
    house: str
    slug: str
    region: str | None
    strength: int
    sea: int
    homeland: int | None
    colours: list[str]
    division: str
    sigil: str | None
    men: int
    ships: int
    scorpions: int
    dragons: list[DragonLine]
    castles: list[CastleLine]
    forces: list[ForceLine]
    inventory: dict[str, int]
    captives: dict[str, int]
    levy_cap: int | None
    levy_pool: int
    extinct: bool
    liege: str | None
    tax_percent: int
    notes: dict[str, str]


def ledgers_of(houses: Sequence[House], reader: NoteReader | None = None) -> list[Ledger]:
    """The Houses should come with their regions. With no `reader`, only public notes are given."""
    if not houses:
        return []
    uses = dict(Good.objects.values_list("slug", "use"))
    scorpions = {slug for slug, use in uses.items() if use == Good.Use.SCORPION}
    ledgers = {house.pk: _blank_ledger(house, list(uses)) for house in houses}
    _add_lieges_and_notes(houses, ledgers, reader or NoteReader(Viewer()))
    # Given a list, the ORM checks each id in each query, which takes a quarter of the time.
    ids = RawSQL(", ".join(["%s"] * len(ledgers)), list(ledgers))
    held: defaultdict[int, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))

    stocks = Stock.objects.filter(force__house__in=ids, amount__gt=0)
    for house_id, force_id, resource, of_house, amount in stocks.values_list(
        "force__house", "force", "resource", "of_house__slug", "amount"
    ):
        ledger = ledgers[house_id]
        held[force_id][resource] += amount
        if resource in uses:
            ledger["inventory"][resource] += amount
            ledger["scorpions"] += amount * (resource in scorpions)
        elif of_house:
            ledger["captives"][of_house] = ledger["captives"].get(of_house, 0) + amount
        elif total := _TOTALS.get(resource):
            ledger[total] += amount

    def inventory(force_id: int) -> dict[str, int]:
        return {slug: amount for slug, amount in held[force_id].items() if slug in uses}

    castles = Castle.objects.filter(garrison__house__in=ids)
    for house_id, pk, name, place, level, garrison, yields, besieged in castles.values_list(
        "garrison__house",
        "pk",
        "name",
        "place__name",
        "siege_level",
        "garrison",
        "yields",
        "blockade__cuts_supply",
    ):
        ledgers[house_id]["castles"].append(
            CastleLine(
                id=pk,
                name=name,
                place=place,
                siege_level=level,
                garrison=held[garrison]["men"],
                garrison_id=garrison,
                smallfolk=held[garrison]["smallfolk"],
                besieged=bool(besieged),
                yields=yields,
                inventory=inventory(garrison),
            )
        )

    forces = Force.objects.active().filter(house__in=ids, kind__in=["army", "fleet"])
    for house_id, pk, name, kind, place, place_id, aboard, claim in forces.values_list(
        "house", "pk", "name", "kind", "place__name", "place", "aboard", "claim__label"
    ):
        ledgers[house_id]["forces"].append(
            ForceLine(
                id=pk,
                name=name,
                kind=kind,
                place=place,
                place_id=place_id,
                aboard_id=aboard,
                busy_with=claim,
                men=held[pk]["men"],
                ships=held[pk]["ships"],
                inventory=inventory(pk),
            )
        )

    dragons = Dragon.objects.filter(house__in=ids).exclude(state=Dragon.State.DEAD)
    for house_id, pk, name, size, state, lair in dragons.values_list(
        "house", "pk", "name", "size", "state", "force"
    ):
        line = DragonLine(id=pk, name=name, size=size, state=state, force_id=lair)
        ledgers[house_id]["dragons"].append(line)
    return list(ledgers.values())


def _add_lieges_and_notes(
    houses: Sequence[House], ledgers: dict[int, Ledger], reader: NoteReader
) -> None:
    liege_ids = {it.liege_id for it in houses if it.liege_id}
    lieges = House.objects.filter(pk__in=liege_ids).values_list("pk", "slug") if liege_ids else ()
    slugs = dict(lieges)
    for house in houses:
        ledgers[house.pk]["liege"] = slugs.get(house.liege_id or 0)
        ledgers[house.pk]["notes"] = reader.by_name(house)


def _blank_ledger(house: House, goods: list[str]) -> Ledger:
    return Ledger(
        house=house.name,
        slug=house.slug,
        region=house.region.name if house.region else None,
        strength=house.strength,
        sea=house.sea,
        homeland=house.region.homeland if house.region else None,
        colours=[house.field_colour, house.charge_colour],
        division=house.division,
        sigil=house.sigil_url,
        men=0,
        ships=0,
        scorpions=0,
        dragons=[],
        castles=[],
        forces=[],
        inventory=dict.fromkeys(goods, 0),
        captives={},
        levy_cap=house.levy_cap,
        levy_pool=0,
        extinct=house.is_extinct,
        liege=None,
        tax_percent=house.tax_percent,
        notes={},
    )
