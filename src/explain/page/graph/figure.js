// The picture with its caption, and the details of what the pointer is over.
import { report } from "data.js";
import { html } from "dom.js";
import { valuesText } from "format.js";
import { detailsOf } from "graph/details.js";
import { exported, plot } from "graph/plot.js";
import { rankColour } from "ranks.js";

/** @typedef {import("graph/projection.js").Cell} Cell */
/** @typedef {import("graph/projection.js").Bundle} Bundle */
/** @typedef {import("graph/projection.js").Projection} Projection */

const HINT = "Point at an arrow or an iteration to see what lies behind it. Click to keep it.";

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

/** @type {(cells: Cell[], owners: (number | null)[]) => number[]} */
function ranksIn(cells, owners) {
  const ranks = new Set(cells.flatMap((cell) => cell.points.map((point) => owners[point])));
  return [...ranks].filter((rank) => rank !== null).sort((a, b) => a - b);
}

/**
 * A trace has the run's sizes, but the report can deal out only those that it was told.
 * @param {Graph} graph
 * @param {number[]} ranks
 */
function rankLegend(graph, ranks) {
  const assumed = valuesText(report.assumed);
  const entry = (/** @type {number} */ rank) =>
    html("span", { class: "graph-rank", style: `--rank: ${rankColour(rank)}` }, `rank ${rank}`);
  return html(
    "div",
    {},
    ranks.map(entry),
    graph.source === "traced" &&
      assumed.length > 0 &&
      ` The ranks assume ${assumed}; --values gives the real sizes.`,
  );
}

/**
 * @param {Graph} graph
 * @param {(number | null)[]} owners
 */
export function figureOf(graph, owners) {
  const frame = html("div", { class: "graph-frame" });
  const caption = html("div", { class: "graph-caption" });
  const details = html("div", { class: "graph-details", "aria-live": "polite" });
  return {
    element: html("div", {}, frame, caption),
    details,

    /** @type {(projection: Projection, showsRanks: boolean) => void} */
    draw(projection, showsRanks) {
      const { cells, bundles } = projection;
      const picture = plot(projection, (cell) => {
        const ranks = showsRanks ? ranksIn([cell], owners) : [];
        return ranks.length === 1 ? rankColour(ranks[0]) : null;
      });
      const hidden = cells.reduce((sum, cell) => sum + cell.within.length, 0);
      frame.replaceChildren(picture.element);
      caption.replaceChildren(
        `${cells.length} points and ${bundles.length} arrows.`,
        hidden > 0 ? ` ${hidden} more dependences stay within single points.` : "",
        showsRanks ? rankLegend(graph, ranksIn(cells, owners)) : "",
      );
      follow(picture, (found) =>
        details.replaceChildren(...(found ? detailsOf(graph, found, owners) : [HINT])),
      );
    },

    /** @param {boolean} isOn */
    showFullSize(isOn) {
      frame.classList.toggle("is-full", isOn);
    },

    /** @param {string} name */
    save(name) {
      const href = URL.createObjectURL(exported(/** @type {SVGSVGElement} */ (frame.firstChild)));
      html("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
  };
}
