// All that lies flat: the picture or the land, who holds it, the roads and the routes.
// Each kind is one path, however much of it there is, and map-marks.css colours it.

const ORDER = ["land", "holdings", "scenery", "ways", "marches", "route"];

export class Ground {
  #layers = {};
  #renderer = L.svg({ padding: 0.3 });
  #held = null; // what the holdings were last drawn for

  constructor(map) {
    this.map = map;
  }

  // Round corners cost a large map much of its speed, and do not show on thin lines.
  #line(className, points, options) {
    return L.polyline(points, { renderer: this.#renderer, className, interactive: false, lineJoin: "bevel", ...options });
  }

  #area(className, rings, options) {
    return L.polygon(rings, { renderer: this.#renderer, className, interactive: false, lineJoin: "bevel", smoothFactor: 0.7, ...options });
  }

  #replace(name, layers) {
    this.#layers[name]?.remove();
    this.#layers[name] = L.featureGroup(layers).addTo(this.map);
    for (const above of ORDER.slice(ORDER.indexOf(name) + 1)) this.#layers[above]?.bringToFront();
  }

  drawRealm(realm) {
    const { picture, land, roads, places } = realm;
    // An edit leaves the picture as it was, so its tiles stay.
    if (!picture) this.#replace("land", [this.#area("shallows", land.ground, { lineJoin: "round" }), this.#area("land", land.ground)]);
    else if (picture.tiles !== this.realm?.picture?.tiles) this.#replace("land", [tiles(realm)]);
    this.#replace("scenery", picture ? [] : this.#scenery(realm));
    const ways = (bySea) => roads.filter((it) => it.bySea === bySea).map((it) => it.line);
    const dots = [...places.values()].map((it) => [it.at, it.at]);
    this.#replace("ways", [
      this.#line("lanes", ways(true), { lineCap: "butt" }),
      this.#line("roads", ways(false), { lineCap: "butt" }),
      this.#line("dots", dots, { smoothFactor: 0 }),
    ]);
    this.realm = realm;
    this.#held = null;
  }

  #scenery({ land, size }) {
    const glyphs = (className, glyph, spots) => {
      const unit = Math.sqrt(size.x * size.y) / Math.max(110, 5 * Math.sqrt(spots.length));
      const rings = spots.map((at) => glyph.map(([x, y]) => [at.lat + y * unit, at.lng + x * unit]));
      return this.#area(className, rings, { smoothFactor: 0, fillRule: "nonzero" });
    };
    return [
      this.#area("borders", [...land.regions.values()].flat()),
      this.#line("rivers", land.rivers),
      glyphs("woods", TREE, land.woods),
      glyphs("mountains", MOUNTAIN, land.mountains),
      glyphs("slopes", SLOPE, land.mountains),
      this.#area("shore", land.ground),
    ];
  }

  drawHoldings(pieces, chosenHouse) {
    const castles = pieces.filter((it) => it.kind === "castle");
    const held = [chosenHouse, ...castles.map((it) => [it.place, it.house])].join();
    if (held === this.#held) return;
    this.#held = held;
    const [byColour, chosen] = [new Map(), []];
    for (const it of castles) {
      const { colour } = this.realm.houses.get(it.house);
      if (!byColour.has(colour)) byColour.set(colour, []);
      (it.house === chosenHouse ? chosen : byColour.get(colour)).push(...(this.realm.holdings.get(it.place) ?? []));
    }
    this.#replace("holdings", [
      ...[...byColour].map(([color, rings]) => this.#area("holding", rings, { color })),
      this.#area("holding chosen", chosen, { color: this.realm.houses.get(chosenHouse)?.colour }),
    ]);
  }

  drawMarches(pieces) {
    const lines = (isAsked) => pieces.filter((it) => it.ahead && !!it.place === isAsked).map((it) => it.ahead);
    this.#replace("marches", [this.#line("asked", lines(true)), this.#line("casing", lines(false)), this.#line("marches", lines(false))]);
  }

  drawRoute(line) {
    this.#replace("route", (line.length ? ["casing wide", "route"] : []).map((it) => this.#line(it, line, { lineJoin: "round" })));
  }
}

function tiles({ picture, tileSize, bounds }) {
  const maxNativeZoom = picture.levels - 1;
  return L.tileLayer(picture.tiles, { tileSize, bounds, minZoom: -10, maxZoom: 30, minNativeZoom: 0, maxNativeZoom });
}

const MOUNTAIN = [[-1.3, 0.6], [-0.5, -0.5], [-0.3, -0.35], [0.1, -1.2], [1.3, 0.6]];
const SLOPE = [[0.1, -1.2], [1.3, 0.6], [0.45, 0.6], [0.05, 0], [0.25, -0.4]];
const TREE = [[0, -0.9], [0.35, -0.25], [0.2, -0.25], [0.55, 0.35], [0.08, 0.35], [0.08, 0.6], [-0.08, 0.6], [-0.08, 0.35], [-0.55, 0.35], [-0.2, -0.25], [-0.35, -0.25]];
