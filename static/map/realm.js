// The geography document, read into Leaflet's terms. battles/map/documents.py writes it.

const WHOLE = 10000;
const TILE = 512;

export class Realm {
  constructor(data) {
    Object.assign(this, { picture: data.picture, regions: data.regions, unplaced: data.unplaced });
    // On a sharp screen a tile is drawn at half its size. At zoom 0 the map fits in one.
    this.tileSize = devicePixelRatio >= 1.5 ? TILE / 2 : TILE;
    const scale = data.picture
      ? this.tileSize / TILE / 2 ** (data.picture.levels - 1)
      : TILE / Math.max(data.width, data.height);
    this.size = L.point(data.width * scale, data.height * scale);
    this.bounds = L.latLngBounds([0, 0], [this.size.y, this.size.x]);

    const numbered = (rows, more) =>
      new Map(Object.entries(rows).map(([id, it]) => [+id, { ...it, id: +id, ...more?.(it) }]));
    const area = (rings) => rings.map((it) => this.line(it));
    this.houses = numbered(data.houses);
    this.places = numbered(data.places, (it) => ({ at: this.line(it.at)[0], ways: [] }));
    this.holdings = new Map(Object.entries(data.holdings).map(([id, it]) => [+id, area(it)]));
    this.land = data.land && {
      ground: area(data.land.ground),
      regions: new Map(Object.entries(data.land.regions).map(([id, it]) => [+id, area(it)])),
      rivers: area(data.land.rivers),
      mountains: this.line(data.land.mountains),
      woods: this.line(data.land.woods),
    };
    this.roads = data.roads.map(([id, from, to, bySea, days, bends]) => {
      const [start, end] = [from, to].map((it) => this.places.get(it));
      const road = { id, start, end, bySea, days, line: [start.at, ...this.line(bends), end.at] };
      start.ways.push(road);
      end.ways.push(road);
      return road;
    });
  }

  line(steps) {
    const points = [];
    for (let at = 0, x = 0, y = 0; at < steps.length; at += 2) {
      x += steps[at];
      y += steps[at + 1];
      points.push(L.latLng((y * this.size.y) / WHOLE, (x * this.size.x) / WHOLE));
    }
    return points;
  }

  // Across and down, from 0 to 100, as the site stores a position.
  spotOf({ lat, lng }) {
    return [lng / this.size.x, lat / this.size.y].map((it) => +(100 * Math.min(Math.max(it, 0), 1)).toFixed(3));
  }

  // Deep enough to read the picture's own lettering, and to tell any two places apart.
  get maxZoom() {
    const forPlaces = Math.log2(this.places.size + 1) / 2 + 2;
    return Math.ceil(Math.max(forPlaces, this.picture ? this.picture.levels + 0.5 : 0, 4));
  }

  // The line of each leg of a way: along the road or sea lane, if there is one.
  legs(way, bySea) {
    const places = way.map((it) => this.places.get(it)).filter(Boolean);
    return places.slice(1).map((end, index) => {
      const start = places[index];
      const road = start.ways.find((it) => it.bySea === bySea && start !== end && [it.start, it.end].includes(end));
      if (!road) return [start.at, end.at];
      return road.start === start ? road.line : [...road.line].reverse();
    });
  }

  // Where a march has got to, and the line that lies ahead of it.
  ahead({ way, share }, bySea) {
    const [leg, ...later] = this.legs(way, bySea);
    return leg ? [...beyond(leg, share), ...later.flat()] : [];
  }
}

const distance = (a, b) => Math.hypot(a.lat - b.lat, a.lng - b.lng);

function beyond(line, share) {
  const lengths = line.slice(1).map((it, index) => distance(line[index], it));
  let left = share * lengths.reduce((sum, it) => sum + it);
  let index = 0;
  while (index < lengths.length - 1 && left > lengths[index]) left -= lengths[index++];
  const [from, to, part] = [line[index], line[index + 1], left / (lengths[index] || 1)];
  const here = L.latLng(from.lat + (to.lat - from.lat) * part, from.lng + (to.lng - from.lng) * part);
  return [here, ...line.slice(index + 1)];
}
