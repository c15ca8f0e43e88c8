"""The parts of the file that are used, under the generator's own names. The rest is skipped."""

import json
import re
from codecs import BOM_UTF8
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from warroom.core.errors import Refusal
from warroom.core.files import require_small_file

# The generator's finest setting, of 100,000 points, can make a Full export of 70 MB or more.
MAX_EXPORT_BYTES = 100 * 2**20
MAX_CELLS = 150_000
MAX_TOWNS = 10_000
MAX_STATES = 1_000
MAX_ROUTE_POINTS = 100_000
SEA_LEVEL = 20
WHICH_EXPORT = "In the generator choose Export, then under JSON choose Full or Minimal."

# JavaScript writes half of an emoji as an escape, which is no character.
_HALF_A_PAIR = re.compile(rb"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]..))", re.IGNORECASE)

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Length = Annotated[float, Meta(ge=1, le=1e6)]
Index = Annotated[int, Meta(ge=0, le=10**9)]
Point = tuple[Number, Number]
Flag = int | bool | None


class Burg(Struct, gc=False):
    i: Index = 0
    name: str | None = None
    x: Number | None = None
    y: Number | None = None
    cell: int | None = None
    state: int | None = None
    feature: int | None = None  # its island
    port: Flag = None  # the water that it lies on
    capital: Flag = None
    citadel: Flag = None
    walls: Flag = None
    population: Number | None = None
    removed: Flag = None


class State(Struct, gc=False):
    i: Index = 0
    name: str | None = None
    color: str | None = None
    removed: Flag = None


class Route(Struct, gc=False):
    group: str = "roads"
    points: list[tuple[Number, Number, int | None]] = []


class River(Struct, gc=False):
    cells: list[int] = []  # -1 is off the map
    discharge: float | None = None


class Cell(Struct, gc=False):
    corners: Annotated[tuple[Index, ...], Meta(max_length=100)] = field(name="v")
    neighbours: Annotated[tuple[Index, ...], Meta(max_length=100)] = field(name="c")
    centre: Point = field(name="p")
    height: Number = field(name="h")
    state: int = 0
    biome: int = 0

    @property
    def is_land(self) -> bool:
        return self.height >= SEA_LEVEL


class Vertex(Struct, gc=False):
    at: Point = field(name="p")


class Pack(Struct):
    # The first entry of these two may be 0 or {}.
    burgs: list[Burg | int | None] = []
    states: list[State | int | None] = []
    routes: list[Route | None] = []
    rivers: list[River | None] = []
    cells: list[Cell] = []
    vertices: list[Vertex] = []


class Info(Struct):
    name: str | None = field(name="mapName", default=None)
    width: Length | None = None
    height: Length | None = None


class Settings(Struct, rename="camel"):
    population_rate: Annotated[float, Meta(ge=0, le=1e9)] = 1000
    urbanization: Number = 1


class Grid(Struct):
    boundary: list[Point] = []  # as far outside the map on each side


class Export(Struct):
    pack: Pack
    info: Info = field(default_factory=Info)
    settings: Settings = field(default_factory=Settings)
    grid: Grid = field(default_factory=Grid)


class _OldExport(Struct):
    """An old Full export, and Pack Cells of any age."""

    pack: Pack = field(name="cells")
    vertices: list[Vertex] = []
    info: Info = field(default_factory=Info)
    settings: Settings = field(default_factory=Settings)


def read_export(content: bytes) -> Export:
    require_small_file(content, MAX_EXPORT_BYTES)
    try:
        export = _decode(_as_utf8(content))
    except UnicodeError:
        raise _wrong_file("It is not text in UTF-8.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _wrong_file(f"It is damaged, or was changed by hand: {error}.") from None
    _check(export.pack)
    return export


def _as_utf8(content: bytes) -> bytes:
    encoding = json.detect_encoding(content)
    if not encoding.startswith("utf-8"):
        content = content.decode(encoding).encode()
    content = content.removeprefix(BOM_UTF8).lstrip()
    if not content:
        raise _wrong_file("It is empty.")
    if content.startswith(b"\x1f\x8b") or b"|File can be loaded" in content[:100]:
        raise _wrong_file("It is the generator's save file, or an archive, and not an export.")
    if not content.startswith(b"{"):
        raise _wrong_file("It is not a JSON export of Azgaar's Fantasy Map Generator.")
    return _HALF_A_PAIR.sub(lambda it: b"" if it[1] else it[0], content)


def _decode(content: bytes) -> Export:
    def keys_of(part: Any) -> dict[str, msgspec.Raw]:
        is_object = bytes(memoryview(part)[:1]) == b"{"
        return msgspec.json.decode(part, type=dict[str, msgspec.Raw]) if is_object else {}

    top = keys_of(content)
    # Not strict, since some versions write their settings' numbers as text.
    if "pack" in top:
        return msgspec.json.decode(content, type=Export, strict=False)
    if "burgs" in keys_of(top.get("cells", b"")):
        old = msgspec.json.decode(content, type=_OldExport, strict=False)
        old.pack.vertices = old.pack.vertices or old.vertices
        return Export(old.pack, old.info, old.settings)
    if {"type", "features"} <= top.keys():
        raise _wrong_file("It is GeoJSON, which has no towns or states.")
    if "info" in top and top.keys() & {"cells", "gridCells"}:
        raise _wrong_file("It is the Grid Cells export, which has no towns or states.")
    raise _wrong_file("It is JSON, but not an export of Azgaar's Fantasy Map Generator.")


def _check(pack: Pack) -> None:
    points = sum(len(it.points) for it in pack.routes if it)
    for what, count, most in (
        ("cells", len(pack.cells), MAX_CELLS),
        ("towns", len(pack.burgs) - 1, MAX_TOWNS),
        ("states", len(pack.states) - 1, MAX_STATES),
        ("points on its routes", points, MAX_ROUTE_POINTS),
    ):
        if count > most:
            raise Refusal("file_too_large", f"It has {count:,} {what}, and the limit is {most:,}.")
    for number, cell in enumerate(pack.cells):
        lacks_corner = pack.vertices and max(cell.corners, default=0) >= len(pack.vertices)
        if lacks_corner or max(cell.neighbours, default=0) >= len(pack.cells):
            raise _wrong_file(f"It is damaged: cell {number} points to something that it lacks.")


def _wrong_file(cause: str) -> Refusal:
    return Refusal("not_an_export", f"{cause} {WHICH_EXPORT}")
