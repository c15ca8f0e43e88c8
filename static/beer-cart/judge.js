// Asks the server what is wrong with the orders so far, so that the rules are written only once.

const SETTLE = 120; // milliseconds, so that a held key makes one request

export class Judge {
  constructor(form, faults, onVerdict) {
    Object.assign(this, { form, onVerdict, verdict: { of: this.query(form), faults } });
  }

  query(form = this.form) {
    const sent = [...new FormData(form)].filter(([name, value]) => value && /^(step|orders\.)/.test(name));
    return new URLSearchParams(sent).toString();
  }

  // None are known of orders that have changed since.
  get faults() {
    return this.verdict.of === this.query() ? this.verdict.faults : [];
  }

  ask() {
    clearTimeout(this.timer);
    const isDue = this.verdict.of !== this.query();
    this.form.setAttribute("aria-busy", isDue);
    if (isDue) this.timer = setTimeout(() => this.hear(), SETTLE);
  }

  async hear() {
    const of = this.query();
    // With no connection there is no verdict, and the orders are judged when they are given.
    const answer = await fetch(`${this.form.dataset.judge}?${of}`).then((it) => it.json()).catch(() => null);
    if (of !== this.query()) return;
    if (answer) this.verdict = { of, faults: answer.faults };
    this.form.setAttribute("aria-busy", false);
    this.onVerdict();
  }
}
