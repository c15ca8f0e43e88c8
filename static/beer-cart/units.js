// A unit that can take an order. Its order lives in the form's own inputs, and nowhere else.

import { INCH, bearing, distance, snapped } from "./geometry.js";

export const pieceNamed = (id) => document.getElementById(`piece-${id}`);

export const idOf = (piece) => piece.id.replace("piece-", "");

export function placeOf(piece) {
  const { x, y, facing } = piece.dataset;
  return { x: Number(x), y: Number(y), facing: Number(facing) };
}

export class Unit {
  constructor(form, options) {
    this.id = options.unit;
    this.targets = options.targets;
    this.barred = options.barred; // why each enemy is no target, or ""
    this.outline = options.outline; // of its charge or its shot
    this.reach = options.reach && options.reach * INCH;
    this.fields = form.querySelector(`fieldset[data-unit="${this.id}"]`);
    this.chip = form.querySelector(`[data-select="${this.id}"]`);
    this.kind = this.fields.dataset.kind;
    this.isRegiment = ["warriors", "crossbows", "slayers"].includes(this.kind);
    this.piece = pieceNamed(this.id);
    this.home = placeOf(this.piece);
  }

  input(key) {
    return this.fields.querySelector(`[name$=".${key}"]`);
  }

  number(key) {
    const value = parseFloat(this.input(key)?.value.replace(",", "."));
    return Number.isFinite(value) ? value : null;
  }

  set(values) {
    for (const [key, value] of Object.entries(values)) {
      if (this.input(key)) this.input(key).value = value;
    }
  }

  get target() {
    return this.targets.find((it) => it.id === this.input("target")?.value);
  }

  get hasOrder() {
    return Boolean(this.target || this.destination);
  }

  get range() {
    return this.number("range") ?? this.target?.range;
  }

  get chance() {
    const { range, chance, chance_by_range: byRange } = this.target;
    return range === null ? chance : (byRange[this.range] ?? 0);
  }

  // Where its order puts it, or null if it stays.
  get destination() {
    if (this.target?.lines_up_at) {
      const { x, y, facing } = this.target.lines_up_at;
      return { x: x * INCH, y: y * INCH, facing };
    }
    const [x, y, facing] = ["x", "y", "facing"].map((key) => this.number(key));
    if (x === null && y === null && facing === null) return null;
    const end = { x: x === null ? this.home.x : x * INCH, y: y === null ? this.home.y : y * INCH };
    const walks = this.reach && distance(this.home, end) > 0;
    return { ...end, facing: facing ?? (walks ? snapped(bearing(this.home, end)) : this.home.facing) };
  }

  sendTo({ x, y }) {
    this.set({ x: (x / INCH).toFixed(2), y: (y / INCH).toFixed(2), target: "" });
  }

  aimAt(id) {
    this.clear();
    this.set({ target: id });
  }

  clear() {
    this.set({ x: "", y: "", facing: "", target: "", range: "" });
  }
}
