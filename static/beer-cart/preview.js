// Draws the orders so far on the board, and what the chosen unit could do.

import { INCH, ahead, bearing, distance, reachOutline } from "./geometry.js";
import { pieceNamed, placeOf } from "./units.js";

const ARTILLERY_DIE = [2, 4, 6, 8, 10];
const GUN_EDGE = 80;

export const percent = (chance) => `${Math.round(chance * 100)}%`;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

const line = (from, to, style) => shape("path", { class: style, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });

function* planOf(unit, isChosen) {
  const end = unit.destination;
  if (end) {
    const ghost = unit.piece.cloneNode(true);
    ghost.removeAttribute("id");
    ghost.classList.add("ghost");
    ghost.setAttribute("transform", `translate(${end.x} ${end.y}) rotate(${end.facing})`);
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

function* chancesOf(unit) {
  for (const target of unit.targets.filter((it) => it.chance !== null)) {
    const { x, y } = placeOf(pieceNamed(target.id));
    const drop = target.id.endsWith("thane") ? 150 : 30; // or it would hide him
    const chance = target === unit.target ? unit.chance : target.chance;
    yield shape("text", { class: "odds", x, y: y + drop }, percent(chance));
  }
}

export function draw(board, units, chosen) {
  const inReach = chosen.targets.map((it) => pieceNamed(it.id));
  for (const piece of board.querySelectorAll(".piece[id]")) {
    piece.classList.remove("chosen", "in-reach");
  }
  const plans = units.flatMap((unit) => [...planOf(unit, unit === chosen)]);
  const reach = chosen.reach ? [shape("path", { class: "reach", d: reachOutline(chosen) })] : [];
  board.querySelector("#overlay").replaceChildren(...reach, ...plans, ...chancesOf(chosen));
  chosen.piece.classList.add("chosen");
  for (const piece of inReach) piece.classList.add("in-reach");
}
