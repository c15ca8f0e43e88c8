// Lets a player fill in the orders form on the board. The form works without it.

import { INCH, TABLE, distance, snapped, withinReach } from "./geometry.js";
import { draw, percent } from "./preview.js";
import { Unit, placeOf } from "./units.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const TURNS = { q: -15, e: 15 };
const ZOOM = 2;
const FINGER = 14; // pixels around a piece that still count as touching it
const ADVICE = {
  deploy: "Tap where it should stand, in your own half. Keys: arrows, and Q or E to turn.",
  move: "Tap where it should go, or a ringed enemy to charge. Keys: arrows, and Q or E to turn.",
  shoot: "Tap a ringed enemy. Each shows the chance to hit it.",
};

function pointAt(board, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
}

// On a phone a thane is a few pixels wide, so a near miss counts.
function pieceAt(board, event, pieces) {
  const touched = event.target.closest(".piece");
  if (pieces.includes(touched)) return touched;
  const point = pointAt(board, event);
  const slack = event.pointerType === "touch" ? FINGER / board.getScreenCTM().a : 0;
  return pieces.find((it) => distance(placeOf(it), point) < slack);
}

class Zoom {
  constructor(board) {
    this.board = board;
    this.button = document.getElementById("zoom");
    this.centre = { x: TABLE.width / 2, y: TABLE.height / 2 };
    this.button.hidden = false;
    this.button.addEventListener("click", () => this.set(!this.isIn));
  }

  set(isIn, centre = this.centre) {
    Object.assign(this, { isIn, centre });
    const [width, height] = [TABLE.width, TABLE.height].map((it) => (isIn ? it / ZOOM : it));
    const x = Math.max(0, Math.min(TABLE.width - width, centre.x - width / 2));
    const y = Math.max(0, Math.min(TABLE.height - height, centre.y - height / 2));
    this.board.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.board.classList.toggle("zoomed", isIn);
    this.button.textContent = isIn ? "Whole table" : "Zoom in";
  }
}

class Orders {
  constructor(board, form, zoom) {
    Object.assign(this, { board, form, zoom, kind: form.dataset.kind });
    this.units = JSON.parse(form.querySelector("#options").textContent).map((it) => new Unit(form, it));
    for (const part of form.querySelectorAll(".chips, .tools")) part.hidden = false;
    for (const unit of this.units) unit.piece.classList.add("mine");
    board.classList.add("ordering");
    board.addEventListener("click", (event) => this.tap(event));
    form.addEventListener("click", (event) => this.press(event.target.closest("button")));
    form.addEventListener("input", (event) => this.edit(event.target));
    form.addEventListener("keydown", (event) => this.key(event));
    const fault = form.querySelector(".error")?.textContent ?? "";
    const named = (unit) => fault.includes(unit.fields.querySelector("legend").firstChild.data.trim());
    this.choose(this.units.find(named) ?? this.units[0]);
  }

  choose(chosen) {
    this.chosen = chosen;
    for (const unit of this.units) {
      unit.fields.hidden = unit !== chosen;
      unit.chip.setAttribute("aria-pressed", unit === chosen);
    }
    this.zoom.set(Boolean(this.zoom.isIn), chosen.home);
    this.show();
  }

  show() {
    for (const unit of this.units) unit.chip.querySelector("small").textContent = this.summary(unit);
    const { chosen } = this;
    if (chosen.input("facing")) chosen.input("facing").placeholder = (chosen.destination ?? chosen.home).facing;
    const isOrdered = chosen.target || chosen.destination;
    const advice = isOrdered ? `${this.inFull(chosen)} Choose another unit, or give the orders.` : ADVICE[this.kind];
    this.form.querySelector("#advice").textContent = advice;
    draw(this.board, this.units, chosen);
  }

  summary(unit) {
    if (unit.target) return this.kind === "move" ? "charges" : `fires, ${percent(unit.chance)}`;
    if (!unit.destination) return this.kind === "deploy" ? "" : "holds";
    return this.kind === "deploy" ? "moved" : `${(distance(unit.home, unit.destination) / INCH).toFixed(1)}"`;
  }

  inFull(unit) {
    const { target, destination: end } = unit;
    if (!target) return `To ${(end.x / INCH).toFixed(1)}, ${(end.y / INCH).toFixed(1)}, facing ${end.facing}°.`;
    if (this.kind === "move") return `It charges ${target.name}.`;
    const how = unit.range !== null ? ` naming ${unit.range}"` : unit.isRegiment ? " with each crossbow" : "";
    return `${percent(unit.chance)} to hit ${target.name}${how}.`;
  }

  tap(event) {
    const { chosen, board } = this;
    const targets = [...board.querySelectorAll(".in-reach[id]")];
    const others = this.units.filter((it) => it !== chosen).map((it) => it.piece);
    const piece = pieceAt(board, event, [...targets, ...others]);
    if (others.includes(piece)) this.choose(this.units.find((it) => it.piece === piece));
    else if (piece) chosen.aimAt(piece.id.replace("piece-", ""));
    else if (this.kind !== "shoot" && !this.isOnItself(event)) this.send(pointAt(board, event));
    this.chosen.chip.focus({ preventScroll: true }); // so that the keys work next
    this.show();
  }

  // Tapping the middle of the chosen unit is choosing it again, and no order to shuffle.
  isOnItself(event) {
    const { home, destination } = this.chosen;
    return !destination && distance(home, pointAt(this.board, event)) < INCH;
  }

  send(point) {
    const { chosen } = this;
    chosen.sendTo(chosen.reach ? withinReach(chosen, point, chosen.number("facing")) : point);
  }

  turn(degrees) {
    const { chosen } = this;
    if (chosen.target) chosen.clear();
    const end = chosen.destination ?? chosen.home;
    chosen.set({ facing: snapped(end.facing + degrees) });
    if (distance(chosen.home, end) > 0) this.send(end); // a sharp turn shortens the move
  }

  press(button) {
    const { select, turn, clear } = button?.dataset ?? {};
    if (select) this.choose(this.units.find((it) => it.id === select));
    if (turn) this.turn(Number(turn));
    if (clear !== undefined) this.chosen.clear();
    this.show();
  }

  edit(input) {
    if (input.name.endsWith(".target")) this.chosen.aimAt(input.value);
    else if (this.kind === "move") this.chosen.set({ target: "" });
    this.show();
  }

  key(event) {
    const [step, turn] = [ARROWS[event.key], TURNS[event.key.toLowerCase()]];
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || this.kind === "shoot";
    if (isTaken || !event.target.matches("button") || !(step || turn)) return;
    event.preventDefault();
    const from = (!this.chosen.target && this.chosen.destination) || this.chosen.home;
    if (turn) this.turn(turn);
    else this.send({ x: from.x + (step[0] * INCH) / 2, y: from.y + (step[1] * INCH) / 2 });
    this.show();
  }
}

function enhance() {
  const board = document.getElementById("board");
  if (board.dataset.isEnhanced) return;
  board.dataset.isEnhanced = true;
  const zoom = new Zoom(board);
  const form = document.getElementById("orders");
  if (form?.querySelector("#options")) {
    new Orders(board, form, zoom);
    return;
  }
  board.addEventListener("click", (event) => {
    const choices = [...(form?.querySelectorAll("[name='orders.pick']") ?? [])];
    const pieces = choices.map((it) => document.getElementById(`piece-${it.value}`));
    const picked = choices[pieces.indexOf(pieceAt(board, event, pieces))];
    if (picked) picked.checked = true;
    else zoom.set(true, pointAt(board, event));
  });
}

function stepThrough(event) {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (rel && !event.altKey && !event.metaKey) document.querySelector(`a[rel=${rel}]`)?.click();
}

enhance();
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("keydown", stepThrough);
