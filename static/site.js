// Comforts only: every page and form works without this script.

const localTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function enhance() {
  for (const button of document.querySelectorAll("[data-copy][hidden]")) button.hidden = false;
  for (const time of document.querySelectorAll("time[datetime]:not([title])")) {
    time.title = time.textContent;
    time.textContent = localTime.format(new Date(time.dateTime));
  }
  // Made in the browser, so that the server cannot have known it when it chose its secret.
  for (const input of document.querySelectorAll("[data-suggest-phrase]")) {
    const words = crypto.getRandomValues(new Uint32Array(3));
    input.value ||= Array.from(words, (word) => word.toString(36)).join("-");
    input.removeAttribute("data-suggest-phrase");
  }
}

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? systemTheme) === "dark" ? "light" : "dark";
  localStorage.theme = root.dataset.theme;
}

function untickTheOthers({ target }) {
  for (const box of target.closest("[data-one-of]")?.querySelectorAll("input") ?? []) {
    if (box !== target) box.checked = false;
  }
}

function paintShields({ target }) {
  for (const shield of target.dataset.paints ? target.form.querySelectorAll(".shield") : []) {
    shield.children[target.dataset.paints === "field" ? 0 : 1].setAttribute("fill", target.value);
  }
}

enhance();
document.addEventListener("input", paintShields);
for (const event of ["htmx:afterSettle", "warroom:drawn"]) document.addEventListener(event, enhance);
document.addEventListener("change", untickTheOthers);
document.querySelector("[aria-invalid=true]")?.focus();

const themeButton = document.querySelector("[data-switch-theme]");
themeButton.hidden = false;
themeButton.addEventListener("click", switchTheme);
