// Chooses what there is room for at one zoom, and where each thing goes. The weightiest come
// first. It takes no heed of the view, so nothing shifts as the map is panned.

import { Crowd, boxAt, boxesBeside, grown, isInside } from "./crowding.js";

// Tokens stand above their place and its name beneath, if they can, so that it is plain whose they are.
const TOKEN_SIDES = [[0, -1], [1, 0], [-1, 0], [0, 1]];
const NAME_SIDES = [[0, 1], [1, 0], [-1, 0], [0, -1]];
const ALL_ROUND = [...TOKEN_SIDES, [1, -1], [-1, -1], [1, 1], [-1, 1]];
const REGION_SIDES = [[0, 0], [0, 1], [0, -1], [0, 2], [0, -2]];
const MOST_TOKENS = 4;
// In square pixels for each place: below these, tokens drop their figures, and places keep apart.
const [TIGHT, CROWDED] = [8000, 4500];
const APART = [100, 75];
const LONELY = 8; // round a place that is shown without its name

// Each of `clusters` has a point `at` and a `mark`. A place's also has a `name` and `tokens`; a
// march's has neither. Gives the marks that fit, each with its box in the pixels of that zoom.
export function arrange(clusters, regions, options) {
  const sheet = new Sheet(clusters, options);
  const some = options.roomEach < CROWDED && !options.showsAll ? keptApart(clusters, options.project) : clusters;
  // Where something is happening, the place comes before any token, and its tokens before most names.
  const busy = some.filter((it) => (it.isVital || it.hasNews) && (!it.name || sheet.putPlace(it)));
  for (const group of [busy.filter((it) => it.isVital), busy.filter((it) => !it.isVital)]) {
    group.forEach((it) => (it.name ? sheet.putTokens(it) : sheet.putMarch(it)));
    group.forEach((it) => it.name && sheet.putName(it));
  }
  const isEarly = (region) => sheet.isTight && region.isLarge && !options.showsAll;
  regions.filter(isEarly).forEach((it) => sheet.putRegion(it));
  const nameless = some.filter((it) => !it.isVital && !it.hasNews && !sheet.putWithName(it));
  nameless.forEach((it) => sheet.putPlace(it, options.showsAll ? 0 : LONELY));
  regions.filter((it) => !isEarly(it)).forEach((it) => sheet.putRegion(it));
  return sheet.shown;
}

function keptApart(clusters, project) {
  const kept = new Crowd();
  return clusters.filter(({ at, isVital }) => {
    const ground = boxAt(project(at), ...APART);
    if (!isVital && !kept.isFree(ground)) return false;
    kept.add(ground);
    return true;
  });
}

class Sheet {
  shown = [];
  #taken = new Crowd();
  #places = new Crowd(); // all of them, shown or not

  constructor(clusters, { project, roomEach, edges }) {
    Object.assign(this, { project, edges, isTight: roomEach < TIGHT });
    for (const it of clusters) if (it.name) this.#places.add(this.#boxOf(it));
  }

  #boxOf({ at, mark }) {
    return boxAt(this.project(at), mark.width, mark.height);
  }

  #put(mark, box, at) {
    this.#taken.add(box);
    this.shown.push({ mark, box, at });
    return true;
  }

  // Of the things that could go there, the first that hides no place and keeps within the map's
  // edges; or else the last that fits.
  #room(rounds, things, sides) {
    const fits = things.map((thing) =>
      rounds
        .flatMap((it) => boxesBeside(it, thing.width, thing.height, sides))
        .filter((it) => this.#taken.isFree(it))
        .map((box) => ({ thing, box })),
    );
    const isClear = ({ box }) => this.#places.isFree(box) && isInside(box, this.edges);
    return fits.flat().find(isClear) ?? fits.findLast((it) => it.length)?.[0];
  }

  putPlace(cluster, margin = 0) {
    const box = this.#boxOf(cluster);
    return this.#taken.isFree(grown(box, margin)) && this.#put(cluster.mark, box, cluster.at);
  }

  putName(cluster) {
    const found = this.#room([this.#boxOf(cluster)], [cluster.name], NAME_SIDES);
    return found && this.#put(cluster.name, found.box, cluster.at);
  }

  putWithName(cluster) {
    return this.#taken.isFree(this.#boxOf(cluster)) && this.putName(cluster) && this.putPlace(cluster);
  }

  putTokens(cluster) {
    const [some, round] = [cluster.tokens.slice(0, MOST_TOKENS), [this.#boxOf(cluster)]];
    if (!some.length) return;
    const [small, mixed] = [some.map((it) => it.small), some.map((it) => (it.isOwn ? it : it.small))];
    const blocks = (this.isTight ? [mixed, small] : [some, mixed, small]).map(blockOf);
    const found = this.#room(round, blocks, TOKEN_SIDES) ?? this.#room(round, [blockOf([small[0]])], ALL_ROUND);
    for (const { mark, x, y } of found?.thing.parts ?? []) {
      this.#put(mark, { x: found.box.x + x, y: found.box.y + y, width: mark.width, height: mark.height }, cluster.at);
    }
  }

  // One that has only just set out stands clear of its place.
  putMarch({ at, mark }) {
    const rounds = [0, 28, 56].map((it) => boxAt(this.project(at), it, it));
    const found = this.#room(rounds, this.isTight && !mark.isOwn ? [mark.small] : [mark, mark.small], [[0, 0], ...ALL_ROUND]);
    if (found) this.#put(found.thing, found.box, at);
  }

  putRegion({ at, mark }) {
    const found = this.#room([boxAt(this.project(at), 0, 0)], [mark], REGION_SIDES);
    if (found) this.#put(mark, found.box, at);
  }
}

// Two to a row, each row centred.
function blockOf(marks) {
  const rows = [marks.slice(0, 2), marks.slice(2)].filter((it) => it.length);
  const widthOf = (row) => row.reduce((sum, it) => sum + it.width + 1, -1);
  const block = { parts: [], width: Math.max(...rows.map(widthOf)), height: -1 };
  for (const row of rows) {
    const height = Math.max(...row.map((it) => it.height));
    let x = (block.width - widthOf(row)) / 2;
    for (const mark of row) {
      block.parts.push({ mark, x, y: block.height + 1 + (height - mark.height) / 2 });
      x += mark.width + 1;
    }
    block.height += height + 1;
  }
  return block;
}
