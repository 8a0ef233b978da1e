// The page's keys, the list of them, and the switch between light and dark.
import { report } from "data.js";
import { html } from "dom.js";
import { go, selectLoop, state } from "state.js";
import { loopViews } from "views.js";
import { facts, selectLine } from "widgets.js";

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/**
 * The nearest of the places after the selection, or before it.
 * @template {Place} T
 * @param {T[]} places
 * @param {1 | -1} direction
 * @param {number} column of the selection
 */
function nearest(places, direction, column) {
  /** @type {(a: Place, b: Place) => number} */
  const order = (a, b) =>
    direction * ((a.file ?? 0) - (b.file ?? 0) || a.line - b.line || a.column - b.column);
  return places.filter((place) => order(place, { ...state, column }) > 0).sort(order)[0];
}

/** @type {(loops: Loop[], direction: 1 | -1) => void} */
function stepThrough(loops, direction) {
  const next = nearest(loops, direction, state.loop?.column ?? 0);
  if (next) selectLoop(next, true);
}

/** @param {1 | -1} direction */
function stepThroughDecisions(direction) {
  const next = nearest(report.decisions, direction, direction * Infinity);
  if (next) selectLine(next);
}

function findRoutine() {
  go({ view: "Source", tab: 0 }, true);
  /** @type {HTMLElement | null} */ (document.querySelector(".outline input"))?.focus();
}

/**
 * Listens for the keys, and returns the dialog that lists them.
 * @param {string[]} views
 */
export function listenToKeys(views) {
  const blocked = report.loops.filter(({ blockers }) => blockers.length > 0);
  /** @type {{meaning: string, keys: Record<string, () => void>}[]} */
  const commands = [
    {
      meaning: "Next or previous loop",
      keys: { j: () => stepThrough(report.loops, 1), k: () => stepThrough(report.loops, -1) },
    },
    {
      meaning: "Next or previous loop that a dependence blocks",
      keys: { s: () => stepThrough(blocked, 1), S: () => stepThrough(blocked, -1) },
    },
    {
      meaning: "Next or previous line with a decision",
      keys: { d: () => stepThroughDecisions(1), D: () => stepThroughDecisions(-1) },
    },
    {
      meaning: "Next view of the selected loop",
      keys: { v: () => go({ tab: (state.tab + 1) % loopViews.length }, true) },
    },
    {
      meaning: "Back to the overview",
      keys: { Escape: () => go({ view: "Source", loop: null, line: 0 }) },
    },
    {
      meaning: views.join(", "),
      keys: Object.fromEntries(views.map((view, index) => [index + 1, () => go({ view })])),
    },
    { meaning: "Find a routine", keys: { "/": findRoutine } },
    { meaning: "Light or dark", keys: { t: switchTheme } },
    { meaning: "This list", keys: { "?": () => dialog.showModal() } },
  ];
  const dialog = html(
    "dialog",
    { "aria-label": "Keys" },
    html("h2", {}, "Keys"),
    facts(commands.map(({ meaning, keys }) => [Object.keys(keys).join("  "), meaning])),
    html("button", { onclick: () => dialog.close() }, "Close"),
  );
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
    const action = commands.find(({ keys }) => Object.hasOwn(keys, event.key))?.keys[event.key];
    if (!action || isTyping || dialog.open || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    action();
  });
  return dialog;
}
