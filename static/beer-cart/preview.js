// Draws the orders so far on the board, and what the chosen unit could do.

import { INCH, TABLE, ahead, bearing, distance, reachOutline } from "./geometry.js";
import { pieceNamed, placeOf } from "./units.js";

const ARTILLERY_DIE = [2, 4, 6, 8, 10];
const GUN_EDGE = 80;

export const percent = (chance) => `${Math.round(chance * 100)}%`;

function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

const line = (from, to, style) => shape("path", { class: style, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });

const standingAt = ({ x, y, facing }) => `translate(${x} ${y}) rotate(${facing})`;

function* planOf(unit, isChosen) {
  const end = unit.destination;
  if (end) {
    const ghost = unit.piece.cloneNode(true);
    ghost.removeAttribute("id");
    ghost.classList.add("ghost");
    ghost.classList.toggle("at-fault", unit.isAtFault);
    ghost.setAttribute("transform", standingAt(end));
    yield ghost;
    if (distance(unit.home, end) > INCH / 2) yield line(unit.home, end, "plan");
  } else if (unit.target) {
    const aim = placeOf(pieceNamed(unit.target.id));
    yield line(unit.home, aim, isChosen ? "plan" : "trail");
    if (isChosen && unit.range !== null) yield* templatesOf(unit, bearing(unit.home, aim));
  }
}

// One for each number that the artillery die can add.
function* templatesOf(unit, way) {
  for (const extra of ARTILLERY_DIE) {
    const { x, y } = ahead(unit.home, way, GUN_EDGE + (unit.range + extra) * INCH);
    const href = unit.kind === "cannon" ? "#burst" : "#flame";
    yield shape("use", { class: "template", href, transform: `translate(${x} ${y}) rotate(${way - 90})` });
  }
}

// A target's label gives the chance in place of its name, since labels are placed to be clear of each other.
function showChances(board, unit) {
  for (const label of board.querySelectorAll("#present .label")) {
    label.dataset.name ??= label.textContent.trim();
    const target = unit.targets.find((it) => it.id === label.dataset.of && it.chance !== null);
    label.textContent = target ? percent(target === unit.target ? unit.chance : target.chance) : label.dataset.name;
    label.classList.toggle("odds", Boolean(target));
  }
}

function* groundFor(chosen, deployment) {
  if (chosen.outline) yield shape("path", { class: "range", d: chosen.outline, transform: standingAt(chosen.home) });
  if (chosen.reach) yield shape("path", { class: "reach", d: reachOutline(chosen) });
  if (!deployment) return;
  const theirs = placeOf(pieceNamed(deployment.theirCart));
  const [half, barred] = [TABLE.height / 2, shape("g", { class: "out-of-bounds" })];
  barred.append(shape("rect", { y: theirs.y < half ? 0 : half, width: TABLE.width, height: half }));
  if (chosen.kind !== "cart") barred.append(shape("path", { d: deployment.keepOut, transform: standingAt(theirs) }));
  yield barred;
  yield shape("polyline", { class: "band", points: deployment.band.map((it) => `${it.x},${it.y}`).join(" ") });
}

export function draw(board, units, chosen, deployment) {
  for (const piece of board.querySelectorAll(".piece[id]")) piece.classList.remove("chosen", "in-reach");
  board.querySelector("#underlay").replaceChildren(...groundFor(chosen, deployment));
  board.querySelector("#overlay").replaceChildren(...units.flatMap((unit) => [...planOf(unit, unit === chosen)]));
  showChances(board, chosen);
  chosen.piece.classList.add("chosen");
  for (const target of chosen.targets) pieceNamed(target.id).classList.add("in-reach");
}
