// Shows how far an import has come while the browser waits for the form's answer.

{
  const ASK_EVERY = 400; // ms, so a small sheet is done before anything shows
  const box = document.querySelector("[data-import-progress]");
  const [label, bar] = box.children;
  let timer;

  async function ask() {
    const step = await fetch(box.dataset.importProgress).then((it) => it.json(), () => ({}));
    const words = `${step.label ?? "Working"}…`;
    if (label.textContent !== words) label.textContent = words;
    if (step.total) Object.assign(bar, { max: step.total, value: step.done });
    else bar.removeAttribute("value");
    if (box.hidden) {
      box.hidden = false;
      box.scrollIntoView({ block: "nearest" });
    }
    askSoon();
  }

  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(ask, ASK_EVERY);
  }

  box.closest("form").addEventListener("submit", askSoon);
  // Or the Back button would bring the bar back.
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    box.hidden = true;
  });
}
