// A link opens whatever its target is folded in, and finds a turn on another page of the log.
{
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (!target) return findTurn(hash);
    let fold = target.closest("details:not([open])");
    if (!fold) return;
    for (; fold; fold = fold.closest("details:not([open])")) fold.open = true;
    target.scrollIntoView();
  }

  function findTurn(hash) {
    const [, turn] = hash.match(/^#turn-(\d+)$/) ?? [];
    const search = `?turn=${turn}`;
    if (turn && document.getElementById("turns") && location.search !== search) location.replace(search + hash);
  }

  reveal(location.hash);
  addEventListener("hashchange", () => reveal(location.hash));
  // Following the same link again changes no hash.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.getAttribute("href") === location.hash) reveal(location.hash);
  });
}
