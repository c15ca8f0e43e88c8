// Turns taps and keys into the orders form's values, and says what they come to.

import { INCH, distance, snapped, withinReach } from "./geometry.js";
import { Judge } from "./judge.js";
import { draw, percent } from "./preview.js";
import { pieceAt, pointAt } from "./touch.js";
import { Unit, idOf } from "./units.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const TURNS = { q: -15, e: 15 };
const ADVICE = {
  deploy: "Deploy: tap a unit of yours, then where it should stand. Shaded ground is out of bounds.",
  cart: "Tap the gold line: the cart must stand 18 inches from the nearest enemy.",
  move: "Move: tap your unit, then a spot, or a ringed enemy to charge. Charges reach the dotted line.",
  shoot: "Shoot: tap a unit of yours, then a ringed enemy. Each shows the chance to hit it.",
};

export class Orders {
  constructor(board, form, zoom, draft) {
    const { units, faults, busy, suggested, deployment } = JSON.parse(form.querySelector("#options").textContent);
    Object.assign(this, { board, form, zoom, draft, busy, suggested, deployment, kind: form.dataset.kind });
    this.units = units.map((it) => new Unit(form, it));
    this.judge = new Judge(form, faults, () => this.show());
    if (draft.kept && !faults.length) this.judge.verdict.of = null; // the server has not seen these
    for (const part of form.querySelectorAll(".chips, .tools, [data-suggest]")) part.hidden = false;
    for (const unit of this.units) unit.piece.classList.add("mine");
    board.classList.add("ordering");
    form.addEventListener("click", (event) => this.press(event.target.closest("button")));
    form.addEventListener("input", (event) => this.edit(event.target));
    form.addEventListener("keydown", (event) => this.key(event));
    form.addEventListener("submit", (event) => this.holdBack(event));
    // Before the press ends the playback, which is a sign that the player has not seen this step.
    form.addEventListener("click", () => (this.wasPlaying = board.classList.contains("playing")), true);
    this.choose(this.atFault ?? this.named(draft.kept?.chosen) ?? this.units[0]);
    this.judge.ask();
    this.show();
  }

  named(id) {
    return this.units.find((it) => it.id === id);
  }

  get atFault() {
    return this.judge.faults.map((it) => this.named(it.unit)).find(Boolean);
  }

  choose(chosen) {
    this.chosen = chosen;
    for (const unit of this.units) {
      unit.fields.hidden = unit !== chosen;
      unit.chip.setAttribute("aria-pressed", unit === chosen);
    }
    const chips = chosen.chip.parentElement;
    chips.scrollLeft = chosen.chip.offsetLeft - (chips.clientWidth - chosen.chip.offsetWidth) / 2;
    this.zoom.set(Boolean(this.zoom.isIn), chosen.home);
  }

  // `remark` is why a tap did not do what the player may have meant.
  changed(remark = "", isAboutAnother = false) {
    Object.assign(this, { remark, isAboutAnother });
    this.draft.save(this.chosen.id);
    this.judge.ask();
    this.show();
  }

  show() {
    const { chosen } = this;
    const { faults } = this.judge;
    for (const unit of this.units) {
      unit.isAtFault = faults.some((it) => it.unit === unit.id);
      unit.chip.classList.toggle("at-fault", unit.isAtFault);
      unit.chip.querySelector("small").textContent = unit.isAtFault ? "cannot" : this.summary(unit);
    }
    if (chosen.input("facing")) chosen.input("facing").placeholder = (chosen.destination ?? chosen.home).facing;
    const advice = this.form.querySelector("#advice");
    const own = this.isAboutAnother ? null : faults.find((it) => it.unit === chosen.id);
    const fault = own ?? (this.remark ? null : faults[0]);
    const remedy = own ? " Tap elsewhere, or tap the unit to take the order back." : "";
    advice.textContent = fault ? fault.text + remedy : this.remark || this.advice(advice.dataset.tip);
    advice.classList.toggle("error-text", Boolean(fault));
    draw(this.board, this.units, chosen, this.deployment);
  }

  advice(tip) {
    const { chosen } = this;
    const next = this.kind === "deploy" ? "deploy" : "give the orders";
    if (chosen.hasOrder) return `${this.inFull(chosen)} Choose another unit, or ${next}.`;
    return tip || ADVICE[chosen.kind === "cart" ? "cart" : this.kind];
  }

  summary(unit) {
    if (unit.target) return this.kind === "move" ? "charges" : `fires, ${percent(unit.chance)}`;
    if (!unit.destination) return this.kind === "deploy" ? "in place" : "holds";
    return this.kind === "deploy" ? "moved" : `${(distance(unit.home, unit.destination) / INCH).toFixed(1)}"`;
  }

  inFull(unit) {
    const { target, destination: end } = unit;
    if (!target) {
      const deed = this.kind === "move" ? `It moves ${this.summary(unit)}, to` : "It stands at";
      return `${deed} ${(end.x / INCH).toFixed(1)}, ${(end.y / INCH).toFixed(1)}, facing ${end.facing}°.`;
    }
    if (this.kind === "move") return `It charges ${target.name}.`;
    const how = unit.range !== null ? ` naming ${unit.range}"` : unit.isRegiment ? " with each crossbow" : "";
    return `${percent(unit.chance)} to hit ${target.name}${how}.`;
  }

  tap(event, mayOrder) {
    const { chosen, board } = this;
    const piece = pieceAt(board, event, [...board.querySelectorAll(".piece[id]")]);
    const id = piece && idOf(piece);
    let remark = this.busy[id];
    if (this.named(id) && id !== chosen.id) this.choose(this.named(id));
    else if (!remark && mayOrder) remark = this.order(id, pointAt(board, event));
    this.chosen.chip.focus({ preventScroll: true }); // so that the keys work next
    this.changed(remark, id in this.busy);
  }

  order(id, point) {
    const { chosen } = this;
    if (chosen.targets.some((it) => it.id === id)) return chosen.aimAt(id);
    const why = chosen.barred[id];
    // Tapping the middle of the chosen unit takes its order back, and is no order to shuffle.
    if (distance(chosen.home, point) < INCH) return chosen.clear();
    if (this.kind === "shoot") return why && `No shot: ${why}`;
    this.send(point);
    return why && `It only walks that way, since ${why}`;
  }

  send(point) {
    const { chosen } = this;
    const band = chosen.kind === "cart" ? [...this.deployment.band] : [];
    const [onBand] = band.sort((one, other) => distance(one, point) - distance(other, point));
    chosen.sendTo(onBand ?? (chosen.reach ? withinReach(chosen, point, chosen.number("facing")) : point));
  }

  turn(degrees) {
    const { chosen } = this;
    if (chosen.target) chosen.clear();
    const end = chosen.destination ?? chosen.home;
    chosen.set({ facing: snapped(end.facing + degrees) });
    if (distance(chosen.home, end) > 0) this.send(end); // a sharp turn shortens the move
  }

  press(button) {
    if (button?.type !== "button") return;
    const { select, turn, clear, suggest } = button.dataset;
    if (select) this.choose(this.named(select));
    if (turn) this.turn(Number(turn));
    if (clear !== undefined) this.chosen.clear();
    if (suggest === undefined) return this.changed();
    for (const unit of this.units) unit.clear();
    for (const order of this.suggested) this.named(order.unit).set(order);
    const shown = this.suggested.length ? "These are the computer's choices" : "The computer would hold them all";
    this.changed(`${shown}. Change any, or give the orders.`);
  }

  edit(input) {
    if (input.name.endsWith(".target")) this.chosen.aimAt(input.value);
    else if (this.kind === "move") this.chosen.set({ target: "" });
    this.changed();
  }

  key(event) {
    const [step, turn] = [ARROWS[event.key], TURNS[event.key.toLowerCase()]];
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || this.kind === "shoot";
    if (isTaken || !event.target.matches("button") || !(step || turn)) return;
    event.preventDefault();
    const from = (!this.chosen.target && this.chosen.destination) || this.chosen.home;
    const stride = this.chosen.kind === "cart" ? INCH : INCH / 2; // or it would snap back to its spot
    if (turn) this.turn(turn);
    else this.send({ x: from.x + step[0] * stride, y: from.y + step[1] * stride });
    this.changed();
  }

  // Orders that are known to be illegal are not sent. The unit at fault is chosen instead.
  holdBack(event) {
    if (event.submitter?.name === "by_computer") return;
    if (this.wasPlaying && this.kind !== "deploy" && !this.units.some((it) => it.hasOrder)) {
      event.preventDefault();
      const step = this.kind === "shoot" ? "shoot" : "move";
      return this.changed(`It is your turn to ${step}, and no unit has an order. Press again to hold them all.`);
    }
    if (!this.judge.faults.length) return;
    event.preventDefault();
    this.choose(this.atFault ?? this.chosen);
    this.changed();
    this.board.scrollIntoView({ block: "nearest" });
  }
}
