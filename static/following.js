// While the server can push a live page's news, its polls are held back. See warroom/web/pushing.py.
{
  const POLLER = "[hx-get][hx-trigger^=every]:not([hx-select])"; // a whole page has no stream
  const GREETING = 5_000; // a stream that takes longer is being held up on the way
  const SILENCE = 50_000; // the server sends a sign of life every 20 seconds
  const REST = 30_000; // before a stream that failed is tried again
  const LEAVING = 30_000; // how long a sent form may take to bring the next page

  const lost = Object.assign(document.createElement("p"), {
    className: "note error in-sight",
    role: "alert",
    textContent: "The site does not answer, so this page may be behind. It keeps trying.",
  });

  let stream = null;
  let trustUntil = 0;
  let restUntil = 0;

  const poller = () => document.querySelector(POLLER);
  const trustFor = (time) => (trustUntil = Date.now() + time);
  const address = () => poller()?.getAttribute("hx-get");

  function close() {
    stream?.close();
    stream = null;
    trustUntil = 0;
  }

  function rest() {
    close();
    restUntil = Date.now() + REST * (1 + Math.random());
  }

  // A browser allows a site six connections, so a tab that nobody sees gives its own up.
  function follow() {
    close();
    const isBusy = poller()?.matches(".htmx-request");
    if (!address() || isBusy || document.hidden || Date.now() < restUntil) return;
    stream = new EventSource(address());
    trustFor(GREETING);
    stream.addEventListener("open", () => sayIfLost(false));
    stream.addEventListener("alive", () => trustFor(SILENCE));
    stream.addEventListener("news", show);
    stream.addEventListener("poll", poll);
    stream.addEventListener("end", rest);
    stream.addEventListener("error", rest);
  }

  // Or a page that has lost the site would look like one where nothing happens.
  function sayIfLost(isLost) {
    if (!isLost) return lost.remove();
    if (!lost.isConnected) document.querySelector("main").prepend(lost);
  }

  function poll() {
    close();
    htmx.ajax("GET", address(), { source: poller() }).catch(() => {}); // a failure has its own event
  }

  function show({ data, lastEventId }) {
    trustFor(SILENCE);
    const elt = poller();
    // As for a poll, other scripts note what is open first, and may put the news off.
    if (!htmx.trigger(elt, "htmx:beforeSwap", { shouldSwap: true, requestConfig: { elt } })) return close();
    htmx.swap(elt, data, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: htmx.config.defaultSettleDelay });
    if (address() !== lastEventId) follow();
  }

  document.addEventListener("htmx:confirm", (event) => {
    if (!event.detail.elt.matches(POLLER)) return;
    if (document.hidden || Date.now() < trustUntil) return event.preventDefault();
    if (stream) rest(); // or both could bring the same turn
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
    if (!requestConfig.elt.matches(POLLER)) return;
    if (xhr.status) sayIfLost(xhr.status >= 500);
    if (xhr.status === 204 || address() !== requestConfig.path) follow();
  });
  document.addEventListener("htmx:sendError", ({ target }) => target.matches(POLLER) && sayIfLost(true));
  // A form's own news would come before its answer, and be played on a page that is about to go.
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || !target.matches("[method=post]") || !poller()) return;
    htmx.trigger(poller(), "htmx:abort");
    close();
    trustFor(LEAVING);
  });
  document.addEventListener("visibilitychange", follow);
  document.addEventListener("DOMContentLoaded", follow);
}
