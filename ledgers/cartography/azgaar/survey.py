"""All that can be read from an export before staff have made their choices."""

from msgspec import Struct

from ledgers.cartography.azgaar.export import WHICH_EXPORT, Cell, Export, read_export
from ledgers.cartography.azgaar.routes import Routes, read_routes
from ledgers.cartography.azgaar.scenery import Scenery, read_scenery
from ledgers.cartography.azgaar.towns import NEUTRAL, Country, Town, read_states, read_towns
from ledgers.cartography.frames import Frame
from warroom.core.errors import Refusal
from warroom.core.text import as_one_line


class Survey(Struct):
    name: str
    frame: Frame
    states: dict[int, Country]
    towns: list[Town]
    routes: Routes
    scenery: Scenery | None
    notes: list[str]


def survey(content: bytes) -> Survey:
    export = read_export(content)
    notes: list[str] = []
    states = read_states(export, notes)
    towns = read_towns(export, states, notes)
    frame = _frame(export, towns)
    for town in (it for it in towns if not frame.holds(*it.at)):
        notes.append(f"{town.name} lies off the map, and was left out.")
    if not (towns := [it for it in towns if frame.holds(*it.at)]):
        raise Refusal("no_towns", f"It has no towns on its map. {WHICH_EXPORT}")

    def state_of(cell: Cell) -> int:
        return cell.state if cell.state in states else NEUTRAL

    scenery = read_scenery(export.pack, frame, state_of)
    routes = read_routes(export.pack, towns, notes)
    if not routes.are_made:
        # One that was drawn by hand may end at a town that is not marked as a port.
        ends = {cell for path in routes.by_sea for cell in (path[0], path[-1])}
        for town in towns:
            town.water = town.water or int(town.cell in ends)
    has_neutrals = any(it.state == NEUTRAL for it in towns)
    if not (has_neutrals or (scenery and NEUTRAL in scenery.states)):
        del states[NEUTRAL]
    name = as_one_line(export.info.name or "")[:60] or "an Azgaar export"
    return Survey(name, frame, states, towns, routes, scenery, list(dict.fromkeys(notes)))


def _frame(export: Export, towns: list[Town]) -> Frame:
    """An old export does not give its size, which is then told from what it has."""
    if export.info.width and export.info.height:
        return Frame(0, 0, export.info.width, export.info.height)
    if export.grid.boundary:
        width, height = (min(it) + max(it) for it in zip(*export.grid.boundary, strict=True))
    else:
        points = [(0, 0), *(it.at for it in towns), *(it.centre for it in export.pack.cells)]
        width, height = (round(max(it) * 1.04) + 1 for it in zip(*points, strict=True))
    return Frame(0, 0, max(width, 1), max(height, 1))
