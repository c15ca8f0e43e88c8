// Plays the story out on the board, an event at a time. Any order or tap ends it.

const GLIDE = 600; // milliseconds
const timeToRead = (text) => 1200 + 30 * text.length;
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const placed = ({ dataset: { x, y, facing } }) => ({ transform: `translate(${x}px, ${y}px) rotate(${facing}deg)` });

export class Playback {
  constructor(game, board, player) {
    Object.assign(this, { board, player, at: null });
    this.beats = [...player.querySelectorAll("template.beat")];
    this.lines = [...game.querySelectorAll("#story .phase li")];
    this.key = `beer-cart/seen/${game.dataset.name}`;
    this.before = Number(player.dataset.eventsBefore); // not a number when looking back
    player.hidden = false;
    player.addEventListener("click", (event) => this.press(event.target.closest("button")?.dataset ?? {}));
    this.draw();
  }

  get isOn() {
    return this.at !== null;
  }

  // From the first event that this tab has not shown.
  begin() {
    const seen = Math.max(0, Number(sessionStorage[this.key] ?? 0) - this.before) || 0;
    if (seen < this.beats.length) this.go(seen, true);
  }

  end() {
    this.go(this.beats.length);
  }

  press({ step, toggle, skip }) {
    if (skip !== undefined) this.end();
    else if (toggle !== undefined) this.go(this.at ?? 0, !this.isRunning);
    else if (step) this.go(Math.max(0, (this.at ?? this.beats.length) + Number(step)));
  }

  go(at, isRunning = false) {
    clearTimeout(this.timer);
    const isOver = at >= this.beats.length;
    const hasMovedOn = at !== this.at;
    Object.assign(this, { at: isOver ? null : at, isRunning: isRunning && !isOver });
    const seen = this.before + Math.min(at + 1, this.beats.length);
    if (seen > Number(sessionStorage[this.key] ?? 0)) sessionStorage[this.key] = seen;
    this.draw(hasMovedOn);
    if (!this.isRunning) return;
    const wait = timeToRead(this.part("#caption").innerText);
    this.timer = setTimeout(() => this.player.isConnected && this.go(at + 1, true), wait);
  }

  part(selector) {
    return this.player.querySelector(selector);
  }

  draw(hasMovedOn) {
    const { at, isOn } = this;
    this.board.classList.toggle("playing", isOn);
    this.part("[data-toggle]").textContent = this.isRunning ? "Pause" : isOn ? "Play" : "Replay";
    for (const it of ["[data-skip]", "[data-step='1']"]) this.part(it).disabled = !isOn;
    if (isOn && !hasMovedOn) return;
    this.board.querySelector("#played").replaceChildren(...(isOn ? this.figures() : []));
    const rest = this.part("#at-rest");
    const phase = isOn && this.lines[at].closest(".phase").querySelector("h3").textContent.trim();
    this.part("#beat-title").textContent = phase || rest.dataset.title;
    this.part("#caption").replaceChildren(...(isOn ? this.words() : [rest.content.cloneNode(true)]));
  }

  words() {
    const line = this.lines[this.at].cloneNode(true);
    line.querySelector(".meaning")?.remove();
    const { meaning } = this.beats[this.at].dataset;
    const explained = Object.assign(document.createElement("div"), { className: "hint", textContent: meaning });
    return [...line.childNodes, explained];
  }

  figures() {
    const drawn = new Map();
    const figuresIn = (template) => template.content.querySelectorAll("[data-figure]");
    for (const template of [this.part("#opening"), ...this.beats.slice(0, this.at)]) {
      for (const it of figuresIn(template)) drawn.set(it.dataset.figure, document.importNode(it, true));
    }
    const beat = this.beats[this.at];
    for (const it of figuresIn(beat)) {
      const figure = document.importNode(it, true);
      const [from, to] = [drawn.get(it.dataset.figure), figure].map((one) => one.querySelector(".piece"));
      if (from && to && !isCalm()) to.animate([placed(from), placed(to)], { duration: GLIDE, easing: "ease-in-out" });
      drawn.set(it.dataset.figure, figure);
    }
    return [...drawn.values(), document.importNode(beat.content.querySelector(".notes"), true)];
  }
}
