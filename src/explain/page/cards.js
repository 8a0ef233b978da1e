// One card for each decision, with whatever figures it has.
import { rankBars, trafficMatrix } from "charts.js";
import { imbalanceOf, report, runSeconds, totalsOf } from "data.js";
import { html } from "dom.js";
import { bytesText, countText, percentText, plural, secondsText, valuesText } from "format.js";
import { ownershipPicture } from "ownership.js";
import { facts, note, placeLink, snippet } from "widgets.js";

/** @type {Record<string, string>} */
const HEADINGS = {
  partition: "Work",
  reorder: "Within a rank",
  once: "On one rank",
  fallback: "⚠ Fallback",
};

/** @type {Record<string, string>} */
export const PATTERNS = {
  shift: "each rank gets edges from its neighbours",
  pipeline: "each rank waits for edges from the one before",
  broadcast: "one rank's data goes to the others",
  gather: "one rank gets data from the others",
  "all-gather": "every rank gets the others' parts",
  "all-to-all": "every rank sends something different to many",
  "point-to-point": "each rank has one or two partners",
  reduction: "the ranks combine their values",
  remapping: "elements move to their new owners",
  schedule: "each rank gets or sends just the elements that its subscripts name",
  none: "nothing moves at these sizes",
};

export const ORIGINS = {
  given: "Given by a directive",
  inferred: "Inferred by hpfc",
  inherited: "Inherited from the caller",
};

/** @param {Work} work */
function workBody(work) {
  const values = valuesText(work.values);
  return [
    note(
      `Statements that each rank runs, each time${values && `, for ${values}`}. `,
      work.is_divided && `The busiest has ${imbalanceOf(work).toFixed(2)} times the mean`,
      work.is_divided && (work.is_evened ? ", after cuts for equal work." : "."),
    ),
    rankBars(work.statements, countText),
  ];
}

/** @param {Exchange} exchange */
function sizeText({ bytes, pairs, transfers, pattern }) {
  if (bytes === null || pairs === null)
    return "It depends on the subscripts; a profile measures it.";
  if (pairs === 0) return "0 B";
  if (!transfers && (pattern === "reduction" || pattern === "broadcast"))
    return `${bytesText(bytes / pairs)} to each rank, each time`;
  return `${bytesText(bytes)} between ${plural(pairs, "pair")} of ranks, each time`;
}

/** @param {Exchange} exchange */
function exchangeBody(exchange) {
  const sets = Object.entries(exchange.sets ?? {}).map(
    ([reference, set]) => `${reference}:\n  ${set ?? "too complex"}`,
  );
  return [
    facts([
      ["Pattern", [html("b", {}, exchange.pattern), `: ${PATTERNS[exchange.pattern]}`]],
      ["Size", sizeText(exchange)],
      ["Place", exchange.place],
    ]),
    exchange.pairs !== 0 &&
      exchange.transfers &&
      trafficMatrix(exchange.transfers, report.ranks, Math.min(200, 30 * report.ranks)),
    sets.length > 0 &&
      html("details", {}, html("summary", {}, "The isl sets"), html("pre", {}, sets.join("\n"))),
  ];
}

/**
 * @param {Decision} decision
 * @param {number} line the one that the reader is at; a decision elsewhere says where it is
 */
export function decisionCard(decision, line) {
  const { kind, text, layout, work, exchange } = decision;
  return html(
    "section",
    { class: `card ${kind}` },
    html("h4", {}, HEADINGS[kind] ?? kind, decision.line !== line && [" · ", placeLink(decision)]),
    html("p", {}, text),
    layout && [
      note(ORIGINS[layout.origin]),
      snippet(layout.directives.join("\n")),
      ownershipPicture(layout),
    ],
    work && workBody(work),
    exchange && exchangeBody(exchange),
  );
}

/** @param {ProfileLine} line */
export function measuredCard(line) {
  const { seconds, waiting, messages, bytes } = totalsOf(line);
  return html(
    "section",
    { class: "card" },
    html(
      "h4",
      {},
      `Measured on ${plural(line.seconds.length, "rank")}, for the nest on line ${line.line}`,
    ),
    facts([
      ["Time", `${secondsText(seconds)}, ${percentText(seconds / (runSeconds || 1))} of the run`],
      ["Waiting", `${secondsText(waiting)} of that (hatched)`],
      ["Sent", `${bytesText(bytes)} in ${plural(messages, "message")}`],
    ]),
    rankBars(line.seconds, secondsText, line.waiting_seconds),
  );
}
