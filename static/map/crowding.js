// Which boxes on the screen are taken, so that nothing is drawn over anything else.

const CELL = 64;

export const boxAt = ({ x, y }, width, height) => ({ x: x - width / 2, y: y - height / 2, width, height });
export const grown = ({ x, y, width, height }, by) => ({ x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by });
export const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
export const isInside = (a, b) => a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;

export class Crowd {
  #cells = new Map();

  *#keys({ x, y, width, height }) {
    for (let across = Math.floor(x / CELL); across * CELL < x + width; across++) {
      for (let down = Math.floor(y / CELL); down * CELL < y + height; down++) yield across * 65536 + down;
    }
  }

  add(box) {
    for (const key of this.#keys(box)) {
      if (!this.#cells.has(key)) this.#cells.set(key, []);
      this.#cells.get(key).push(box);
    }
  }

  isFree(box) {
    for (const key of this.#keys(box)) {
      if (this.#cells.get(key)?.some((it) => overlap(it, box))) return false;
    }
    return true;
  }
}

// The boxes of that size which touch `round`, in the order of `sides`: -1, 0 or 1 across and down.
export function boxesBeside(round, width, height, sides) {
  const [x, y] = [round.x + round.width / 2, round.y + round.height / 2];
  const [across, down] = [(round.width + width) / 2 + 0.5, (round.height + height) / 2 + 0.5];
  return sides.map(([east, south]) => boxAt({ x: x + east * across, y: y + south * down }, width, height));
}
