// All that stands on the map. Only what fits, and is near the view, is in the page.

import { arrange } from "./arranging.js";
import { grown, overlap } from "./crowding.js";
import { FlatMarker } from "./flat-marker.js";
import { fontsOf, forceMark, nameMark, placeMark, regionMark } from "./marks.js";

const MARGIN = 150; // pixels beyond the view
// The most square pixels for each place at each. The stylesheet draws less of the ground at both ends.
const DISTANCES = { remote: 700, far: 3000, near: 40000, close: Infinity };
const LARGE_REGION = 8; // places
const REACH = 22; // of a tap that misses a place

function grouped(items, keyOf) {
  const groups = new Map();
  for (const it of items) groups.get(keyOf(it))?.push(it) ?? groups.set(keyOf(it), [it]);
  return groups;
}

export class Pieces {
  #clusters = [];
  #regionNames = [];
  #shown = [];
  #markers = new Map();

  // `onDrop` is given in the editor, where places can be dragged and armies would be in the way.
  constructor(map, { onTap, onDrop }) {
    Object.assign(this, { map, onTap, onDrop, fonts: fontsOf(map.getContainer()) });
    map.on("zoomend", () => this.realm && this.#arrange());
    map.on("moveend", () => this.#sync());
    map.on("click", ({ latlng }) => onTap({ place: this.#placeNear(latlng), at: latlng }));
  }

  get loadedFonts() {
    return Promise.allSettled(Object.values(this.fonts).flat().map((it) => document.fonts.load(it)));
  }

  // `chosen` has the keys of the marks to pick out. They always get room.
  draw(realm, { pieces, fights }, chosen) {
    Object.assign(this, { realm, chosen });
    const standing = grouped(pieces, (it) => it.place);
    const fought = grouped(fights, (it) => it.place);
    const clusters = [
      ...[...realm.places.values()].map((it) => this.#atPlace(it, standing.get(it.id) ?? [], fought.get(it.id))),
      ...(standing.get(null) ?? []).filter((it) => it.ahead && !this.onDrop).map((it) => this.#onTheWay(it)),
    ];
    for (const it of clusters) {
      const marks = [it.mark, ...(it.tokens ?? [])];
      const isChosen = marks.some((mark) => chosen.has(mark.key));
      it.isVital = isChosen || marks.some((mark) => mark.isOwn);
      it.weight += isChosen * 100;
    }
    this.#clusters = clusters.sort((a, b) => b.weight - a.weight);
    this.#regionNames = this.#regions();
    this.#arrange();
  }

  #atPlace(place, here, fights) {
    const garrison = here.find((it) => it.kind === "castle");
    const houseOf = (piece) => piece && this.realm.houses.get(piece.house);
    const forces = here.filter((it) => it !== garrison && (it.size || it.isOwn) && !this.onDrop).sort((a, b) => b.isOwn - a.isOwn || b.size - a.size);
    const tokens = [...grouped(forces, (it) => `${it.house} ${it.kind}`).values()].map((it) =>
      forceMark(it, houseOf(it[0]), place, this.fonts),
    );
    const fight = fights && (fights.find((it) => !it.isOver) ?? fights[0]);
    return {
      at: place.at,
      mark: placeMark(place, houseOf(garrison), garrison?.isOwn, fight),
      name: nameMark(place, this.fonts),
      tokens,
      hasNews: fight !== undefined || tokens.length > 0,
      weight: weightOf(here) + 30 * (fight?.isOver === false) + 4 * place.isCastle + Math.min(place.ways.length, 9) / 10,
    };
  }

  #onTheWay(piece) {
    const mark = forceMark([piece], this.realm.houses.get(piece.house), null, this.fonts);
    return { at: piece.ahead[0], mark, hasNews: true, weight: weightOf([piece]) };
  }

  // A region's name goes in the middle of its longest border, which is its mainland's.
  #regions() {
    const { land, regions, places } = this.realm;
    const placesOf = grouped(places.values(), (it) => it.region);
    return [...(land?.regions ?? [])]
      .filter(([id, rings]) => regions[id] && rings.length)
      .map(([id, rings]) => ({
        at: L.PolyUtil.polygonCenter(rings.reduce((a, b) => (b.length > a.length ? b : a)), this.map.options.crs),
        mark: regionMark(id, regions[id], this.fonts),
        isLarge: placesOf.get(id)?.length >= LARGE_REGION,
      }));
  }

  #arrange() {
    this.zoom = this.map.getZoom();
    const corner = this.map.project(this.realm.bounds.getNorthEast());
    const edges = grown({ x: 0, y: 0, width: corner.x, height: corner.y }, 10);
    const roomEach = (corner.x * corner.y) / this.realm.places.size;
    this.map.getContainer().dataset.distance = Object.keys(DISTANCES).find((it) => roomEach < DISTANCES[it]);
    const project = (it) => this.map.project(it);
    this.#shown = arrange(this.#clusters, this.#regionNames, { project, showsAll: !!this.onDrop, roomEach, edges });
    this.#sync();
  }

  #sync() {
    const view = this.map.getPixelBounds();
    const near = grown({ ...view.min, width: view.getSize().x, height: view.getSize().y }, MARGIN);
    const stale = new Set(this.#markers.keys());
    for (const it of this.#shown.filter(({ box }) => overlap(box, near))) {
      stale.delete(it.mark.key);
      this.#place(it);
    }
    for (const key of stale) {
      this.#markers.get(key).remove();
      this.#markers.delete(key);
    }
  }

  // An element that is already right is kept, and with it the keyboard's focus.
  #place({ mark, box, at }) {
    let marker = this.#markers.get(mark.key);
    if (marker?.mark.look !== mark.look) {
      marker?.remove();
      marker = this.#marker(mark, at);
      this.#markers.set(mark.key, marker);
    }
    if (marker.box === box || marker.isHeld) return;
    Object.assign(marker, { mark, box }).setLatLng(at);
    const [element, anchor] = [marker.getElement().firstChild, this.map.project(at, this.zoom)];
    const pixels = { left: box.x - anchor.x, top: box.y - anchor.y, width: box.width, height: box.height };
    for (const [name, value] of Object.entries(pixels)) element.style[name] = `${value}px`;
    element.classList.toggle("chosen", this.chosen.has(mark.key));
  }

  #marker(mark, at) {
    const element = mark.make();
    const marker = new FlatMarker(at, {
      icon: L.divIcon({ html: element, className: "mark", iconSize: [0, 0] }),
      interactive: !!mark.means,
      keyboard: false, // its own button takes the focus
      draggable: !!this.onDrop && mark.key.startsWith("place"),
      autoPan: true,
    });
    marker.on("click", () => this.onTap({ ...marker.mark.means, at }));
    marker.on("dragstart", () => (marker.isHeld = true));
    marker.on("dragend", () => {
      marker.isHeld = false;
      this.onDrop(marker.mark.means.place, marker.getLatLng());
    });
    element.addEventListener("focus", () => {
      if (element.matches(":focus-visible")) this.map.panInside(marker.getLatLng(), { padding: [90, 90] });
    });
    return marker.addTo(this.map);
  }

  #placeNear(latlng) {
    const tap = this.map.project(latlng);
    let [nearest, least] = [null, REACH];
    for (const place of this.realm?.places.values() ?? []) {
      const far = this.map.project(place.at).distanceTo(tap);
      if (far < least) [nearest, least] = [place, far];
    }
    return nearest;
  }
}

function weightOf(pieces) {
  const men = pieces.reduce((sum, it) => sum + it.size * (it.kind === "fleet" ? 100 : 1), 0);
  const hasArmies = pieces.some((it) => it.kind !== "castle");
  return 20 * pieces.some((it) => it.isOwn) + 5 * hasArmies + Math.log10(men + 1);
}
