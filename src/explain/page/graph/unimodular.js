// Applies a matrix to the points of a band, and judges it by the arrows of the region. The compiler
// has the last word, for all sizes, when it compiles the matrix.
import { INPUT } from "graph/kinds.js";
import { loopsAround, writtenSpace } from "graph/projection.js";

/** @typedef {number[][]} Matrix */
/** @typedef {import("graph/projection.js").Space} Space */

/** @type {(size: number) => Matrix} */
export function identity(size) {
  return Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (__, column) => Number(row === column)),
  );
}

/** @type {(matrix: Matrix) => number} */
export function determinant([top, ...rest]) {
  if (!top) return 1;
  const minor = (/** @type {number} */ column) =>
    rest.map((row) => row.filter((_, i) => i !== column));
  return top.reduce(
    (sum, entry, column) => sum + (-1) ** column * entry * determinant(minor(column)),
    0,
  );
}

/** @type {(left: number[], right: number[]) => number} */
const dot = (left, right) => left.reduce((sum, entry, i) => sum + entry * right[i], 0);

/**
 * The axes of a band's loops, which follow one another in the graph's list.
 * @param {Graph} graph
 * @param {GraphBand} band
 */
export function bandAxes(graph, band) {
  return band.steps.map((_, depth) => graph.loops[band.loop + depth].axis);
}

/**
 * A new index in terms of the old ones: "2*j + i".
 * @param {Graph} graph
 * @param {GraphBand} band
 * @param {number[]} row
 */
export function formula(graph, band, row) {
  const terms = bandAxes(graph, band).map((axis, depth) => {
    const [factor, step] = [Math.abs(row[depth]), Math.abs(band.steps[depth])];
    const term = `${factor > 1 ? `${factor}*` : ""}${graph.axes[axis]}${step > 1 ? `/${step}` : ""}`;
    return factor === 0 ? "" : ` ${row[depth] * band.steps[depth] < 0 ? "-" : "+"} ${term}`;
  });
  return terms.join("").replace(/^ \+ /, "").replace(/^ - /, "-") || "0";
}

/**
 * The space in the new order, and for each new loop whether an arrow makes it serial.
 * @param {Graph} graph
 * @param {GraphBand} band
 * @param {Matrix} matrix
 * @returns {{ space: Space, isSerial: boolean[] }}
 */
export function reordered(graph, band, matrix) {
  const axes = bandAxes(graph, band);
  const space = writtenSpace(graph, band.loop + axes.length - 1);
  space.axes = graph.axes.map((name, axis) =>
    axes.includes(axis) ? formula(graph, band, matrix[axes.indexOf(axis)]) : name,
  );
  space.places = space.places.map((place) => {
    if (!place) return null;
    const indices = axes.map((axis) => Number(place[axis]));
    const counters = indices.map((index, d) =>
      Math.floor((index - dot(band.starts[d], indices)) / band.steps[d]),
    );
    return place.map((index, axis) =>
      axes.includes(axis) ? dot(matrix[axes.indexOf(axis)], counters) : index,
    );
  });
  const outer = loopsAround(graph, graph.loops[band.loop].parent).map(
    (loop) => graph.loops[loop].axis,
  );
  const isSerial = axes.map(() => false);
  for (const arrow of graph.arrows) {
    const [from, to] = [space.places[arrow[2]], space.places[arrow[4]]];
    if (!from || !to || arrow[0] === INPUT || band.set_aside.includes(graph.variables[arrow[1]]))
      continue;
    const depth = axes.findIndex((axis) => from[axis] !== to[axis]);
    if (depth < 0 || outer.some((axis) => from[axis] !== to[axis])) continue;
    isSerial[depth] = true;
    if (Number(to[axes[depth]]) < Number(from[axes[depth]])) space.reversed.add(arrow);
  }
  return { space, isSerial };
}
