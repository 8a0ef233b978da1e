// What the page shows. It is kept in the address, so that links and the Back button work.
import { report } from "data.js";

/**
 * @typedef {object} State
 * @property {string} view
 * @property {number} file
 * @property {number} line the selected one, or 0
 * @property {Loop | null} loop the selected one, which need not hold that line
 * @property {number} tab of the selected loop
 */

/** @returns {State} */
function fromAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) => Number.parseInt(query.get(name) ?? "", 10);
  const main = report.routines.find(({ kind }) => kind === "program");
  return {
    view: query.get("view") ?? "Source",
    file: number("file") in report.files ? number("file") : (main?.file ?? 0),
    line: number("line") || 0,
    loop: report.loops[number("loop")] ?? null,
    tab: number("tab") || 0,
  };
}

export let state = fromAddress();

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener is called now, and after each change */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/**
 * @param {Partial<State>} change
 * @param {boolean} [isStep] whether the Back button should pass over it
 */
export function go(change, isStep = false) {
  state = { ...state, ...change };
  const { view, file, line, loop, tab } = state;
  const address = `#view=${view}&file=${file}&line=${line}${loop ? `&loop=${loop.id}&tab=${tab}` : ""}`;
  history[isStep ? "replaceState" : "pushState"](null, "", address);
  for (const listener of listeners) listener();
}

/** @type {(loop: Loop, isStep?: boolean) => void} */
export const selectLoop = (loop, isStep) =>
  go({ view: "Source", file: loop.file ?? 0, line: loop.line, loop }, isStep);

addEventListener("popstate", () => {
  state = fromAddress();
  for (const listener of listeners) listener();
});
