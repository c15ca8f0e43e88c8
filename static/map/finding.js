// Finding a place or a House by any part of its name.

const MOST = 8;

const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase().trim();

export function setUpFinding(form, realmOf, onFound) {
  const [input, list] = [form.querySelector("input"), form.querySelector("ul")];

  function matches() {
    const [sought, realm] = [plain(input.value), realmOf()];
    if (!sought || !realm) return [];
    const unplaced = Object.entries(realm.unplaced).filter(([id]) => !realm.places.has(+id));
    const every = [
      ...[...realm.places.values()].map((place) => ({ name: place.name, hint: realm.regions[place.region], place })),
      ...unplaced.map(([id, name]) => ({ name, hint: "Not on the map", place: { id: +id, name } })),
      ...[...realm.houses.values()].map((house) => ({ name: house.name, hint: "House", house })),
    ];
    return every
      .map((it) => ({ ...it, from: plain(it.name).indexOf(sought) }))
      .filter((it) => it.from >= 0)
      .sort((a, b) => a.from - b.from || a.name.length - b.name.length)
      .slice(0, MOST);
  }

  function choose(found) {
    input.value = "";
    list.replaceChildren();
    input.focus();
    onFound(found);
  }

  function row(found) {
    const button = Object.assign(document.createElement("button"), { type: "button", onclick: () => choose(found) });
    button.append(found.name, " ", Object.assign(document.createElement("span"), { className: "hint", textContent: found.hint }));
    return button;
  }

  input.addEventListener("input", () => {
    const rows = matches().map(row);
    if (!rows.length && input.value.trim()) rows.push("No place or House has that name.");
    list.replaceChildren(...rows.map((it) => {
      const item = document.createElement("li");
      item.append(it);
      return item;
    }));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("button")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.replaceChildren();
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
}
