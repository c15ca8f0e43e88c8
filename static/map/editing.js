// What a click does in staff's editor. Each change is saved at once, and can be undone.

import { Refused, act, routeTo } from "./server.js";

const HINTS = {
  move: "Drag a place to move it, or click it for its roads.",
  add: "Click where the new place lies.",
  put: "Click where it lies.",
  road: "Click two places to join them by road.",
  lane: "Click two places to join them by sea.",
};

const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
const isBetween = (road, a, b) => [road.start.id, road.end.id].every((it) => it === a.id || it === b.id);

export class Editing {
  #undoes = [];
  #work = Promise.resolve();
  #hasBegun = false;
  #first = null; // of two places to join

  constructor(view) {
    Object.assign(this, { view, card: view.card, routes: view.dataset, tools: view.querySelector(".map-tools") });
    this.tools.addEventListener("change", () => this.close());
    this.#part("undo").addEventListener("click", () => this.#undo());
    this.#part("keep").addEventListener("click", () => this.#keepTheLayout());
    document.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.target.matches("[type=text]")) return;
      event.preventDefault();
      this.#undo();
    });
  }

  #part(name) {
    return this.tools.querySelector(`[data-${name}]`);
  }

  get #tool() {
    return this.tools.querySelector("[name=tool]:checked").value;
  }

  // Quick clicks are taken in order, each on the map that the last one left.
  #inTurn(work) {
    this.#work = this.#work.then(() => this.card.attempt(work));
  }

  tap({ place, house, at }) {
    this.#inTurn(() => {
      if (house) return this.view.choose({ house });
      const isOff = at && !this.view.realm.bounds.contains(at);
      if (isOff && ["put", "add"].includes(this.#tool)) throw new Refused("That is off the edge of the map.");
      if (at && this.#tool === "put") return this.#move({ [this.#part("next").value]: at });
      if (at && this.#tool === "add") return this.#offerToAdd(at);
      if (!place?.at) return this.close();
      return ["road", "lane"].includes(this.#tool) ? this.#join(place) : this.#showPlace(place.id);
    });
  }

  drop(place, at) {
    this.#inTurn(() => this.#move({ [place.id]: at }).finally(() => this.view.draw()));
  }

  close() {
    this.#first = null;
    this.card.close();
    this.view.choose({});
    this.refresh();
  }

  refresh() {
    const { unplaced, picture } = this.view.realm;
    const [next, waiting] = [this.#part("next"), Object.entries(unplaced)];
    const wasAt = Math.max(next.selectedIndex, 0);
    next.replaceChildren(...waiting.map(([id, name]) => new Option(name, id)));
    next.selectedIndex = Math.min(wasAt, waiting.length - 1);
    // On a picture, what has no spot is nowhere to be seen, so that is the first job.
    if (!this.#hasBegun && picture && waiting.length) this.tools.querySelector("[value=put]").checked = true;
    this.#hasBegun = true;
    if (!waiting.length && this.#tool === "put") this.tools.querySelector("[value=move]").checked = true;
    this.#part("putting").hidden = !waiting.length;
    this.#part("count").textContent = waiting.length;
    next.hidden = this.#tool !== "put";
    this.#part("keep").hidden = !waiting.length || !!picture;
    this.#part("undo").disabled = !this.#undoes.length;
    this.#part("hint").textContent = this.#first ? `From ${this.#first.name}: click the other end.` : HINTS[this.#tool];
    this.view.dataset.tool = this.#tool;
  }

  async #save(url, fields, undo) {
    const answer = await act(url, fields);
    this.#undoes.push(() => undo(answer));
    this.card.say(answer.message);
    await this.view.load();
    this.refresh();
    return answer;
  }

  #undo() {
    this.#inTurn(async () => {
      const undo = this.#undoes.pop();
      if (!undo) return;
      try {
        await undo();
        this.card.say("Undone.");
      } finally {
        await this.view.load();
        this.close();
      }
    });
  }

  #move(points) {
    const { realm } = this.view;
    const spots = (pointOf) => ({
      spots: JSON.stringify(Object.fromEntries(Object.keys(points).map((id) => [id, pointOf(id) ? realm.spotOf(pointOf(id)) : null]))),
    });
    const before = spots((id) => realm.places.get(+id)?.isPlaced && realm.places.get(+id).at);
    return this.#save(this.routes.move, spots((id) => points[id]), () => act(this.routes.move, before));
  }

  #keepTheLayout() {
    this.#inTurn(() => {
      const loose = [...this.view.realm.places.values()].filter((it) => !it.isPlaced);
      return this.#move(Object.fromEntries(loose.map((it) => [it.id, it.at])));
    });
  }

  #offerToAdd(at) {
    // A second click moves the pin, and keeps what has been typed.
    const form = this.card.body.querySelector("form.adding") ?? copyOf("add-place").firstElementChild;
    const { realm } = this.view;
    const far = (it) => Math.hypot(it.at.lat - at.lat, it.at.lng - at.lng);
    const [nearest] = [...realm.places.values()].sort((a, b) => far(a) - far(b));
    form.elements.region.value ||= realm.regions[nearest?.region] ?? Object.values(realm.regions)[0] ?? "";
    form.elements.name.dataset.first = "";
    form.onsubmit = (event) => {
      event.preventDefault();
      const [across, down] = realm.spotOf(at);
      const fields = { ...Object.fromEntries(new FormData(form)), across, down };
      // A castle is in the journal for good, so it can only be taken off the map.
      const undo = ({ id }) =>
        fields.house ? act(this.routes.move, { spots: `{"${id}": null}` }) : act(routeTo(this.routes.removePlace, id));
      this.#inTurn(() => form.isConnected && this.#save(this.routes.addPlace, fields, undo).then(() => this.close()));
    };
    this.card.show(form);
    this.view.choose({ pin: at });
    this.view.reveal(at);
  }

  async #join(place) {
    const first = this.#first;
    this.close();
    if (!first) {
      this.#first = place;
      this.view.choose({ place });
      return this.refresh();
    }
    if (first.id === place.id) return;
    const road = { start: first, end: place, bySea: this.#tool === "lane" };
    if (!this.#current(road)) {
      await this.#save(...this.#joining(road), () => act(routeTo(this.routes.removeRoad, this.#current(road)?.id ?? 0)));
    }
    this.#showRoads(this.#current(road).bySea ? "The sea lane" : "The road", [this.#current(road)], first);
  }

  // Looked up by its ends, since undoing a removal gives it a new id.
  #current({ start, end, bySea }) {
    return this.view.realm.roads.find((it) => it.bySea === bySea && isBetween(it, start, end));
  }

  #joining({ start, end, bySea, days = "", line }) {
    const bends = line && { bends: JSON.stringify(line.slice(1, -1).map((it) => this.view.realm.spotOf(it))) };
    return [routeTo(this.routes.join, start.id), { to: end.id, by_sea: bySea, days, ...bends }];
  }

  #showPlace(id) {
    const place = this.view.realm.places.get(id);
    const links = copyOf("place-links");
    for (const it of links.querySelectorAll("a")) it.href = routeTo(it.getAttribute("href"), id);
    links.querySelector("button").hidden = !place.isPlaced;
    links.querySelector("button").onclick = () => this.#inTurn(() => this.#move({ [id]: null }).then(() => this.close()));
    this.#showRoads(place.name, place.ways, place, links);
  }

  #showRoads(heading, roads, from, ...more) {
    const content = copyOf("roads");
    content.querySelector("h2").textContent = heading;
    content.append(...roads.map((it) => this.#roadForm(it, from)), ...more);
    this.card.show(content);
    this.view.choose(more.length ? { place: from } : { route: roads[0].line });
  }

  #roadForm(shown, from) {
    const form = copyOf("road").firstElementChild;
    const other = shown.start.id === from.id ? shown.end : shown.start;
    form.querySelector("span").textContent = `Days ${shown.bySea ? "by sea " : ""}from ${from.name} to ${other.name}`;
    form.elements.days.value = shown.days;
    const change = (request, then) =>
      this.#inTurn(async () => {
        const road = this.#current(shown);
        if (!road) return form.remove();
        await this.#save(...request(road), () => act(...this.#joining(road)));
        then();
      });
    form.onsubmit = (event) => {
      event.preventDefault();
      const days = form.elements.days.value;
      change((it) => this.#joining({ ...it, days, line: null }), () => (form.elements.days.value = this.#current(shown).days));
    };
    form.querySelector("[data-remove]").onclick = () =>
      change((it) => [routeTo(this.routes.removeRoad, it.id), {}], () => {
        form.remove();
        this.view.choose({ place: from });
      });
    return form;
  }
}
