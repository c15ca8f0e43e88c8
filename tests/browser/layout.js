// Returns [kind, where] for each fault in how the page is laid out, with every fold open.
// `names` are the realm's. Each of `standIns` takes their place in turn, as the longest name.
async ({ names, standIns }) => {
  const SHORT_WORD = 14; // letters. A column that is too narrow for such a word is at fault
  const WORD = /[\p{L}\p{N}]+(?:[,.'’][\p{L}\p{N}]+)*/gu;
  const main = document.querySelector("main") ?? document.body;
  const range = document.createRange();
  const style = (element) => getComputedStyle(element);
  const isShown = (element) =>
    element.checkVisibility() && !element.closest("svg, select, textarea, .leaflet-container") && blockOf(element).clientWidth > 1;
  const isSplit = (rects) => rects.length > 1 && rects[rects.length - 1].top >= rects[0].top + rects[0].height / 2;

  function textNodes() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) nodes.push(walker.currentNode);
    return nodes;
  }

  function blockOf(element) {
    while (["inline", "contents"].includes(style(element).display)) element = element.parentElement;
    return element;
  }

  function describe(element, text = element.textContent) {
    const path = [element.parentElement, element].map((it) => [it.localName, ...it.classList].join("."));
    return `${path.join(" > ")} “${text.trim().replace(/\s+/g, " ").slice(0, 50)}”`;
  }

  function* splitWords(node) {
    for (const { 0: word, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const parts = [...range.getClientRects()];
      if (!isSplit(parts)) continue;
      const block = blockOf(node.parentElement);
      const line = block.clientWidth - parseFloat(style(block).paddingLeft) - parseFloat(style(block).paddingRight);
      const width = parts.reduce((sum, part) => sum + part.width, 0);
      // Marks that cling to a word, such as a bracket or a comma, take up some of its line.
      if (word.length <= SHORT_WORD || width < line - 40) yield word;
    }
  }

  // The nearest box that text at this edge sticks out of, unless something clips or scrolls it first.
  function overflowed(element, rects) {
    const left = Math.min(...rects.map((it) => it.left));
    const right = Math.max(...rects.map((it) => it.right));
    for (let box = blockOf(element); box !== document.body; box = blockOf(box.parentElement)) {
      if (style(box).overflowX !== "visible") return null;
      const edges = box.getBoundingClientRect();
      if (right > edges.right + 4 || left < edges.left - 4) return box;
      if (["absolute", "fixed"].includes(style(box).position)) return null;
    }
    return null;
  }

  function* textFaults(nodes) {
    for (const node of nodes) {
      const element = node.parentElement;
      range.selectNodeContents(node);
      const rects = [...range.getClientRects()];
      if (!rects.length) continue;
      const mayHoldWords = isSplit(rects) && !element.closest("code");
      for (const word of mayHoldWords ? splitWords(node) : []) yield ["a word is broken", describe(element, word)];
      const box = overflowed(element, rects);
      if (box) yield ["text leaves its box", describe(box, node.data)];
    }
  }

  function* boxFaults() {
    for (const element of main.querySelectorAll("*")) {
      const { display, backgroundColor, borderLeftWidth } = style(element);
      if (display === "inline") {
        const isBox = backgroundColor !== "rgba(0, 0, 0, 0)" || borderLeftWidth !== "0px";
        if (isBox && isShown(element) && isSplit(element.getClientRects())) yield ["a box is split", describe(element)];
      } else if (/flex|grid/.test(display)) {
        // Each run of bare text becomes a box of its own, so a sentence comes apart at its links.
        const hasText = [...element.childNodes].some((it) => it.nodeType === Node.TEXT_NODE && it.data.trim());
        if (hasText && element.querySelector(":scope > a:not(.button)")) yield ["a line is split", describe(element)];
      }
    }
  }

  function* widthFaults() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) {
      const beyond = [...main.querySelectorAll("*")].filter(
        (it) => isShown(it) && it.getBoundingClientRect().right > clientWidth,
      );
      yield ["the page scrolls sideways", describe(beyond[0] ?? main)];
    }
    for (const table of [...main.querySelectorAll("table")].filter(isShown)) {
      const isCut = table.getBoundingClientRect().right > table.parentElement.getBoundingClientRect().right + 1;
      const isFolded = table.querySelector(".folded")?.checkVisibility(); // its figures are under each name
      const lacksAColumn = !isFolded && [...table.querySelectorAll("thead th")].some((it) => !it.checkVisibility());
      if (isCut || lacksAColumn) yield ["a table hides a column", describe(table)];
    }
  }

  const folds = [...main.querySelectorAll("details:not([open])")];
  for (const fold of folds) fold.open = true;
  main.getBoundingClientRect(); // a face is fetched when text is laid out in it
  await document.fonts.ready;
  const everyNode = textNodes();
  const shown = everyNode.filter((it) => isShown(it.parentElement));
  const faults = [...widthFaults(), ...boxFaults(), ...textFaults(shown)];

  const anyName = new RegExp(`\\b(?:${names.join("|")})\\b`, "g");
  const named = everyNode.filter((it) => it.data.search(anyName) >= 0).map((it) => [it, it.data]);
  for (const standIn of standIns) {
    for (const [node, text] of named) node.data = text.replace(anyName, standIn);
    faults.push(...widthFaults(), ...boxFaults(), ...textFaults(shown));
  }
  for (const [node, text] of named) node.data = text;
  for (const fold of folds) fold.open = false;
  return faults;
}
