// The controls that change a Choice: the axes, the region and the filters.
import { html } from "dom.js";
import { KINDS } from "graph/kinds.js";
import { sampleOf } from "graph/plot.js";
import { wholeRegion } from "graph/projection.js";

/** @typedef {import("graph/projection.js").Choice} Choice */

/** @type {(title: string, ...controls: (HTMLElement | false)[]) => HTMLElement} */
export function controlRow(title, ...controls) {
  return html(
    "div",
    { class: "graph-row", role: "group", "aria-label": title },
    html("span", {}, title),
    html("div", {}, controls),
  );
}

/** @type {(isOn: boolean, change: (isOn: boolean) => void, ...label: (string | Element)[]) => HTMLElement} */
export function checkbox(isOn, change, ...label) {
  const box = html("input", {
    type: "checkbox",
    checked: isOn,
    onchange: () => change(box.checked),
  });
  return html("label", {}, box, ...label);
}

/**
 * Choosing the axis that the other list has swaps the two.
 * @param {Graph} graph
 * @param {Choice} choice
 * @param {() => void} redraw
 */
function axisLists(graph, choice, redraw) {
  const sides = /** @type {const} */ (["down", "across"]);
  const lists = sides.map((side, i) => {
    const onchange = () => {
      const axis = Number(lists[i].value);
      if (choice[sides[1 - i]] === axis) lists[1 - i].value = String(choice[side]);
      [choice.down, choice.across] = lists.map((list) => Number(list.value));
      redraw();
    };
    const options = graph.axes.map((name, axis) =>
      html("option", { value: axis, selected: axis === choice[side] }, name),
    );
    return html("select", { "aria-label": side, onchange }, options);
  });
  return lists.map((list, i) => html("label", {}, `${sides[i]} `, list));
}

/**
 * @param {Graph} graph
 * @param {Choice} choice
 * @param {() => void} redraw
 */
function regionFields(graph, choice, redraw) {
  return wholeRegion(graph).map(([min, max], axis) => {
    const [low, high] = ["from", "to"].map((word, end) => {
      const oninput = () => {
        choice.region[axis][end] = field.value === "" ? [min, max][end] : field.valueAsNumber;
        redraw();
      };
      const value = choice.region[axis][end];
      const field = html("input", {
        type: "number",
        min,
        max,
        value,
        "aria-label": `${graph.axes[axis]} ${word}`,
        oninput,
      });
      return field;
    });
    return html(
      "span",
      { title: `The page holds ${min} to ${max}` },
      `${graph.axes[axis]} `,
      low,
      " to ",
      high,
    );
  });
}

/**
 * @param {Graph} graph
 * @param {Choice} choice
 * @param {() => void} redraw
 * @returns {HTMLElement}
 */
export function controlsFor(graph, choice, redraw) {
  /** @type {(flags: boolean[], i: number, ...label: (string | Element)[]) => HTMLElement} */
  const filter = (flags, i, ...label) =>
    checkbox(
      flags[i],
      (isOn) => {
        flags[i] = isOn;
        redraw();
      },
      ...label,
    );
  const kinds = KINDS.map(({ name, meaning }, kind) =>
    filter(choice.kinds, kind, sampleOf(kind), html("span", { title: meaning }, name)),
  );
  return html(
    "div",
    {},
    choice.down >= 0 && controlRow("Loops", ...axisLists(graph, choice, redraw)),
    controlRow("Region", ...regionFields(graph, choice, redraw)),
    controlRow("Kinds", ...kinds),
    graph.variables.length > 0 &&
      controlRow(
        "Variables",
        ...graph.variables.map((name, i) => filter(choice.variables, i, name)),
      ),
  );
}

/**
 * Renames the loops in the lists of those controls, for a new order.
 * @param {HTMLElement} controls
 * @param {string[]} axes
 */
export function nameAxes(controls, axes) {
  for (const option of controls.querySelectorAll("option"))
    option.text = axes[Number(option.value)];
}
