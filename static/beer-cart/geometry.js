// The board's measures, for previews only: the server judges every order.
// Lengths are hundredths of an inch, and a facing is degrees clockwise from straight up.

export const INCH = 100;
export const TABLE = { width: 4800, height: 3600 };
const FREE_TURN = 45;

export const snapped = (degrees) => (((Math.round(degrees / 15) * 15) % 360) + 360) % 360;
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
export const bearing = (from, to) => (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;

export function ahead(from, degrees, length) {
  const radians = (degrees * Math.PI) / 180;
  return { x: from.x + length * Math.sin(radians), y: from.y - length * Math.cos(radians) };
}

export function isSharpTurn(from, to) {
  const turn = Math.abs(from - to) % 360;
  return Math.min(turn, 360 - turn) > FREE_TURN;
}

// The nearest point to `wanted` that the unit can walk to.
export function withinReach(unit, wanted, facing = null) {
  const way = bearing(unit.home, wanted);
  const isSharp = [snapped(way), facing ?? snapped(way)].some((it) => isSharpTurn(unit.home.facing, it));
  const reach = unit.isRegiment && isSharp ? unit.reach / 2 : unit.reach;
  return ahead(unit.home, way, Math.min(distance(unit.home, wanted), reach));
}

// Where its centre can go, as an SVG path.
export function reachOutline({ home, reach, isRegiment }) {
  const point = (turn, length) => Object.values(ahead(home, home.facing + turn, length)).join(" ");
  const behind = isRegiment ? reach / 2 : reach;
  return (
    `M${point(-FREE_TURN, reach)}A${reach} ${reach} 0 0 1 ${point(FREE_TURN, reach)}` +
    `L${point(FREE_TURN, behind)}A${behind} ${behind} 0 1 1 ${point(-FREE_TURN, behind)}z`
  );
}
