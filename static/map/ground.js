// All that lies flat: the picture or the land, who holds it, the roads and the routes.
// Each kind is one path, however much of it there is, and map.css colours it.

const PANES = ["land", "holdings", "scenery", "ways", "routes"];

export class Ground {
  constructor(map) {
    this.map = map;
    this.layers = {};
    this.renderers = {};
    PANES.forEach((pane, index) => {
      map.createPane(pane).style.zIndex = 300 + index;
      this.renderers[pane] = L.svg({ pane, padding: 0.3 });
    });
  }

  #shape(kind, pane, className, points, options) {
    return L[kind](points, { renderer: this.renderers[pane], className, interactive: false, ...options });
  }

  #replace(name, layers) {
    this.layers[name]?.remove();
    this.layers[name] = L.layerGroup(layers).addTo(this.map);
  }

  drawRealm(realm) {
    // An edit leaves the picture as it was, so its tiles stay.
    if (!realm.picture || realm.picture.tiles !== this.realm?.picture?.tiles) {
      this.#replace("land", realm.picture ? [tiles(realm)] : this.#land(realm));
    }
    this.realm = realm;
    const ways = (bySea) => realm.roads.filter((it) => it.bySea === bySea).map((it) => it.line);
    const dots = [...realm.places.values()].map((it) => [it.at, it.at]);
    this.#replace("ways", [
      this.#shape("polyline", "ways", "lanes", ways(true)),
      this.#shape("polyline", "ways", "roads", ways(false)),
      this.#shape("polyline", "ways", "dots", dots, { smoothFactor: 0 }),
    ]);
  }

  #land({ land, size }) {
    const filled = (className, rings, pane = "land") => this.#shape("polygon", pane, className, rings, { smoothFactor: 0.5 });
    const drawn = (glyph, spots) => {
      const unit = Math.sqrt(size.x * size.y) / Math.max(110, 5 * Math.sqrt(spots.length));
      return spots.map((at) => glyph.map(([x, y]) => [at.lat + y * unit, at.lng + x * unit]));
    };
    const glyphs = (className, glyph, spots) =>
      this.#shape("polygon", "scenery", className, drawn(glyph, spots), { smoothFactor: 0, fillRule: "nonzero" });
    return [
      filled("shallows", land.ground),
      filled("land", land.ground),
      filled("borders", [...land.regions.values()].flat(), "scenery"),
      this.#shape("polyline", "scenery", "rivers", land.rivers),
      glyphs("woods", TREE, land.woods),
      glyphs("mountains", MOUNTAIN, land.mountains),
      glyphs("slopes", SLOPE, land.mountains),
      filled("shore", land.ground, "scenery"),
    ];
  }

  drawHoldings(pieces, chosenHouse) {
    const byColour = new Map();
    const chosen = [];
    for (const it of pieces.filter((piece) => piece.kind === "castle")) {
      const rings = this.realm.holdings.get(it.place) ?? [];
      const { colour } = this.realm.houses.get(it.house);
      if (!byColour.has(colour)) byColour.set(colour, []);
      (it.house === chosenHouse ? chosen : byColour.get(colour)).push(...rings);
    }
    const tint = (className, rings, color) => this.#shape("polygon", "holdings", className, rings, { color, smoothFactor: 0.5 });
    this.#replace("holdings", [
      ...[...byColour].map(([colour, rings]) => tint("holding", rings, colour)),
      tint("holding chosen", chosen, this.realm.houses.get(chosenHouse)?.colour),
    ]);
  }

  drawMarches(pieces) {
    const lines = (isAsked) => pieces.filter((it) => it.ahead && !!it.place === isAsked).map((it) => it.ahead);
    this.#replace("marches", [
      this.#shape("polyline", "routes", "asked", lines(true)),
      this.#shape("polyline", "routes", "casing", lines(false)),
      this.#shape("polyline", "routes", "marches", lines(false)),
    ]);
  }

  drawRoute(line) {
    const styles = line.length ? ["casing wide", "route"] : [];
    this.#replace("route", styles.map((it) => this.#shape("polyline", "routes", it, line)));
  }
}

function tiles({ picture, tileSize, bounds }) {
  const maxNativeZoom = picture.levels - 1;
  return L.tileLayer(picture.tiles, { tileSize, bounds, minZoom: -10, maxZoom: 30, minNativeZoom: 0, maxNativeZoom });
}

const MOUNTAIN = [[-1.3, 0.6], [-0.5, -0.5], [-0.3, -0.35], [0.1, -1.2], [1.3, 0.6]];
const SLOPE = [[0.1, -1.2], [1.3, 0.6], [0.45, 0.6], [0.05, 0], [0.25, -0.4]];
const TREE = [[0, -0.9], [0.35, -0.25], [0.2, -0.25], [0.55, 0.35], [0.08, 0.35], [0.08, 0.6], [-0.08, 0.6], [-0.08, 0.35], [-0.55, 0.35], [-0.2, -0.25], [-0.35, -0.25]];
