// Lets a player fill in the orders form on the board, and watch what came of it. The form works without it.

import { Draft } from "./draft.js";
import { Orders } from "./orders.js";
import { Playback } from "./playback.js";
import { Zoom, pieceAt, pointAt } from "./touch.js";
import { pieceNamed } from "./units.js";

function enhance() {
  const [game, board, form, player] = ["game", "board", "orders", "player"].map((it) => document.getElementById(it));
  if (board.dataset.isEnhanced) return;
  board.dataset.isEnhanced = true;
  const [zoom, draft] = [new Zoom(board), new Draft(game, form)];
  const playback = player && new Playback(game, board, player);
  draft.restore();
  const orders = form?.querySelector("#options") && new Orders(board, form, zoom, draft);
  if (!draft.kept && !form?.querySelector(".error:not([hidden])")) playback?.begin();

  board.addEventListener("click", (event) => {
    const wasPlaying = playback?.isOn; // so the pieces were not where they now stand
    playback?.end();
    if (orders) orders.tap(event, !wasPlaying);
    else if (!wasPlaying) pickOrZoom(board, form, zoom, event);
  });
  for (const type of ["click", "input"]) form?.addEventListener(type, () => playback?.end());
  if (!orders) form?.addEventListener("input", () => (draft.save(), ringPicked(form)));
  if (form) ringPicked(form);
  form?.addEventListener("submit", (event) => {
    if (navigator.onLine) return;
    event.preventDefault();
    form.querySelector("#offline")?.removeAttribute("hidden");
  });
}

const choicesIn = (form) => [...(form?.querySelectorAll("[name='orders.pick']") ?? [])];

function ringPicked(form) {
  for (const it of choicesIn(form)) pieceNamed(it.value).classList.toggle("in-reach", it.checked);
}

function pickOrZoom(board, form, zoom, event) {
  const choices = choicesIn(form);
  const pieces = choices.map((it) => pieceNamed(it.value));
  const picked = choices[pieces.indexOf(pieceAt(board, event, pieces))];
  if (picked) picked.click();
  else zoom.set(true, pointAt(board, event));
}

function openRule(event) {
  const hash = event.target.closest("a[href]")?.hash;
  const rule = hash && document.querySelector(`#rulebook [id="${hash.slice(1)}"]`);
  if (!rule) return;
  event.preventDefault();
  document.querySelector("#rulebook .asked")?.classList.remove("asked");
  rule.classList.add("asked");
  document.getElementById("rulebook").showModal();
  rule.scrollIntoView({ block: "center" });
}

function stepThrough(event) {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (rel && !event.altKey && !event.metaKey) document.querySelector(`a[rel=${rel}]`)?.click();
}

enhance();
document.addEventListener("htmx:afterSettle", enhance);
document.addEventListener("click", openRule);
document.addEventListener("keydown", stepThrough);
addEventListener("online", () => document.getElementById("offline")?.setAttribute("hidden", ""));
