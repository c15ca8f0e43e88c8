"""The map's card: the land, who holds it, and as much of the war as there is room for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, groupby
from math import dist
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from battles.cards.arranging import Box, Point, Room
from battles.cards.lettering import FACES, LEAST_SIZE, in_brief
from battles.map.situation import Situation
from battles.models import Topic
from ledgers.access import visible_movements
from ledgers.cartography.frames import Frame, Line, Spot
from ledgers.cartography.land import Land
from ledgers.heraldry import Arms, tint_of
from ledgers.models import House
from ledgers.selectors.map.geography import Geography
from ledgers.selectors.map.pieces import Piece
from ledgers.selectors.map.whereabouts import marches_at
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted
from warroom.world.models import World

WIDTH, HEADING = 720, 92
LEAST_HEIGHT, MOST_HEIGHT = 286, 860  # of the map itself
MOST_FIGHTS, MOST_TOKENS, MOST_CASTLES, MOST_NAMES = 12, 14, 20, 24
MOST_ROADS, MOST_DOTS, MOST_GLYPHS = 200, 60, 500  # more would only be a smudge
LONGEST_NAME = 230
FIGHT, CASTLE, DOT = 36, 26, 8  # how wide each is drawn
ARROW = 19  # how far short of its goal a march's arrowhead lies


class Mark(NamedTuple):
    box: Box
    kind: str = ""
    words: str = ""
    house: House | None = None
    colour: str = ""


def realm_card() -> str:
    geography = Geography.load()
    name, day = World.objects.values_list("name", "day").get()
    context: dict[str, Any] = {"title": name, "day": f"Day {day + 1:,}"}
    if not (geography.sites or geography.chart.picture):
        return render_to_string("cards/blank.svg", context | {"words": "The map is blank."})
    return render_to_string("cards/realm.svg", context | _Sheet(geography).drawn())


class _Sheet:
    def __init__(self, geography: Geography) -> None:
        self.geography, chart = geography, geography.chart
        self.drawing = geography.drawing
        view = _view_of(geography, self.drawing.land)
        scale = min(WIDTH / view.width, MOST_HEIGHT / view.height)
        self.height = round(max(view.height * scale, LEAST_HEIGHT))
        x, y = view.xy((50, 50))
        left, top = (chart.left - x) * scale + WIDTH / 2, (chart.top - y) * scale + self.height / 2
        self.frame = Box(
            *(round(it, 2) for it in (left, top, chart.width * scale, chart.height * scale))
        )
        self.places = {pk: self._point(it.spot) for pk, it in geography.sites.items() if it.spot}
        self.room = Room(WIDTH, self.height)
        self.reach: dict[int, float] = {}  # of the mark at each place that has one
        self.named: set[int] = set()

        situation = Situation(Viewer())
        self.pieces = sorted(situation.pieces, key=lambda it: (-it.men - 100 * it.ships, it.id))
        fights = situation.topics.filter(state__in=Topic.OPEN).order_by("-pk")
        self.fights = [
            (place, "siege" if castle else "battle")
            for place, castle in fights.values_list("place", "castle")
        ]
        self.castles = {it.place_id: it for it in self.pieces if it.holds_castle and it.place_id}
        self.houses = House.objects.only(*Arms._fields, "sigil").order_by().in_bulk()
        ahead = _ways_ahead()
        self.marches = {it.id: ahead[it.id] for it in self.pieces if it.id in ahead}

    def drawn(self) -> dict[str, Any]:
        geography, drawing = self.geography, self.drawing
        holdings = defaultdict[str, list[Line]](list)
        for place, garrison in sorted(self.castles.items()):
            holdings[self._colour(garrison)].extend(drawing.holdings.get(place, ()))
        ways = geography.ways.values() if len(geography.ways) <= MOST_ROADS else ()
        lines: dict[bool, list[list[Point]]] = {True: [], False: []}
        for it in ways:
            bends = map(self._point, it.bends)
            lines[it.by_sea].append([self.places[it.start], *bends, self.places[it.end]])
        # In the order in which they claim their room.
        fights, castles, names = self._fights(), self._castles(), self._names(dict(self.fights))
        tokens, marches = self._tokens()
        names += self._names(self.castles)
        dots = self._dots()
        names += self._names(self.places)
        return {
            "height": self.height + HEADING,
            "frame": self.frame,
            "picture": geography.chart.picture and geography.chart.picture.overview_url,
            "land": drawing.land and self._land(drawing.land),
            "holdings": [(colour, self._area(rings)) for colour, rings in holdings.items()],
            "roads": _path(lines[False]),
            "lanes": _path(lines[True]),
            "marches": [_path([it]) for it in marches],
            "fights": fights,
            "castles": castles,
            "dots": dots,
            "tokens": tokens,
            "names": names,
            "summary": self._summary(),
        }

    def _summary(self) -> str:
        counts = Counter(kind for _, kind in self.fights)
        parts = [counted(counts[it], it) for it in ("battle", "siege") if counts[it]]
        parts += [f"{counted(len(self.marches), 'force')} on the move"] * bool(self.marches)
        return " · ".join(parts) or "No battles, sieges or marches"

    def _mark(self, place: int, size: int) -> Box | None:
        """Only a place that is marked can be named."""
        if place in self.places and (box := self.room.on(self.places[place], size, size)):
            self.reach[place] = size / 2
            return box
        return None

    def _fights(self) -> list[Mark]:
        fights = self.fights[:MOST_FIGHTS]
        return [Mark(box, kind) for place, kind in fights if (box := self._mark(place, FIGHT))]

    def _castles(self) -> list[Mark]:
        """Those with the largest garrisons. More would hide the holdings that tell the same."""
        return [
            Mark(box, colour=self._colour(it))
            for place, it in list(self.castles.items())[:MOST_CASTLES]
            if (box := self._mark(place, CASTLE))
        ]

    def _dots(self) -> list[Box]:
        """With no holdings on show, a few of many places still tell which land this is."""
        places = list(self.places)
        few = places[:: len(places) // MOST_DOTS + 1]
        return [box for it in few if (box := self._mark(it, DOT))]

    def _names(self, places: Iterable[int]) -> list[Mark]:
        marks, face = [], FACES["strong"]
        for place in places:
            if len(self.named) >= MOST_NAMES:
                break
            if place in self.named or place not in self.reach:
                continue
            (name,), _ = face.fitted(self.geography.names[place], LEAST_SIZE, LONGEST_NAME)
            width = face.width(name, LEAST_SIZE) + 2
            if box := self.room.beside(self.places[place], width, LEAST_SIZE, self.reach[place]):
                self.named.add(place)
                marks.append(Mark(box, words=name))
        return marks

    def _tokens(self) -> tuple[list[Mark], list[list[Point]]]:
        """Those on the move, then those in a fight, then the largest. And the marches of those."""
        embattled = {place for place, _ in self.fights}
        afield = [it for it in self.pieces if not it.holds_castle and (it.men or it.ships)]
        afield.sort(key=lambda it: (it.id not in self.marches, it.place_id not in embattled))
        tokens, marches = list[Mark](), list[list[Point]]()
        for piece in afield[: MOST_TOKENS * 4]:
            way = self.marches.get(piece.id) or (piece.place_id,)
            if len(tokens) == MOST_TOKENS or not all(it in self.places for it in way):
                continue
            line = [self.places[it] for it in way if it]
            (x, y), (next_x, next_y) = line[0], line[:2][-1]
            at = (x + next_x) / 2, (y + next_y) / 2
            if len(line) > 1:
                self._keep_arrowhead_clear(*line[-2:])
            size = in_brief(piece.ships if piece.is_fleet else piece.men)
            width = 36 + FACES["strong"].width(size, LEAST_SIZE) + 24 * piece.is_fleet
            clear = self.reach.get(piece.place_id or 0, DOT / 2)
            if box := self.room.beside(at, width, 30, clear):
                kind = "fleet" if piece.is_fleet else "army"
                tokens.append(Mark(box, kind, size, self.houses[piece.house_id]))
                marches += [line] * (len(line) > 1)
        return tokens, marches

    def _keep_arrowhead_clear(self, start: Point, goal: Point) -> None:
        back = ARROW / max(dist(start, goal), ARROW)
        x, y = (to + (at - to) * back for at, to in zip(start, goal, strict=True))
        self.room.taken.append(Box(x - 5, y - 5, 10, 10))

    def _land(self, land: Land) -> dict[str, str]:
        def glyphs(spots: tuple[Spot, ...], shape: str) -> str:
            few = spots[:: len(spots) // MOST_GLYPHS + 1]
            return "".join(f"M{x:g} {y:g}{shape}" for x, y in map(self._point, few))

        return {
            "ground": self._area(land.ground),
            "borders": self._area(ring for it in land.regions.values() for ring in it),
            "rivers": _path(map(self._point, it) for it in land.rivers),
            "woods": glyphs(land.woods, "m0-5l3.5 8h-7z"),
            "mountains": glyphs(land.mountains, "m-8 4l8-11l8 11"),
        }

    def _colour(self, piece: Piece) -> str:
        house = self.houses[piece.house_id]
        return tint_of(house.field_colour, house.charge_colour)

    def _area(self, rings: Iterable[Iterable[Spot]]) -> str:
        return _path((map(self._point, it) for it in rings), end="z")

    def _point(self, spot: Spot) -> Point:
        left, top, width, height = self.frame
        return round(left + spot[0] * width / 100), round(top + spot[1] * height / 100)


def _view_of(geography: Geography, land: Land | None) -> Frame:
    """A picture is shown whole. Land that is drawn leaves out the empty sea around it."""
    frame = geography.chart.frame
    if land is None:
        return frame
    spots = [*chain(*land.ground), *(it.spot for it in geography.sites.values() if it.spot)]
    return Frame.around([*map(frame.xy, spots)])


def _ways_ahead() -> dict[int, tuple[int, ...]]:
    """By force, from the last place that the clock saw it pass: a card cannot follow the time."""
    marches = marches_at(None, visible_movements(Viewer()))
    return {force: it.way for force, it in marches.items() if it.has_set_out}


def _path(lines: Iterable[Iterable[Point]], end: str = "") -> str:
    return "".join(
        "M" + "L".join(f"{x:g} {y:g}" for (x, y), _ in groupby(line)) + end for line in lines
    )
