// Where a tap landed, and the zoom that makes small things easier to hit.

import { TABLE, distance } from "./geometry.js";
import { placeOf } from "./units.js";

const ZOOM = 2;
const FINGER = 14; // pixels around a piece that still count as touching it

export function pointAt(board, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
}

// On a phone a thane is a few pixels wide, so a near miss counts.
export function pieceAt(board, event, pieces) {
  const touched = event.target.closest(".piece");
  if (touched?.id) return pieces.includes(touched) ? touched : undefined;
  const point = pointAt(board, event);
  const slack = event.pointerType === "touch" ? FINGER / board.getScreenCTM().a : 0;
  const away = (it) => distance(placeOf(it), point);
  return pieces.filter((it) => away(it) < slack).sort((one, other) => away(one) - away(other))[0];
}

export class Zoom {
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
    this.button.textContent = isIn ? "Zoom out" : "Zoom in";
  }
}
