// The form in which a matrix for a band is edited.
import { html } from "dom.js";
import { arrowTitle } from "graph/details.js";
import { bandAxes, determinant, formula, identity, reordered } from "graph/unimodular.js";
import { snippet } from "widgets.js";

/** @typedef {import("graph/unimodular.js").Matrix} Matrix */
/** @typedef {import("graph/projection.js").Space} Space */

/**
 * @param {Graph} graph
 * @param {GraphBand} band
 * @param {Matrix} matrix
 * @param {Space} space
 * @returns {(string | HTMLElement)[]}
 */
function verdictOn(graph, band, matrix, space) {
  const [arrow] = space.reversed;
  if (arrow) {
    const [from, to] = [graph.sites[arrow[3]], graph.sites[arrow[5]]];
    return [
      html("strong", {}, "Illegal."),
      ` It reverses ${space.reversed.size} arrows, marked in the picture. One is the ${arrowTitle(graph, arrow)},`,
      ` from ${from.text} on line ${from.line} to ${to.text} on line ${to.line}.`,
    ];
  }
  return [
    html("strong", {}, "Legal"),
    ` in this region. To compile it, and check it for all sizes, put this before line ${graph.loops[band.loop].line}:`,
    snippet(`!HPF$ UNIMODULAR ${matrix.map((row) => `(${row.join(", ")})`).join(", ")}`),
  ];
}

/**
 * @param {Graph} graph
 * @param {GraphBand} band
 * @param {(space: Space | null) => void} preview is given null for the order as written
 * @returns {HTMLElement}
 */
export function matrixEditor(graph, band, preview) {
  const unchanged = identity(band.steps.length);
  const inputs = unchanged.map((row, r) =>
    row.map((value, c) =>
      html("input", {
        type: "number",
        value,
        "aria-label": `row ${r + 1}, column ${c + 1}`,
        oninput: () => preview(judge()),
      }),
    ),
  );
  const loops = unchanged.map(() => html("td", { class: "graph-loop" }));
  const verdict = html("div", { role: "status" });

  /** Describes the matrix as it stands, and returns the space to show for it. */
  function judge() {
    const matrix = inputs.map((row) => row.map((input) => input.valueAsNumber));
    const isWhole = matrix.flat().every(Number.isInteger);
    if (!isWhole || Math.abs(determinant(matrix)) !== 1) {
      for (const cell of loops) cell.replaceChildren();
      const flaw = isWhole
        ? `its determinant is ${determinant(matrix)}, not 1 or -1.`
        : "each entry must be an integer.";
      verdict.replaceChildren(html("strong", {}, "Not unimodular: "), flaw);
      return null;
    }
    const { space, isSerial } = reordered(graph, band, matrix);
    loops.forEach((cell, depth) =>
      cell.replaceChildren(
        html("code", {}, formula(graph, band, matrix[depth])),
        space.reversed.size > 0
          ? ""
          : isSerial[depth]
            ? " serial"
            : html("strong", {}, " parallel"),
      ),
    );
    const isUnchanged = String(matrix) === String(unchanged);
    verdict.replaceChildren(
      ...(isUnchanged
        ? ["This is the order as written. Edit the matrix to preview another."]
        : verdictOn(graph, band, matrix, space)),
    );
    return isUnchanged ? null : space;
  }

  /** @type {(label: string, matrix: Matrix) => HTMLElement} */
  function button(label, matrix) {
    const onclick = () => {
      inputs.forEach((row, r) => row.forEach((input, c) => (input.value = String(matrix[r][c]))));
      preview(judge());
    };
    return html("button", { type: "button", onclick }, label);
  }

  const free = band.set_aside.filter((name) => graph.variables.includes(name));
  const loose =
    free.length > 0 &&
    html(
      "div",
      { class: "graph-caption" },
      `Private or a reduction, and so free to be reordered: ${free.join(", ")}.`,
    );
  judge();
  return html(
    "fieldset",
    { class: "graph-matrix" },
    html("legend", {}, "Reorder the loops by a matrix"),
    html(
      "table",
      {},
      html(
        "tr",
        {},
        bandAxes(graph, band).map((axis) => html("th", {}, graph.axes[axis])),
        html("th", { class: "graph-loop" }, "new loop"),
      ),
      inputs.map((row, r) =>
        html(
          "tr",
          {},
          row.map((input) => html("td", {}, input)),
          loops[r],
        ),
      ),
    ),
    html(
      "div",
      {},
      html(
        "div",
        {},
        band.suggestion && button("Expose parallelism", band.suggestion),
        button("As written", unchanged),
      ),
      verdict,
      loose,
    ),
  );
}
