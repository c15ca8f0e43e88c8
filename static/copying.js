// Copying in one press: from a box on the page, or a post that a link leads to.
{
  const unfinished = new Map(); // posts of several parts, by address
  let toast, timer;

  function say(words, { stays = false } = {}) {
    toast ??= Object.assign(document.createElement("p"), { className: "toast", ariaHidden: "true" });
    document.body.append(toast);
    toast.textContent = document.getElementById("herald").textContent = words;
    clearTimeout(timer);
    if (!stays) timer = setTimeout(() => toast.remove(), 6000);
  }

  // It takes a promise, since Safari lets a page write only during the press itself.
  async function write(text) {
    try {
      const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      return true;
    } catch {
      return writeBySelecting(await text); // a site on plain HTTP has no clipboard API
    }
  }

  function writeBySelecting(value) {
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value, className: "toast", readOnly: true });
    document.body.append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    focused.focus({ preventScroll: true });
    return isCopied;
  }

  async function copyBox(button) {
    const box = document.getElementById(button.dataset.copy);
    const isCopied = await write(Promise.resolve(box.value));
    box.select();
    button.textContent = isCopied ? "Copied" : "Selected: now copy it";
  }

  async function fetchPost(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...page.querySelectorAll("textarea[readonly]")].map((box) => box.value);
    return { parts, copied: 0, warning: page.querySelector("[data-warning]")?.textContent.trim() ?? "" };
  }

  // If anything fails, the post's own page shows the text, or says what is wrong.
  async function copyPost({ href }) {
    const coming = Promise.resolve(unfinished.get(href) ?? fetchPost(href));
    const isCopied = await write(coming.then((post) => post.parts[post.copied])).catch(() => false);
    if (!isCopied) return location.assign(href);
    const post = await coming;
    const count = post.parts.length;
    const hasMore = ++post.copied < count;
    if (hasMore) unfinished.set(href, post);
    else unfinished.delete(href);
    const done = count > 1 ? `Copied part ${post.copied} of ${count}.` : "Copied.";
    const next = hasMore ? "Paste it, then press again for the next." : "Paste it into your forum.";
    say(`${done} ${next} ${post.warning}`, { stays: hasMore });
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-copy]");
    const link = event.target.closest("[data-copy-post]");
    if (button) copyBox(button);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    copyPost(link);
  });
}
