// The tab that shows the iteration-space dependence graph of the selected loop.
import { report } from "data.js";
import { html } from "dom.js";
import { checkbox, controlRow, controlsFor, nameAxes } from "graph/controls.js";
import { detailsOf } from "graph/details.js";
import { matrixEditor } from "graph/editor.js";
import { ownersOf } from "graph/owners.js";
import { exported, plot } from "graph/plot.js";
import { firstChoice, project, writtenSpace } from "graph/projection.js";
import { rankColour } from "ranks.js";
import { addLoopView } from "views.js";

/** @typedef {import("graph/projection.js").Cell} Cell */
/** @typedef {import("graph/projection.js").Bundle} Bundle */

const PLAIN_POINT = "#8a93a3";
const HINT = "Point at an arrow or an iteration to see what lies behind it. Click to keep it.";

/** @type {(a: Place, b: Place) => boolean} */
const isSamePlace = (a, b) => a.file === b.file && a.line === b.line;

/** @type {(loop: Place, options: string) => HTMLElement} */
function command(loop, options) {
  const file = report.files[loop.file ?? -1]?.path.split("/").at(-1);
  return html("pre", {}, `hpfc explain … --graph ${file}:${loop.line}${options}`);
}

/** @param {Loop} loop */
function withoutGraph(loop) {
  const problem = report.graphs.find((graph) => isSamePlace(graph, loop))?.problem;
  if (!problem) return [html("p", {}, "This page holds no graph of this loop. For a DO loop, ask for one:"), command(loop, "")];
  return [
    html("p", {}, `This loop has no static graph: ${problem}. A trace draws what a run of the program does:`),
    command(loop, " --trace < INPUT"),
  ];
}

/** @param {Graph} graph */
function provenance(graph) {
  const values = graph.values.map(({ name, value, given }) => `${name} = ${value}${given ? "" : " (assumed)"}`);
  const source = graph.source === "static" ? "Computed from the source" : "Traced from a run";
  const example = graph.values.length > 0 ? ` --values ${graph.values.map(({ name }) => `${name}=…`).join(",")}` : "";
  return html(
    "details",
    { class: "graph-source" },
    html("summary", {}, source, values.length > 0 && `, for ${values.join(", ")}`, graph.notes.map((note) => `; ${note}`), "."),
    "For other values, or a region beyond this one:",
    command(graph, `${example} --region ${graph.axes.map((axis) => `${axis}=…:…`).join(",")}`),
  );
}

/** @type {(blob: Blob, name: string) => void} */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {Graph} graph
 * @param {number} loop
 */
function withGraph(graph, loop) {
  const choice = firstChoice(graph, loop);
  const isInnermost = !graph.loops.some(({ parent }) => parent === loop);
  const shown = isInnermost ? (graph.loops[loop].parent ?? loop) : loop;
  const written = writtenSpace(graph, shown);
  const ownerOf = ownersOf(graph);
  const frame = html("div", { class: "graph-frame" });
  const caption = html("p", { class: "graph-caption" });
  const details = html("div", { class: "graph-details", "aria-live": "polite" });
  let space = written;
  /** @type {import("graph/plot.js").Plot} */
  let picture;

  /** @param {Cell} cell */
  function colourOf(cell) {
    const owners = new Set(choice.showsRanks ? cell.points.map(ownerOf) : []);
    owners.delete(null);
    return owners.size === 1 ? rankColour(Number([...owners][0])) : PLAIN_POINT;
  }

  function redraw() {
    const projection = project(graph, space, choice);
    const hidden = projection.cells.reduce((sum, cell) => sum + cell.within.length, 0);
    const ranks = new Set(choice.showsRanks ? projection.cells.flatMap((cell) => cell.points.map(ownerOf)) : []);
    caption.replaceChildren(
      `${projection.cells.length} points and ${projection.bundles.length} arrows.`,
      hidden > 0 ? ` ${hidden} more dependences stay within single points.` : "",
      ...[...ranks].filter((rank) => rank !== null).sort((a, b) => a - b).map((rank) =>
        html("span", { class: "graph-rank", style: `--rank: ${rankColour(rank)}` }, `rank ${rank}`),
      ),
    );
    picture = plot(projection, colourOf);
    frame.replaceChildren(picture.element);
    follow(picture, (found) => details.replaceChildren(...(found ? detailsOf(graph, found, ownerOf) : [HINT])));
  }

  const controls = controlsFor(graph, choice, redraw);
  const band = graph.bands.find((each) => each.loop === shown);
  const editor = band && matrixEditor(graph, band, (preview) => {
    space = preview ?? written;
    nameAxes(controls, space.axes);
    redraw();
  });
  const showRanks = (/** @type {boolean} */ isOn) => {
    choice.showsRanks = isOn;
    redraw();
  };
  const save = () => download(exported(picture.element), `dependences-${graph.loops[loop].line}.svg`);
  redraw();
  return [
    provenance(graph),
    controls,
    controlRow(
      "Picture",
      graph.points.some((_, point) => ownerOf(point) !== null) && checkbox(false, showRanks, "colour by rank"),
      checkbox(false, (isOn) => frame.classList.toggle("is-full", isOn), "full size"),
      html("button", { type: "button", onclick: save }, "Export SVG"),
    ),
    editor,
    html("div", { class: "graph-body" }, html("div", {}, frame, caption), details),
  ];
}

/**
 * Shows what the pointer is over, or what was last clicked.
 * @param {import("graph/plot.js").Plot} picture
 * @param {(found: Cell | Bundle | null) => void} describe
 */
function follow(picture, describe) {
  /** @type {Cell | Bundle | null} */
  let kept = null;
  /** @type {Cell | Bundle | null | undefined} */
  let current;
  const show = (/** @type {Cell | Bundle | null} */ found) => {
    if (found === current) return;
    current = found;
    picture.highlight(found);
    describe(found);
  };
  picture.element.addEventListener("mousemove", (event) => show(kept ?? picture.find(event)));
  picture.element.addEventListener("mouseleave", () => show(kept));
  picture.element.addEventListener("click", (event) => show((kept = picture.find(event))));
  show(null);
}

/** @param {Loop} selected */
function render(selected) {
  for (const graph of report.graphs) {
    const loop = graph.problem === null ? graph.loops.findIndex((each) => isSamePlace(each, selected)) : -1;
    if (graph.problem === null && loop >= 0) return html("div", { class: "graph" }, withGraph(graph, loop));
  }
  return html("div", { class: "graph" }, withoutGraph(selected));
}

addLoopView({ title: "Dependence graph", render });
