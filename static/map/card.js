// The card that opens over the map, and the line that says what has just happened.

import { Refused } from "./server.js";

const SAID_FOR = 6000;

export class Card {
  constructor(host, onClose) {
    this.panel = host.querySelector(".map-card");
    this.body = this.panel.querySelector(".body");
    this.status = host.querySelector(".map-status");
    this.panel.querySelector(".close").addEventListener("click", onClose);
    host.addEventListener("keydown", ({ key }) => key === "Escape" && onClose());
  }

  // With `takesFocus`, the keyboard goes to the card, and goes back as it closes.
  show(content, { takesFocus = true } = {}) {
    const hadFocus = this.panel.contains(document.activeElement);
    if (!hadFocus && takesFocus) this.opener = document.activeElement;
    this.body.replaceChildren(content);
    this.panel.hidden = false;
    document.dispatchEvent(new Event("warroom:drawn"));
    if (takesFocus || hadFocus) (this.body.querySelector("[data-first]") ?? this.panel).focus({ preventScroll: true });
  }

  close() {
    if (this.panel.contains(document.activeElement)) this.opener?.focus({ preventScroll: true });
    this.panel.hidden = true;
    this.body.replaceChildren();
  }

  get isBeingFilledIn() {
    return this.body.querySelector("input:not([type=hidden]), select") !== null;
  }

  say(message, { isFault = false } = {}) {
    clearTimeout(this.timer);
    this.status.textContent = message;
    this.status.classList.toggle("fault", isFault);
    this.timer = setTimeout(() => (this.status.textContent = ""), SAID_FOR * (1 + isFault));
  }

  // Runs `work`, and says why if the site refuses.
  async attempt(work) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.say(error.message, { isFault: true });
    }
  }
}
