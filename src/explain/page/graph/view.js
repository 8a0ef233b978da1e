// The tab that shows the iteration-space dependence graph of the selected loop.
import { report } from "data.js";
import { html } from "dom.js";
import { fileName } from "format.js";
import { checkbox, controlRow, controlsFor, nameAxes } from "graph/controls.js";
import { matrixEditor } from "graph/editor.js";
import { figureOf } from "graph/figure.js";
import { ownersOf } from "graph/owners.js";
import { firstChoice, project, writtenSpace } from "graph/projection.js";
import { go } from "state.js";
import { addLoopView, loopViews } from "views.js";

/** @type {(a: Place, b: Place) => boolean} */
const isSamePlace = (a, b) => a.file === b.file && a.line === b.line;

/** @type {(loop: Place, options: string) => HTMLElement} */
function command(loop, options) {
  return html(
    "pre",
    {},
    `hpfc explain … --graph ${fileName(loop.file ?? 0)}:${loop.line}${options}`,
  );
}

/** @param {Loop} loop */
function withoutGraph(loop) {
  const problem = report.graphs.find((graph) => isSamePlace(graph, loop))?.problem;
  if (!problem)
    return [
      html("p", {}, "This page holds no graph of this loop. For a DO loop, ask for one:"),
      command(loop, ""),
    ];
  return [
    html(
      "p",
      {},
      `This loop has no static graph: ${problem}. A trace draws what a run of the program does:`,
    ),
    command(loop, " --trace < INPUT"),
  ];
}

/** @param {Graph} graph */
function provenance(graph) {
  const values = graph.values.map(
    ({ name, value, given }) => `${name} = ${value}${given ? "" : " (assumed)"}`,
  );
  const source = graph.source === "static" ? "Computed from the source" : "Traced from a run";
  const example =
    graph.values.length > 0
      ? ` --values ${graph.values.map(({ name }) => `${name}=…`).join(",")}`
      : "";
  return html(
    "details",
    { class: "graph-source" },
    html(
      "summary",
      {},
      source,
      values.length > 0 && `, for ${values.join(", ")}`,
      graph.notes.map((note) => `; ${note}`),
      ".",
    ),
    "For other values, or a region beyond this one:",
    command(graph, `${example} --region ${graph.axes.map((axis) => `${axis}=…:…`).join(",")}`),
  );
}

/**
 * An innermost loop is drawn with the one around it.
 * @param {Graph} graph
 * @param {number} loop
 */
function withGraph(graph, loop) {
  const isInnermost = !graph.loops.some(({ parent }) => parent === loop);
  const shown = isInnermost ? (graph.loops[loop].parent ?? loop) : loop;
  const choice = firstChoice(graph, loop);
  const written = writtenSpace(graph, shown);
  const owners = ownersOf(graph);
  const figure = figureOf(graph, owners);
  let space = written;
  const redraw = () => figure.draw(project(graph, space, choice), choice.showsRanks);
  const controls = controlsFor(graph, choice, redraw);

  /** @param {typeof space | null} reordered */
  function preview(reordered) {
    space = reordered ?? written;
    nameAxes(controls, space.axes);
    redraw();
  }

  /** @param {boolean} isOn */
  function showRanks(isOn) {
    choice.showsRanks = isOn;
    redraw();
  }

  const save = () => figure.save(`dependences-${graph.loops[loop].line}.svg`);
  const band = graph.bands.find((each) => each.loop === shown);
  redraw();
  return [
    provenance(graph),
    controls,
    controlRow(
      "Picture",
      owners.some((owner) => owner !== null) && checkbox(false, showRanks, "colour by rank"),
      checkbox(false, figure.showFullSize, "full size"),
      html("button", { type: "button", onclick: save }, "Export SVG"),
    ),
    html(
      "div",
      { class: "graph-body" },
      figure.element,
      html("div", {}, band && matrixEditor(graph, band, preview), figure.details),
    ),
  ];
}

/** @param {Loop} selected */
function render(selected) {
  for (const graph of report.graphs) {
    const loop =
      graph.problem === null ? graph.loops.findIndex((each) => isSamePlace(each, selected)) : -1;
    if (graph.problem === null && loop >= 0)
      return html("div", { class: "graph" }, withGraph(graph, loop));
  }
  return html("div", { class: "graph" }, withoutGraph(selected));
}

addLoopView({ title: "Dependence graph", render });

// The page opens on the graph that --graph asked for.
const chosen = report.graphs.find((graph) => "summary" in graph);
const opening = chosen && report.loops.find((each) => isSamePlace(each, chosen));
if (opening && !location.hash)
  go(
    { file: opening.file ?? 0, line: opening.line, loop: opening, tab: loopViews.length - 1 },
    true,
  );
