// Orders that are placed but not yet given, kept on this device until their step has passed.

export class Draft {
  constructor(game, form) {
    this.key = `beer-cart/${game.dataset.name}`;
    this.form = form;
    this.fields = [...(form?.querySelectorAll(":is(input, select)[name^='orders.']") ?? [])];
    this.step = form?.elements.step.value;
    const kept = JSON.parse(localStorage.getItem(this.key));
    this.kept = kept?.step === this.step ? kept : null;
    // Looking back at an earlier phase shows no form, and must not lose the orders.
    if (!this.kept && !game.querySelector("[aria-label=Phases]")) localStorage.removeItem(this.key);
  }

  restore() {
    for (const field of this.kept ? this.fields : []) {
      const value = this.kept.values[field.name];
      if (field.type === "radio") field.checked = field.value === value;
      else field.value = value ?? "";
    }
  }

  save(chosen) {
    const filled = this.fields.filter((it) => it.type !== "radio" || it.checked);
    const values = Object.fromEntries(filled.map((it) => [it.name, it.value]));
    localStorage.setItem(this.key, JSON.stringify({ step: this.step, values, chosen }));
  }
}
