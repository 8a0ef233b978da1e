// Says what lies behind an arrow or a point.
import { report } from "data.js";
import { html } from "dom.js";
import { KINDS } from "graph/kinds.js";

/** @typedef {import("graph/projection.js").Cell} Cell */
/** @typedef {import("graph/projection.js").Bundle} Bundle */

const MOST_SHOWN = 4;

/** @type {(site: GraphSite, subscripts: number[]) => string} */
function elementText(site, subscripts) {
  let next = 0;
  return site.element.replaceAll("#", () => String(subscripts[next++] ?? "…"));
}

/** @type {(graph: Graph, point: number) => string} */
function iterationText(graph, point) {
  const indices = graph.points[point][1];
  return graph.axes
    .flatMap((axis, i) => (indices[i] === null ? [] : `${axis} = ${indices[i]}`))
    .join(", ");
}

/**
 * "flow on a(3, 4)". In a called routine the element has that routine's name for it.
 * @param {Graph} graph
 * @param {GraphArrow} arrow
 */
export function arrowTitle(graph, [kind, variable, , , , sink, element]) {
  const text = elementText(graph.sites[sink], element);
  const name = graph.variables[variable];
  return `${KINDS[kind].name} dependence on ${text}${text.split(/[(%]/)[0] === name ? "" : `, which is part of ${name}`}`;
}

/** @type {(graph: Graph, point: number, site: GraphSite) => HTMLElement} */
function endOf(graph, point, site) {
  const statement = report.files[site.file ?? -1]?.lines[site.line - 1] ?? "";
  return html(
    "div",
    { class: "graph-end" },
    `${iterationText(graph, point)} ${site.writes ? "writes" : "reads"} `,
    html("code", {}, site.text),
    html("pre", {}, html("span", {}, `${site.line}  `), statement.trim()),
  );
}

/** @type {(graph: Graph, arrows: GraphArrow[]) => HTMLElement[]} */
function arrowList(graph, arrows) {
  const items = arrows
    .slice(0, MOST_SHOWN)
    .map((arrow) =>
      html(
        "div",
        { class: "graph-arrow" },
        html("strong", {}, arrowTitle(graph, arrow)),
        endOf(graph, arrow[2], graph.sites[arrow[3]]),
        endOf(graph, arrow[4], graph.sites[arrow[5]]),
      ),
    );
  const rest = arrows.length - items.length;
  return rest > 0
    ? [...items, html("p", {}, `… and ${rest} more. A narrower region shows them.`)]
    : items;
}

/**
 * @param {Graph} graph
 * @param {Cell | Bundle} found
 * @param {(number | null)[]} owners
 * @returns {HTMLElement[]}
 */
export function detailsOf(graph, found, owners) {
  if ("kind" in found) return arrowList(graph, found.arrows);
  const [point, ...others] = found.points;
  const [, , site, element] = graph.points[point];
  const owner = owners[point];
  return [
    html(
      "p",
      {},
      html("strong", {}, iterationText(graph, point)),
      owner !== null && ` runs on rank ${owner} and`,
      ` touches ${elementText(graph.sites[site], element)}.`,
      others.length > 0 &&
        ` ${others.length} more iterations fall on this point, with ${found.within.length} arrows among them.`,
    ),
    ...arrowList(graph, found.within),
  ];
}
