// The slider. Each stop is the end of a day, and the last is now.

const A_DAY_TAKES = 900;

export class Replay {
  // `onChange` gives a promise, so that playing waits for each day to be drawn.
  constructor(bar, onChange) {
    Object.assign(this, { bar, onChange, slider: bar.querySelector("input"), button: bar.querySelector("button") });
    this.slider.addEventListener("input", () => {
      this.#stop();
      this.#changed();
    });
    this.button.addEventListener("click", () => (this.run ? this.#stop() : this.#play()));
  }

  // Null for now.
  get day() {
    return this.slider.value === this.slider.max ? null : +this.slider.value;
  }

  extendTo(daysEnded) {
    const isNow = this.day === null;
    this.slider.max = Math.max(daysEnded + 1, this.slider.min);
    if (isNow) this.slider.value = this.slider.max;
    this.bar.hidden = this.slider.max === this.slider.min;
    this.#label();
  }

  #label() {
    const words = this.day ? `Day ${this.day}` : "Now";
    this.bar.querySelector("output").value = this.slider.ariaValueText = words;
  }

  #changed() {
    this.#label();
    return this.onChange();
  }

  async #play() {
    const run = (this.run = {});
    this.button.textContent = "Pause";
    if (!this.day) this.slider.value = this.slider.min;
    while (this.run === run && this.bar.isConnected) {
      await Promise.all([this.#changed(), new Promise((done) => setTimeout(done, A_DAY_TAKES))]);
      if (this.run !== run) return;
      if (this.day) this.slider.stepUp();
      else this.#stop();
    }
  }

  #stop() {
    this.run = null;
    this.button.textContent = "Replay";
  }
}
