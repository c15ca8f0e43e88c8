// What a reader has opened, closed or typed outlasts a live update. A success message does not.
{
  const edited = new Set();
  const toggled = new Set(); // the folds that the reader has pressed, by name
  let before = null;

  const all = (selector) => [...document.querySelectorAll(selector)];
  const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
  const foldName = (it) => it.id || [it.closest("[id]")?.id, it.firstElementChild.textContent].join();

  function fieldName(field) {
    const { form, id, name, value } = field;
    return id || [form?.getAttribute("action"), form?.elements.side?.value, name, isTicked(field) && value].join();
  }

  function refill(field, hadFocus) {
    const twin = all("input, select, textarea").find((it) => fieldName(it) === fieldName(field));
    edited.delete(field);
    if (!twin) return rescue(field);
    edited.add(twin);
    if (isTicked(field)) twin.checked = field.checked;
    else twin.value = field.value;
    if (hadFocus) twin.focus({ preventScroll: true });
    if (typeof field.selectionStart === "number") twin.setSelectionRange(field.selectionStart, field.selectionEnd);
  }

  // Its form is gone, as the parley's is when the battle ends. The words stay, to be copied.
  function rescue(field) {
    if (field.type !== "textarea" || !field.value.trim()) return;
    const note = Object.assign(document.createElement("label"), { className: "note unsent" });
    const copy = Object.assign(document.createElement("textarea"), { value: field.value, rows: 3 });
    note.append("This can no longer be posted here. What you had typed:", copy);
    document.getElementById("topic").before(note);
    if (field === before.focused) copy.focus();
  }

  document.addEventListener("input", ({ target }) => target.closest("#topic") && edited.add(target));
  document.addEventListener("click", ({ target }) => {
    const summary = target.closest("summary");
    if (summary) toggled.add(foldName(summary.parentElement));
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { shouldSwap, requestConfig } = event.detail;
    if (!shouldSwap) return;
    const isPoll = requestConfig.elt.matches("[hx-trigger^=every]");
    // A list that has dropped down cannot be opened again, so the news waits for the next poll.
    if (isPoll && CSS.supports("selector(:open)") && document.querySelector("select:open")) {
      return event.preventDefault();
    }
    if (isPoll) for (const message of all("main > .note.success")) message.remove();
    before = { folds: new Map(all("details").map((it) => [foldName(it), it.open])), focused: document.activeElement };
  });

  // In the capture phase, so that live.js finds things open when it gives the focus back.
  document.addEventListener(
    "htmx:afterSwap",
    () => {
      if (!before) return;
      for (const fold of all("details")) {
        const wasOpen = before.folds.get(foldName(fold));
        if (wasOpen || (wasOpen === false && toggled.has(foldName(fold)))) fold.open = wasOpen;
      }
      for (const field of [...edited]) if (!field.isConnected) refill(field, field === before.focused);
      before = null;
    },
    true,
  );
}
