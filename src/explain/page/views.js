// The tabs beside the source that show the selected loop.

/**
 * @typedef {object} LoopView
 * @property {string} title the name of its tab
 * @property {(loop: Loop) => Element} render called each time that the tab is shown
 */

/** @type {LoopView[]} */
export const loopViews = [];

/**
 * Adds a tab. A script calls this when it is loaded, and main.js imports that script.
 * @param {LoopView} view
 */
export function addLoopView(view) {
  loopViews.push(view);
}
