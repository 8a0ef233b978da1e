// Flattens a graph onto two axes. Iterations that differ only on the others fall into one cell, and
// the arrows of one kind between two cells into one bundle.
import { INPUT, KINDS } from "graph/kinds.js";

/**
 * What the user has chosen to see.
 * @typedef {object} Choice
 * @property {number} down an axis, or -1 for none
 * @property {number} across an axis
 * @property {[number, number][]} region the least and greatest index on each axis
 * @property {boolean[]} kinds
 * @property {boolean[]} variables
 * @property {boolean} showsRanks
 */

/**
 * Where the points lie: as the nest was written, or in a new order.
 * @typedef {object} Space
 * @property {string[]} axes
 * @property {(Indices | null)[]} places for each point; null leaves it out
 * @property {Set<GraphArrow>} reversed
 */

/** @typedef {{ x: number | null, y: number | null, points: number[], within: GraphArrow[] }} Cell */
/** @typedef {{ kind: number, from: Cell, to: Cell, arrows: GraphArrow[], isReversed: boolean }} Bundle */
/** @typedef {{ cells: Cell[], bundles: Bundle[], across: string, down: string | null }} Projection */

/**
 * The loop and those around it, outermost first.
 * @param {Graph} graph
 * @param {number | null} loop
 * @returns {number[]}
 */
export function loopsAround(graph, loop) {
  return loop === null ? [] : [...loopsAround(graph, graph.loops[loop].parent), loop];
}

/**
 * The least and greatest index that the graph has on each axis.
 * @param {Graph} graph
 * @returns {[number, number][]}
 */
export function wholeRegion(graph) {
  return graph.axes.map((_, axis) => {
    const indices = [...new Set(graph.points.map((point) => point[1][axis]))].filter(
      (i) => i !== null,
    );
    indices.sort((a, b) => a - b);
    return [indices[0] ?? 0, indices.at(-1) ?? 0];
  });
}

/**
 * Draws a loop against the first loop within it, or else against the one around it. Loops further
 * out stand at an index where the loop runs.
 * @param {Graph} graph
 * @param {number} loop
 * @returns {Choice}
 */
export function firstChoice(graph, loop) {
  const inner = graph.loops.findIndex((other) => other.parent === loop);
  const axes = loopsAround(graph, inner < 0 ? loop : inner).map((each) => graph.loops[each].axis);
  const region = wholeRegion(graph);
  const start = graph.points.find((point) => loopsAround(graph, point[0]).includes(loop))?.[1];
  for (const axis of axes.slice(0, -2)) region[axis].fill(start?.[axis] ?? region[axis][0]);
  return {
    down: axes.at(-2) ?? -1,
    across: axes[axes.length - 1],
    region,
    kinds: KINDS.map((_, kind) => kind !== INPUT),
    variables: graph.variables.map(() => true),
    showsRanks: false,
  };
}

/**
 * The nest as it was written, but just the part in one loop.
 * @param {Graph} graph
 * @param {number} loop
 * @returns {Space}
 */
export function writtenSpace(graph, loop) {
  const isWithin = graph.loops.map((_, other) => loopsAround(graph, other).includes(loop));
  const places = graph.points.map((point) => (isWithin[point[0]] ? point[1] : null));
  return { axes: graph.axes, places, reversed: new Set() };
}

/**
 * @param {Indices} indices
 * @param {[number, number][]} region
 */
function liesIn(indices, region) {
  return indices.every(
    (index, axis) => index === null || (region[axis][0] <= index && index <= region[axis][1]),
  );
}

/**
 * @param {Graph} graph
 * @param {Space} space
 * @param {Choice} choice
 * @returns {Projection}
 */
export function project(graph, space, choice) {
  /** @type {Map<string, Cell & { number: number }>} */
  const cells = new Map();
  const cellOf = space.places.map((place, point) => {
    if (!place || !liesIn(graph.points[point][1], choice.region)) return null;
    const x = place[choice.across];
    const y = choice.down < 0 ? 0 : place[choice.down];
    const cell = cells.get(`${x} ${y}`) ?? { x, y, points: [], within: [], number: cells.size };
    cells.set(`${x} ${y}`, cell);
    cell.points.push(point);
    return cell;
  });
  /** @type {Map<number, Bundle>} */
  const bundles = new Map();
  for (const arrow of graph.arrows) {
    const [kind, variable] = arrow;
    const from = cellOf[arrow[2]];
    const to = cellOf[arrow[4]];
    if (!from || !to || !choice.kinds[kind] || !choice.variables[variable]) continue;
    if (from === to) {
      from.within.push(arrow);
      continue;
    }
    const key = (from.number * cells.size + to.number) * KINDS.length + kind;
    const bundle = bundles.get(key) ?? { kind, from, to, arrows: [], isReversed: false };
    bundles.set(key, bundle);
    bundle.arrows.push(arrow);
    bundle.isReversed ||= space.reversed.has(arrow);
  }
  return {
    cells: [...cells.values()],
    bundles: [...bundles.values()],
    across: space.axes[choice.across],
    down: space.axes[choice.down] ?? null,
  };
}
