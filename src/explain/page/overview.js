// What is shown beside the source while nothing is selected: counts, and where to look first.
import {
  grouped,
  imbalanceOf,
  isDivided,
  parentOf,
  report,
  runSeconds,
  sum,
  totalsOf,
} from "data.js";
import { html } from "dom.js";
import { bytesText, percentText, plural, valuesText } from "format.js";
import { code, kindBadge, KINDS, note, paged, placeLink } from "widgets.js";

const [UNEVEN, MANY_STATEMENTS, HEAVY_BYTES, HOT_SHARE] = [1.25, 1e4, 1e5, 0.1];

/** @typedef {{place: import("data.js").Line, text: string}} Finding */

/** @returns {Finding[]} */
function hotLines() {
  const lines = (report.profile?.lines ?? []).map((line) => ({ line, ...totalsOf(line) }));
  return lines
    .filter(({ line, seconds }) => line.file !== null && seconds > HOT_SHARE * runSeconds)
    .sort((a, b) => b.seconds - a.seconds)
    .map(({ line, seconds, waiting }) => ({
      place: line,
      text: `Takes ${percentText(seconds / runSeconds)} of the run, and waits for ${percentText(waiting / seconds)} of that.`,
    }));
}

/**
 * @param {Decision} decision
 * @returns {string | false}
 */
function costOf({ text, work, exchange }) {
  if (work?.is_divided && sum(work.statements) > MANY_STATEMENTS && imbalanceOf(work) > UNEVEN)
    return `The busiest rank has ${imbalanceOf(work).toFixed(1)} times the mean work.`;
  if (exchange?.pattern === "pipeline")
    return `Ranks wait for one another's values of ${exchange.variable}, in a pipeline.`;
  const bytes = exchange?.bytes ?? 0;
  return (
    exchange?.pattern !== "shift" &&
    bytes > HEAVY_BYTES &&
    `${text}: ${exchange?.pattern}, ${bytesText(bytes)}.`
  );
}

/**
 * Whether it is the outermost parallel loop of a nest that every rank runs in full.
 * @param {Loop} loop
 */
function isMissed(loop) {
  const isIdle = (/** @type {Loop} */ each) =>
    each.treatment === "replicated" && each.blockers.length === 0;
  /** @type {(each: Loop) => boolean} */
  const sharesNothing = (each) =>
    each.treatment === "replicated" && each.children.every((id) => sharesNothing(report.loops[id]));
  const parent = parentOf(loop);
  return (
    isIdle(loop) && loop.children.length > 0 && sharesNothing(loop) && !(parent && isIdle(parent))
  );
}

/** @returns {Finding[]} the weightiest kinds first */
function findings() {
  const groups = grouped(report.decisions, ({ kind }) => kind === "fallback");
  return [
    ...hotLines(),
    ...(groups.get(true) ?? []).map((place) => ({ place, text: `⚠ ${place.text}` })),
    ...(groups.get(false) ?? [])
      .map((place) => ({ place, text: costOf(place) || "" }))
      .filter(({ text }) => text),
    ...report.loops.filter(isMissed).map((place) => ({
      place,
      text: `The loop over ${place.index} could be shared, but every rank runs all of it.`,
    })),
  ];
}

function legend() {
  const byKind = grouped(report.loops, ({ kind }) => kind);
  const rows = /** @type {LoopKind[]} */ (Object.keys(KINDS)).map((kind) =>
    html(
      "tr",
      {},
      html("td", { class: "number" }, (byKind.get(kind)?.length ?? 0).toLocaleString("en")),
      html("td", {}, kindBadge(kind)),
      html("td", {}, KINDS[kind].meaning),
    ),
  );
  return html("table", { class: "legend" }, rows);
}

export function sizesNote() {
  const [given, assumed] = [valuesText(report.given), valuesText(report.assumed)];
  return note(
    `Figures are for ${plural(report.ranks, "rank")}${given && ` and ${given}`}. `,
    assumed && [`They assume ${assumed}; `, code("--values NAME=N,…"), " gives the real sizes."],
  );
}

export function overview() {
  const list = html("ul", { class: "findings" });
  const byLine = grouped(findings(), ({ place }) => `${place.file}:${place.line}`);
  const found = [...byLine.values()].map(([first]) => first);
  const more = paged(
    list,
    found,
    ({ place, text }) => html("li", {}, placeLink(place), html("span", {}, text)),
    12,
  );
  return html(
    "div",
    {},
    html(
      "h2",
      {},
      `The ranks divide ${report.loops.filter(isDivided).length} of ${plural(report.loops.length, "loop")}`,
    ),
    html(
      "p",
      {},
      "A loop's mark says what it is, by its dependences. Click one, or press ",
      html("kbd", {}, "j"),
      ", to see why.",
    ),
    legend(),
    html(
      "p",
      {},
      "A filled mark, such as ",
      kindBadge("parallel", true),
      ", says that hpfc divides that loop among the ranks: as a pipeline, if it is not parallel. The loops within it then run on each rank's share.",
    ),
    html("h3", {}, "Worth a look"),
    found.length > 0 &&
      Object.keys(report.assumed).length > 0 &&
      note("Bytes and balance rest on the assumed sizes below."),
    found.length > 0 ? [list, more] : note("No fallback, uneven work or heavy exchange was found."),
    html("h3", {}, "Sizes"),
    sizesNote(),
  );
}
