// Keeps a live page usable by keyboard and screen reader, while polls and moves redraw it.
{
  const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
  const herald = document.getElementById("herald");
  const news = () => document.getElementById("news")?.textContent.replace(/\s+/g, " ").trim() ?? "";

  // A form's address is part of the name, or focus could pass to another offer's Accept.
  const nameOf = (it) =>
    it.id || [it.tagName, it.getAttribute("href"), it.form?.getAttribute("action"), it.name, it.textContent].join();
  const named = (name) => [...document.querySelectorAll(CONTROLS)].filter((it) => nameOf(it) === name);

  // The heading above the next move, and not its button: a second Enter must not make a move.
  function land(options) {
    document.getElementById("next")?.focus(options);
  }

  let held = null;
  let told = news();

  document.addEventListener("htmx:beforeSwap", () => {
    const element = document.activeElement;
    const name = element.matches(CONTROLS) && nameOf(element);
    held = name && { element, name, index: named(name).indexOf(element) };
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (held && document.activeElement === document.body) {
      const twin = held.element.isConnected ? held.element : named(held.name)[held.index];
      twin?.focus({ preventScroll: true });
      if (document.activeElement !== twin) land({ preventScroll: true });
    }
    held = null;
    if (news() !== told) herald.textContent = told = news();
  });

  // A move loads the page again, which would send the keyboard back to the top.
  document.addEventListener("submit", ({ target: form }) => {
    if (form.closest("#now")) sessionStorage.moved = form.querySelector(":focus-visible") ? "keys" : "pointer";
  });
  const { moved } = sessionStorage;
  sessionStorage.removeItem("moved");
  if (moved && !document.querySelector("[role=alert]")) land({ preventScroll: moved === "pointer" });
}
