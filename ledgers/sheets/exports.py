"""The ledgers and the journal as tables, with only what the viewer may see."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from ledgers.access import visible_ledgers
from ledgers.models import Character, Entry, Good, House, Map, Place, Road, Skill
from ledgers.models.bookkeeping import OwnColumn
from ledgers.selectors.forces import listed_characters
from ledgers.selectors.ledgers import CastleLine, Ledger, ledgers_of
from ledgers.selectors.own_columns import NoteReader
from ledgers.sheets.cells import dragon_text
from ledgers.sheets.columns import LIEGE, MAP_COLUMNS, TAX, columns_by_kind, own_column
from ledgers.sheets.positions import DECIMALS
from ledgers.sheets.rows import good_key, own_key, skill_key, yield_key
from ledgers.sheets.writing import Table
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.world.models import World

MAX_ENTRIES = 100_000  # in a workbook, which is far slower to write than a CSV
_HOUSES_A_QUERY, _ENTRIES_A_QUERY = 100, 2_000

Lines = Iterator[dict[str, Any]]  # by column key


def ledger_table(viewer: Viewer, kind: str, house: House | None = None) -> Table:
    """In the columns that an import reads."""
    houses = visible_ledgers(viewer).select_related("region", "liege")
    houses = houses.filter(pk=house.pk) if house else houses
    reader, columns = NoteReader(viewer), columns_by_kind()[kind]
    if kind == "characters":
        lines = _characters(viewer, house, reader)
    else:
        others = {"armies": _armies, "castles": _castles}
        lines_of = others.get(kind) or partial(_houses, reader=reader)
        lines = (line for batch in _in_batches(houses) for line in lines_of(batch))
    if kind == "houses" and houses.exclude(liege=None).exists():
        columns += [LIEGE, TAX]
    if kind in OwnColumn.Of.values:
        columns += [own_column(it.name) for it in reader.columns(kind)]
    yield [column.label for column in columns]
    for line in lines:
        yield [line.get(column.key) for column in columns]


def _in_batches(houses: QuerySet[House]) -> Iterator[list[House]]:
    remaining = houses.iterator(_HOUSES_A_QUERY)
    while batch := list(islice(remaining, _HOUSES_A_QUERY)):
        yield batch


def _goods(amounts: dict[str, int], slugs: list[str]) -> dict[str, int]:
    return {good_key(slug): amounts.get(slug, 0) for slug in slugs}


def _castle(castle: CastleLine, slugs: list[str]) -> dict[str, Any]:
    yields = {yield_key(slug): castle["yields"].get(slug, 0) for slug in slugs}
    return {**castle, "castle": castle["name"], **yields}


def _notes(reader: NoteReader, row: House | Character) -> dict[str, str]:
    return {own_key(name): text for name, text in reader.by_name(row).items()}


def _houses(houses: list[House], reader: NoteReader) -> Lines:
    for house, ledger in zip(houses, ledgers_of(houses, reader), strict=True):
        slugs = list(ledger["inventory"])
        seat = next((it for it in ledger["castles"] if it["id"] == house.seat_id), None)
        camp = next((it["place"] for it in ledger["forces"] if it["place"]), None)
        yield {
            **(_castle(seat, slugs) if seat else {"place": camp}),
            **ledger,
            **_goods(ledger["inventory"], slugs),
            "dragons": ", ".join(dragon_text(it["name"], it["size"]) for it in ledger["dragons"]),
            "liege": house.liege and house.liege.name,
            "tax": house.tax_percent if house.liege else None,
            **_notes(reader, house),
        }


def _armies(houses: list[House]) -> Lines:
    regions, slugs = _regions(houses), list(Good.objects.values_list("slug", flat=True))
    for ledger in ledgers_of(houses):
        for force in ledger["forces"]:
            size = {"ships": force["ships"]} if force["kind"] == "fleet" else {"men": force["men"]}
            yield {
                "army": force["name"],
                **_whose(ledger, force["place"], regions),
                **size,
                **_goods(force["inventory"], slugs),
            }


def _castles(houses: list[House]) -> Lines:
    regions, slugs = _regions(houses), list(Good.objects.values_list("slug", flat=True))
    for ledger in ledgers_of(houses):
        for castle in ledger["castles"]:
            whose = _whose(ledger, castle["place"], regions)
            yield _castle(castle, slugs) | whose | _goods(castle["inventory"], slugs)


def _regions(houses: list[House]) -> dict[str | None, str]:
    return dict(Place.objects.filter(forces__house__in=houses).values_list("name", "region__name"))


def _whose(ledger: Ledger, place: str | None, regions: dict[str | None, str]) -> dict[str, Any]:
    return {"house": ledger["house"], "place": place, "region": regions.get(place)}


def _characters(viewer: Viewer, house: House | None, reader: NoteReader) -> Lines:
    people = listed_characters(viewer).exclude(state=Character.State.PROPOSED)
    slugs = list(Skill.objects.values_list("slug", flat=True))
    for person in (people.filter(house=house) if house else people).iterator(_ENTRIES_A_QUERY):
        yield {
            "character": person.name,
            "house": person.house and person.house.name,
            "player": person.player and person.player.username,
            "title": person.title,
            "state": person.state,
            "place": person.whereabouts.name if person.whereabouts else None,
            **{skill_key(slug): person.skills.get(slug, 0) for slug in slugs},
            **_notes(reader, person),
        }


def map_table(kind: str) -> Table:
    """Places and roads are hidden from nobody."""
    yield [column.label for column in MAP_COLUMNS[kind]]
    if kind == "roads":
        ways = Road.objects.values_list("start__name", "end__name", "days", "by_sea")
        for start, end, days, by_sea in ways:
            yield [start, end, _number(float(days)), "yes" if by_sea else "no"]
        return
    frame = Map.load().frame
    for it in Place.objects.select_related("region"):
        xy = map(_number, frame.xy(it.spot)) if it.spot else (None, None)
        yield [it.name, it.region.name, it.terrain, it.ground, *xy]


def _number(value: float) -> Decimal:
    """Never with three decimals, since 1.234 can be taken for thousands."""
    whole, _, part = f"{value:z.{DECIMALS}f}".rstrip("0").partition(".")
    return Decimal(f"{whole}.{part}0" if len(part) == 3 else f"{whole}.{part}")


def require_fits_a_workbook(entries: QuerySet[Entry]) -> None:
    if past := entries.order_by("seq").values_list("seq", flat=True)[MAX_ENTRIES:][:1]:
        message = (
            f"A workbook holds {MAX_ENTRIES:,} entries. Take the CSV, or add "
            f"until={past[0] - 1} to the address for the first part, and "
            f"after={past[0] - 1} for the rest."
        )
        raise Refusal("too_long", message)


def journal_table(entries: QuerySet[Entry]) -> Table:
    fields = {
        "Seq": "seq",
        "Time (UTC)": "posting__at",
        "House": "house__name",
        "Force": "force__name",
        "Resource": "resource",
        "Captives of": "of_house__name",
        "Change": "change",
        "Balance": "balance",
        "Cause": "posting__cause",
        "Detail": "told",
        "About": "about",
        "Reason": "why",
        "By": "posting__actor_name",
    }
    almanac, at = World.load().almanac, list(fields.values()).index("posting__at")
    yield [*fields, *["World date"] * almanac.is_on]
    lines, seq = entries.order_by("seq").values_list(*fields.values()), 0
    while batch := list(lines.filter(seq__gt=seq)[:_ENTRIES_A_QUERY]):
        yield from ((*it, almanac.in_words(it[at])) for it in batch) if almanac.is_on else batch
        seq = batch[-1][0]
