"""Laying a chart over the realm, all or nothing. It adds what is missing, and removes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from django.urls import reverse

from ledgers.cartography.azgaar.choosing import Chart, Way
from ledgers.cartography.azgaar.scenery import Line, Scenery
from ledgers.cartography.azgaar.towns import NEUTRAL, Country, Town
from ledgers.cartography.frames import Spot
from ledgers.cartography.land import Land
from ledgers.map_import.fitting import fit, rounded
from ledgers.models import House, Movement, Place, Region
from ledgers.models.named import name_key
from ledgers.sheets.castles import found_castle
from ledgers.sheets.charting import way_called
from ledgers.sheets.draft import Draft
from ledgers.sheets.planning import Outcome, plan_and_save
from warroom.accounts.models import Member
from warroom.core.progress import Tracker, untracked
from warroom.core.words import counted, listed, some_of
from warroom.world.services import record_staff_action

_SHORTEST_WAY = Decimal("0.1")  # days


@dataclass(frozen=True)
class Choices:
    march_days: float  # from the west edge to the east
    sail_days: float
    makes_houses: bool = False
    replaces: bool = False  # another map that the realm has


@dataclass
class MapOutcome(Outcome):
    added: Counter[str] = field(default_factory=Counter)
    clash: str = ""  # why it cannot be saved unless it `replaces`

    @property
    def additions(self) -> str:
        return listed(counted(number, what) for what, number in self.added.items() if number)

    @property
    def summary(self) -> str:
        return f"added {self.additions}" if self.additions else counted(len(self.changes), "change")


def import_map(
    *,
    actor: Member,
    chart: Chart,
    choices: Choices,
    dry_run: bool = False,
    seen: str | None = None,
    track: Tracker = untracked,
) -> MapOutcome:
    """With `seen`, the digest of a preview, it saves only if the changes are still the same."""

    def plan(draft: Draft) -> MapOutcome:
        outcome = _Overlay(draft, chart, choices).lay(track)
        summary = f"{draft.reason}: {outcome.summary}"
        draft.pending.later(partial(record_staff_action, actor, summary, url=reverse("realm")))
        return outcome

    def should_save(outcome: MapOutcome) -> bool:
        is_allowed = choices.replaces or not outcome.clash
        return is_allowed and not dry_run and seen in (None, outcome.digest)

    reason = f"Imported the map of {chart.survey.name}"
    return plan_and_save(actor, reason, plan, should_save, track)


class _Overlay:
    def __init__(self, draft: Draft, chart: Chart, choices: Choices) -> None:
        self.draft, self.chart, self.choices = draft, chart, choices
        self.charting, self.board = draft.charting, draft.charting.map
        self.fit = fit(chart.survey, self.board, draft.places.values())
        self.added = Counter(
            dict.fromkeys(("region", "place", "road", "sea lane", "House", "castle"), 0)
        )
        self.places = self._known_places()  # by the town's name
        self.regions: dict[int, Region] = {}  # by state

    def lay(self, track: Tracker) -> MapOutcome:
        self._note_what_is_there()
        self._lay_regions()
        for town in track(self.chart.towns, "Placing towns"):
            self._lay_town(town)
        for way in track(self.chart.ways, "Laying roads"):
            self._lay_way(way)
        if self.choices.makes_houses:
            self._lay_houses()
        self._lay_board()
        notes = [*self.draft.notes, *self.chart.notes]
        return MapOutcome(self.draft.changes, notes, [], added=self.added, clash=self.fit.clash)

    def _known_places(self) -> dict[str, Place]:
        """By name; or where it stands, if it was imported and has been renamed since."""
        towns, places = self.chart.survey.towns, self.draft.places
        found = {it.name: places[key] for it in towns if (key := name_key(it.name)) in places}
        if self.fit.is_repeat:
            named = {it.key for it in found.values()}
            at = {rounded(it.spot): it for it in places.values() if it.spot and it.key not in named}
            for town in (it for it in towns if it.name not in found):
                if place := at.pop(rounded(self.fit.spot(town.at)), None):
                    found[town.name] = place
        return found

    def _note_what_is_there(self) -> None:
        if self.fit.is_repeat:
            self.draft.note("This map was imported before, so only what is missing is added.")
            return
        if self.board.picture_id:
            self.draft.note("The map keeps its picture, and the export is laid over all of it.")
        ours = {self.places[it.name].key for it in self.chart.towns if it.name in self.places}
        others = [it for it in self.draft.places.values() if it.key not in ours]
        if placed := [it.name for it in others if it.spot]:
            message = "Not in the export, and left where they are on the page, perhaps in the sea"
            self.draft.note(f"{message}: {some_of(placed)}.")
        if unplaced := [it.name for it in others if not it.spot]:
            self.draft.note(f"Not in the export, and left with no position: {some_of(unplaced)}.")

    def _lay_regions(self) -> None:
        by_id = {it.pk: it for it in self.draft.regions.values()}
        towns = [it for it in self.chart.survey.towns if it.name in self.places]
        as_before = {it.state: by_id[self.places[it.name].region_id] for it in reversed(towns)}
        for number, state in self.chart.survey.states.items():
            region = self.draft.regions.get(name_key(state.name))
            if region is None and self.fit.is_repeat:
                region = as_before.get(number)  # it has been renamed
            if region is None:
                region = self.draft.pending.add(Region(name=state.name, homeland=1))
                self._add("region", f"New region {region}, Homeland 1")
            self.regions[number] = region

    def _lay_town(self, town: Town) -> None:
        place, spot = self.places.get(town.name), self.fit.spot(town.at)
        if place is None:
            place = self.places[town.name] = self.draft.place(town.name, self.regions[town.state])
            place.terrain = Place.Terrain.COAST if town.water else Place.Terrain.INLAND
            place.across, place.down = spot
            self.added["place"] += 1
        elif not (self.fit.is_repeat and place.spot):
            self.charting.move(place, spot)
            self.draft.changes.append(f"{place} is put where the export has it")
            if town.water and place.terrain == Place.Terrain.INLAND:
                self.draft.pending.edit(place, terrain=Place.Terrain.COAST)
                self.draft.changes.append(f"{place} is on the coast, since it is a port")

    def _lay_way(self, way: Way) -> None:
        start, end, by_sea = self.places[way.start.name], self.places[way.end.name], way.by_sea
        scale = self.choices.sail_days if by_sea else self.choices.march_days
        days = round(Decimal(scale * way.length / self.fit.frame.width), 1)
        days = min(max(days, _SHORTEST_WAY), Decimal(Movement.MAX_DAYS))
        called = way_called(start, end, by_sea=by_sea)
        if road := self.charting.road(start, end, by_sea=by_sea):
            before = self.board.sail_days if by_sea else self.board.march_days
            if self.fit.is_repeat and before not in (None, scale):
                self.draft.set_days(road, days)
        elif start.is_reached(by_sea=by_sea) and end.is_reached(by_sea=by_sea):
            is_in_place = self._is_in_place(way.start) and self._is_in_place(way.end)
            bends = [self.fit.spot(it, 2) for it in way.bends] if is_in_place else []
            self.charting.join(start, end, days, by_sea=by_sea, bends=bends)
            self._add("sea lane" if by_sea else "road", f"New {called}, {days} days")
        else:
            self.draft.note(f"The {called} was left out: their terrain here does not allow it.")

    def _is_in_place(self, town: Town) -> bool:
        spot = self.places[town.name].spot
        return spot is not None and rounded(spot) == rounded(self.fit.spot(town.at))

    def _lay_houses(self) -> None:
        states = self.chart.survey.states
        houses = {at: self._house(it, at) for at, it in states.items() if at != NEUTRAL}
        for town in self.chart.towns:  # capitals come first, and a first castle is the seat
            house, place = houses.get(town.state), self.places[town.name]
            if house is None or house.is_extinct or place.key in self.draft.castle_at:
                continue
            if place.key in self.draft.castles or place.terrain == Place.Terrain.SEA:
                self.draft.note(f"{place} gets no castle: it is open sea, or the name is taken.")
                continue
            level = 1 + town.defences + town.is_capital
            row = {"castle": place.name, "place": place.name, "siege_level": level}
            found_castle(self.draft, house, None, row)
            self.added["castle"] += 1
        if self.added["House"]:
            self.draft.note(
                "New Houses have no men or goods. A sheet of Houses can give them some."
            )

    def _house(self, state: Country, number: int) -> House:
        renamed = (it for it in self.draft.houses.values() if state.name in it.former_names)
        if house := self.draft.houses.get(name_key(state.name)) or next(renamed, None):
            return house
        self.added["House"] += 1
        colours = {"field_colour": state.colour} if state.colour else {}
        return self.draft.new_house(state.name, self.regions[number], strength=1, sea=1, **colours)

    def _lay_board(self) -> None:
        board, changes, scenery = self.board, self.draft.changes, self.chart.survey.scenery
        if not board.picture_id and board.frame != self.fit.frame:
            board.frame = self.fit.frame
            changes.append(f"The map is {board.width:g} wide and {board.height:g} high")
        scale = self.choices.march_days, self.choices.sail_days
        if (board.march_days, board.sail_days) != scale:
            board.march_days, board.sail_days = scale
            changes.append("Crossing the map takes {:g} days by land, {:g} by sea".format(*scale))
        if scenery and (land := self._land(scenery)) != board.land:
            board.land_data = land.model_dump(mode="json")
            changes.append("The coast, borders, rivers, mountains and woods are the export's")
        elif board.land_data and not (scenery or self.fit.is_repeat):
            board.land_data = None
            changes.append("The old map's coast and borders are removed")
        self.draft.pending.later(board.save)

    def _land(self, scenery: Scenery) -> Land:
        def spots(line: Line) -> tuple[Spot, ...]:
            return tuple(self.fit.spot(it, 2) for it in line)

        areas: dict[int, tuple[tuple[Spot, ...], ...]] = {}
        for state, rings in scenery.states.items():
            region = self.regions[state].pk
            areas[region] = (*areas.get(region, ()), *map(spots, rings))
        return Land(
            ground=tuple(map(spots, scenery.ground)),
            regions=areas,
            rivers=tuple(map(spots, scenery.rivers)),
            mountains=spots(scenery.mountains),
            woods=spots(scenery.woods),
        )

    def _add(self, what: str, change: str) -> None:
        self.added[what] += 1
        self.draft.changes.append(change)
