// The things that stand on the map. Each mark has a key, a size, what tapping it means, and a way
// to make its element, which is called only if it comes into view.

const PLACE = 24;
const NAME_HEIGHT = 16;
const AIR = 6; // at the ends of a name, in all
const MEN = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "trunc" }); // as on the cards
const RANKS = { army: [2000, 10000], fleet: [20, 100] }; // the least size of a middling one, and of a large one

const pen = document.createElement("canvas").getContext("2d");
const widths = new Map();

function widthOf(text, font) {
  const key = `${font}|${text}`;
  if (!widths.has(key)) {
    pen.font = font;
    widths.set(key, Math.ceil(pen.measureText(text).width));
  }
  return widths.get(key);
}

export function fontsOf(host) {
  const [serif, sans] = ["--serif", "--sans"].map((it) => getComputedStyle(host).getPropertyValue(it));
  return {
    castle: `700 13px ${serif}`,
    town: `400 13px ${serif}`,
    sea: `italic 400 13px ${serif}`,
    region: `700 11px ${serif}`,
    sizes: [12, 13, 15].map((it) => `700 ${it}px ${sans}`),
  };
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const glyph = (name) => document.getElementById(`glyph-${name}`).content.firstElementChild.cloneNode(true);

function shieldOf(house) {
  const holder = document.createElement("template");
  holder.innerHTML = house.shield; // the site's own markup, with no member's text in it
  return holder.content;
}

function button(className, label, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", ariaLabel: label });
}

function lettered(className, text, font) {
  const span = element("span", className, text);
  span.style.font = font;
  span.dataset.text = text;
  span.ariaHidden = "true";
  return span;
}

const kindOf = (place) => (place.isCastle ? "castle" : place.terrain === "sea" ? "sea" : "town");

// A battle or a siege takes the place of the castle or the town.
export function placeMark(place, holder, isOwn, fight) {
  const kind = !fight ? kindOf(place) : fight.isSiege ? "siege" : "battle";
  const told = [place.name, holder && `held by ${holder.name}`, fight && `${kind} ${fight.isOver ? "over" : "under way"}`];
  const label = told.filter(Boolean).join(", ");
  const className = ["site", kind, fight && "fight", fight?.isOver && "over", isOwn && "own"].filter(Boolean).join(" ");
  const size = fight ? PLACE + 4 : PLACE;
  return {
    key: `place ${place.id}`,
    look: [label, className, holder?.shield].join(),
    width: size,
    height: size,
    isOwn,
    means: { place },
    make: () => button(className, label, glyph(kind), ...(holder ? [shieldOf(holder)] : [])),
  };
}

export function nameMark(place, fonts) {
  const kind = kindOf(place);
  return {
    key: `name ${place.id}`,
    look: [place.name, kind].join(),
    width: widthOf(place.name, fonts[kind]) + AIR,
    height: NAME_HEIGHT,
    means: { place },
    make: () => lettered(`name ${kind}`, place.name, fonts[kind]),
  };
}

export function regionMark(id, name, fonts) {
  const spaced = [...name.toUpperCase()].join("\u2009");
  return {
    key: `region ${id}`,
    look: name,
    width: widthOf(spaced, fonts.region) + AIR,
    height: NAME_HEIGHT,
    make: () => lettered("name region", spaced, fonts.region),
  };
}

// One token for a House's armies at a place, or its fleets, or for one that is on its way.
export function forceMark(pieces, house, place, fonts) {
  const [{ kind, id }] = pieces;
  const size = pieces.reduce((sum, it) => sum + it.size, 0);
  const rank = RANKS[kind].filter((it) => size >= it).length;
  const [text, font, height] = [size ? MEN.format(size).toLowerCase() : "", fonts.sizes[rank], 24 + 3 * rank];
  const what = kind === "fleet" ? `${size.toLocaleString("en")} ships` : `${size.toLocaleString("en")} men`;
  const several = pieces.length > 1 ? ` in ${pieces.length} ${kind === "fleet" ? "fleets" : "armies"}` : "";
  const label = `${house.name}, ${what}${several}, ${place ? `at ${place.name}` : "on the way"}${text && `: ${text}`}`;
  const isOwn = pieces.some((it) => it.isOwn);
  const className = `token ${kind}${isOwn ? " own" : ""}${place ? "" : " moving"}${several && " several"}`;
  const token = (width, ...more) => ({
    key: `force ${id}`,
    look: [label, className, house.shield, width].join(),
    width,
    height,
    isOwn,
    means: { place, pieces },
    make: () => button(className, label, shieldOf(house), ...more.map((it) => it())),
  });
  const ship = kind === "fleet" ? [() => glyph("ship")] : [];
  const width = widthOf(text, font) + (1 + ship.length) * (height - 8) + 10;
  // Where there is no room for its figure, its shield alone still tells its size.
  return { ...token(Math.max(width, height), ...ship, () => lettered("size", text, font)), small: token(height) };
}
