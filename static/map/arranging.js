// Chooses what there is room for at one zoom, and where each thing goes. The weightiest come
// first. It takes no heed of the view, so nothing shifts as the map is panned.

import { Crowd, boxAt, boxesBeside, grown, isInside } from "./crowding.js";

// Tokens stand above their place and its name beneath, if they can, so that it is plain whose they are.
const TOKEN_SIDES = [[0, -1], [1, 0], [-1, 0], [0, 1]];
const NAME_SIDES = [[0, 1], [1, 0], [-1, 0], [0, -1]];
const LOOSE_SIDES = [[0, 0], ...TOKEN_SIDES, [1, 1], [-1, 1], [1, -1], [-1, -1]];
const MOST_TOKENS = 4;
// In square pixels for each place: below these, tokens drop their figures, and places keep apart.
const [TIGHT, CROWDED] = [8000, 4500];
const APART = [100, 75];
const LONELY = 8; // round a place that is shown without its name

// Each of `clusters` has a point `at` and a `mark`. A place's also has a `name` and `tokens`.
// Gives the marks that fit, each with its box in the pixels of that zoom.
export function arrange(clusters, project, { showsAll, roomEach, edges }) {
  const [taken, wanted, kept, shown] = [new Crowd(), new Crowd(), new Crowd(), []];
  const [isTight, isCrowded] = [roomEach < TIGHT, roomEach < CROWDED && !showsAll];
  const boxes = new Map(clusters.filter((it) => it.name).map((it) => [it, boxAt(project(it.at), it.mark.width, it.mark.height)]));
  boxes.forEach((it) => wanted.add(it));

  function put(mark, box, at) {
    taken.add(box);
    shown.push({ mark, box, at });
  }

  // Of the things that could go there, the first that hides no other place and keeps within the
  // map's edges; or else the last that fits.
  function room(round, things, sides) {
    const fits = things.map((thing) =>
      boxesBeside(round, thing.width, thing.height, sides)
        .filter((it) => taken.isFree(it))
        .map((box) => ({ thing, box })),
    );
    return fits.flat().find((it) => wanted.isFree(it.box) && isInside(it.box, edges)) ?? fits.findLast((it) => it.length)?.[0];
  }

  function putTokens(round, { tokens, at }) {
    const some = tokens.slice(0, MOST_TOKENS);
    const [small, mixed] = [some.map((it) => it.small), some.map((it) => (it.isOwn ? it : it.small))];
    const blocks = (isTight ? [mixed, small] : [some, mixed, small]).map(blockOf);
    const found = room(round, blocks, TOKEN_SIDES) ?? room(round, [blockOf([small[0]])], TOKEN_SIDES);
    for (const { mark, x, y } of found?.thing.parts ?? []) {
      put(mark, { x: found.box.x + x, y: found.box.y + y, width: mark.width, height: mark.height }, at);
    }
  }

  const nameless = [];
  for (const cluster of clusters) {
    const { at, mark, name, tokens, isVital, hasNews } = cluster;
    const box = boxes.get(cluster);
    if (isCrowded) {
      const ground = boxAt(project(at), ...APART);
      if (!isVital && !kept.isFree(ground)) continue;
      kept.add(ground);
    }
    if (!box) {
      const found = room(boxAt(project(at), 0, 0), mark.small && isTight && !mark.isOwn ? [mark.small] : [mark, mark.small ?? mark], LOOSE_SIDES);
      if (found) put(found.thing, found.box, at);
    } else if (taken.isFree(box)) {
      const roomForName = () => room(box, [name], NAME_SIDES);
      if (!isVital && !hasNews && !roomForName()) {
        nameless.push(cluster);
        continue;
      }
      put(mark, box, at);
      if (tokens.length) putTokens(box, cluster);
      const found = roomForName();
      if (found) put(name, found.box, at);
    }
  }
  for (const cluster of nameless) {
    const box = boxes.get(cluster);
    if (taken.isFree(grown(box, showsAll ? 0 : LONELY))) put(cluster.mark, box, cluster.at);
  }
  return shown;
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
