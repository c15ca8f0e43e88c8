// <war-map>: templates/map/map.html has its parts, and this brings them to life.

import { Card } from "./card.js";
import { setUpFinding } from "./finding.js";
import { Ground } from "./ground.js";
import { Pieces } from "./pieces.js";
import { Playing } from "./playing.js";
import { Realm } from "./realm.js";
import { Replay } from "./replay.js";
import { read } from "./server.js";

const POLL = 10000;
const WIDE = 704; // from here, map.css puts the card at the side
const CLEAR = 30; // pixels between the card and what it tells of
const LEAST_SHOWN = 0.3; // of the realm's width, when the map opens on a few places

// North is up, and down the page is positive, as in a picture.
const CRS = L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) });

class WarMap extends HTMLElement {
  #tags = {};
  #loads = 0;
  #chosen = {};

  // A map that nobody scrolls to asks the site for nothing.
  connectedCallback() {
    this.watcher = new IntersectionObserver((changes) => {
      this.isInView = changes.at(-1).isIntersecting;
      if (this.isInView && !this.map) this.#start();
    });
    this.watcher.observe(this);
  }

  disconnectedCallback() {
    this.watcher.disconnect();
    this.resizer?.disconnect();
    clearTimeout(this.poller);
    this.map?.remove();
  }

  async #start() {
    const fillsTheScreen = this.classList.contains("whole");
    const canvas = this.querySelector(".map-canvas");
    if (fillsTheScreen) this.style.setProperty("--above", `${this.getBoundingClientRect().top + scrollY}px`);
    this.map = L.map(canvas, {
      crs: CRS,
      zoomSnap: 0,
      wheelPxPerZoomLevel: 40,
      attributionControl: false,
      zoomControl: false,
      scrollWheelZoom: fillsTheScreen, // or it would catch a reader who is scrolling past
      doubleClickZoom: !("editing" in this.dataset),
      maxBoundsViscosity: 0.8,
    }).setView([0, 0], 0);
    this.map.addControl(L.control.zoom({ position: "topright" }));
    canvas.addEventListener("focus", () => this.map.scrollWheelZoom.enable());

    this.card = new Card(this, () => this.hand.close());
    const isEditor = "editing" in this.dataset;
    const Hand = isEditor ? (await import("./editing.js")).Editing : Playing;
    this.hand = new Hand(this);
    this.ground = new Ground(this.map);
    this.pieces = new Pieces(this.map, {
      onTap: (it) => this.realm && this.hand.tap(it),
      onDrop: isEditor ? (place, at) => this.hand.drop(place, at) : null,
    });
    const [form, bar] = [".map-find", ".map-replay"].map((it) => this.querySelector(it));
    if (form) setUpFinding(form, () => this.realm, (it) => this.#goTo(it));
    this.replay = bar && new Replay(bar, () => this.card.attempt(() => this.load({ onlyTheDay: true })));
    this.resizer = new ResizeObserver(() => this.#resized());
    this.resizer.observe(canvas);

    await this.pieces.loadedFonts; // names are measured in them
    await this.card.attempt(() => this.load());
    // A topic's map is drawn again with its page, which may have a thousand readers.
    if (!this.classList.contains("small")) this.poller = setTimeout(() => this.#poll(), POLL);
  }

  async #poll() {
    const isLive = !this.query.day || !this.realm;
    // A poll that fails is tried again soon, and is no news to the reader.
    if (this.isInView && !document.hidden && isLive) await this.load().catch(() => {});
    if (this.isConnected) this.poller = setTimeout(() => this.#poll(), POLL);
  }

  get query() {
    return { day: this.replay ? this.replay.day : this.dataset.day, war: this.dataset.war };
  }

  // The browser asks with the ETag that it has, so a document with no news is not sent again.
  async load({ onlyTheDay = false } = {}) {
    const load = ++this.#loads;
    const situation = await this.#ifNew("situation", this.query);
    const geography = onlyTheDay && this.realm ? null : await this.#ifNew("geography");
    if (!this.isConnected) return;
    // An answer that a later one has overtaken is dropped, unless it is all that there is.
    const fresh = load === this.#loads || !this.situation ? situation : null;
    if (fresh) this.#takeSituation(fresh);
    if (geography) this.#takeRealm(geography);
    if (geography || fresh) this.draw();
    if (geography || fresh || onlyTheDay) this.hand.refresh();
    if (this.realm && this.ariaBusy) this.#open();
  }

  async #ifNew(name, query) {
    const response = await read(this.dataset[name], query);
    const tag = response.headers.get("ETag");
    return tag && tag === this.#tags[name] ? null : { tag, data: await response.json() };
  }

  #takeRealm({ tag, data }) {
    const before = this.realm;
    this.#tags.geography = tag;
    this.realm = new Realm(data);
    this.classList.toggle("pictured", !!data.picture);
    this.#resized();
    if (!before?.size.equals(this.realm.size)) this.#showAll();
    this.ground.drawRealm(this.realm);
  }

  #showAll() {
    const isBehindTheSearch = this.map.getSize().x < WIDE && this.querySelector(".map-find");
    const padding = { paddingTopLeft: [10, isBehindTheSearch ? 60 : 10], paddingBottomRight: [10, 10] };
    this.map.fitBounds(this.realm.bounds, { ...padding, animate: false });
  }

  #takeSituation({ tag, data }) {
    this.#tags.situation = tag;
    this.situation = data;
    this.replay?.extendTo(data.daysEnded);
  }

  #resized() {
    this.map.invalidateSize();
    if (!this.realm) return;
    const [view, { size }] = [this.map.getSize(), this.realm];
    const whole = Math.log2(Math.min(view.x / size.x, view.y / size.y));
    if (!Number.isFinite(whole)) return;
    this.map.options.minZoom = Math.min(whole - 0.5, this.realm.maxZoom);
    this.map.setMaxZoom(this.realm.maxZoom);
  }

  #open() {
    const asked = this.dataset.places || new URLSearchParams(location.search).get("place") || "";
    const places = asked.split(",").map((it) => this.realm.places.get(+it)).filter(Boolean);
    const armies = this.dataset.war ? this.situation.pieces.filter((it) => it.kind !== "castle" && it.at) : [];
    if (places.length) this.#fit([...places, ...armies].map((it) => it.at));
    if (places.length === 1 && !this.dataset.places) this.hand.tap({ place: places[0] });
    this.map.on("dragend", () => this.#keepInSight());
    this.ariaBusy = null;
  }

  #keepInSight() {
    if (!this.realm.bounds.intersects(this.map.getBounds().pad(-0.2))) this.map.panTo(this.realm.bounds.getCenter());
  }

  #fit(points, { besideTheCard = false } = {}) {
    const { size, places } = this.realm;
    const share = Math.min(LEAST_SHOWN, 3 / Math.sqrt(places.size));
    const view = this.map.getSize();
    const maxZoom = Math.log2(Math.min(view.x, view.y) / (share * Math.sqrt(size.x * size.y)));
    const [left, bottom] = !besideTheCard ? [0, 0] : view.x < WIDE ? [0, view.y * 0.45] : [350, 0];
    const padding = { paddingTopLeft: [left + 50, 90], paddingBottomRight: [50, bottom + 30] };
    this.map.fitBounds(points, { ...padding, maxZoom, animate: false });
  }

  #goTo({ place, house }) {
    const own = this.situation.pieces.filter((it) => it.house === house?.id);
    const points = (house ? own : [place]).map((it) => it.at).filter(Boolean);
    if (points.length) this.#fit(points, { besideTheCard: true });
    this.hand.tap({ place, house });
  }

  // Moves the map no more than it must for the points to be in view, and clear of the card.
  reveal(...points) {
    if (!points[0]) return;
    const [card, view] = [this.card.panel, this.map.getContainer()].map((it) => it.getBoundingClientRect());
    const onScreen = points.map((it) => this.map.latLngToContainerPoint(it).add([view.left, view.top]));
    const isOver = (box, by) => ({ x, y }) => x > box.left - by && x < box.right + by && y > box.top - by && y < box.bottom + by;
    if (onScreen.every(isOver(view, 0)) && !onScreen.some(isOver(card, CLEAR))) return;
    const [left, bottom] = card.width > view.width * 0.7 ? [0, view.bottom - card.top] : [card.right - view.left, 0];
    const padding = { paddingTopLeft: [left + CLEAR, 50 + CLEAR], paddingBottomRight: [CLEAR, bottom + CLEAR] };
    if (points.length > 1) this.map.fitBounds(points, { ...padding, maxZoom: this.map.getZoom() });
    else this.map.panInside(points[0], padding);
  }

  // Picks out a place, a piece, a House's lands, a route or a bare point.
  choose(chosen) {
    this.#chosen = chosen;
    this.pin?.remove();
    const icon = L.divIcon({ className: "map-pin", iconSize: [16, 16] });
    this.pin = chosen.pin && L.marker(chosen.pin, { icon, interactive: false, keyboard: false }).addTo(this.map);
    this.draw();
  }

  draw() {
    const { realm, situation } = this;
    // The two documents are read a moment apart, so one may name a House that the other lacks.
    const pieces = situation.pieces.filter((it) => realm.houses.has(it.house));
    for (const it of pieces) {
      const ahead = it.march ? realm.ahead(it.march, it.kind === "fleet") : [];
      it.ahead = ahead.length ? ahead : undefined;
      it.at = it.place ? realm.places.get(it.place)?.at : it.ahead?.[0];
    }
    const { place, piece, house, route } = this.#chosen;
    const keys = [place && `place ${place.id}`, piece && (piece.kind === "castle" ? `place ${piece.place}` : `force ${piece.id}`)];
    this.ground.drawHoldings(pieces, house?.id);
    this.ground.drawMarches(pieces);
    this.ground.drawRoute(route ?? []);
    this.pieces.draw(realm, { pieces, fights: situation.fights }, new Set(keys));
  }
}

customElements.define("war-map", WarMap);
