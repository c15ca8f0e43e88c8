// What a tap does for a player: it opens a card. With their own army chosen, a place is its goal.
// The site draws the cards, so they offer only what it will accept.

import { act, read, routeTo } from "./server.js";

export class Playing {
  #open = null; // the card's address, and what it is about
  #asked = 0;

  constructor(view) {
    Object.assign(this, { view, card: view.card, routes: view.dataset });
    this.card.body.addEventListener("click", (event) => this.#follow(event));
    this.card.body.addEventListener("submit", (event) => this.#send(event));
  }

  tap({ place, pieces, house }) {
    const marcher = this.card.body.querySelector("[data-may-march]") && this.#open.piece;
    if (house) return this.#show({ url: routeTo(this.routes.houseCard, house.slug), house });
    if (marcher && place && place.id !== marcher.place) return this.#showForce(marcher.id, place);
    if (pieces?.length === 1) return this.#showForce(pieces[0].id);
    if (place) return this.#showPlace(place);
    if (!marcher) this.close();
  }

  close() {
    this.#open = null;
    this.#asked++;
    this.card.close();
    this.view.choose({});
  }

  // The map has news, or shows another day.
  refresh() {
    if (this.#open && !this.card.isBeingFilledIn) return this.#show(this.#open, { takesFocus: false });
  }

  #showPlace(place) {
    return this.#show({ url: routeTo(this.routes.placeCard, place.id), place });
  }

  #showForce(id, place) {
    return this.#show({ url: routeTo(this.routes.forceCard, id), force: id, place, to: place?.id });
  }

  #show(open, { takesFocus = true } = {}) {
    const asked = ++this.#asked;
    return this.card.attempt(async () => {
      const html = await (await read(open.url, { ...this.view.query, to: open.to })).text();
      if (asked !== this.#asked) return;
      const piece = this.view.situation.pieces.find((it) => it.id === open.force);
      this.#open = { ...open, piece };
      this.card.show(document.createRange().createContextualFragment(html), { takesFocus });
      const way = this.card.body.querySelector("[data-way]")?.dataset.way.split(",").map(Number);
      const route = way ? this.view.realm.legs(way, piece?.kind === "fleet").flat() : piece?.ahead;
      this.view.choose({ ...this.#open, route });
      if (takesFocus) this.view.reveal(...(route?.length ? route : [open.place?.at ?? piece?.at]));
    });
  }

  #follow(event) {
    const { force, place } = event.target.closest("[data-force], [data-place]")?.dataset ?? {};
    if (!force && !place) return;
    event.preventDefault();
    if (force) this.#showForce(+force);
    else this.#showPlace(this.view.realm.places.get(+place) ?? { id: +place });
  }

  #send(event) {
    event.preventDefault();
    const form = event.target;
    const { force, piece } = this.#open;
    this.card.attempt(async () => {
      this.card.say((await act(form.getAttribute("action"), new FormData(form))).message);
      await this.view.load();
      // What marches out of a castle is a new force, which the castle's card lists.
      if (piece?.kind === "castle") this.close();
      else await this.#showForce(force);
    });
  }
}
