// Every exchange, the largest first.
import { PATTERNS } from "cards.js";
import { report, routineAt } from "data.js";
import { html } from "dom.js";
import { bytesText } from "format.js";
import { sizesNote } from "overview.js";
import { placeLink, table } from "widgets.js";

export function exchangesView() {
  const decisions = report.decisions.filter(
    ({ kind, exchange }) => exchange || kind === "exchange",
  );
  if (decisions.length === 0) return html("p", {}, "No nest exchanges data between ranks.");
  decisions.sort((a, b) => (b.exchange?.bytes ?? 0) - (a.exchange?.bytes ?? 0));
  return html(
    "div",
    {},
    html(
      "p",
      {},
      "A size is what all ranks send each time that the place is passed. Follow a line to see who sends to whom.",
    ),
    sizesNote(),
    table(["Where", "What", "Pattern", ">Size", ">Pairs", "Why there"], decisions, (decision) => {
      const { exchange } = decision;
      const figures = exchange
        ? [
            html("span", { title: PATTERNS[exchange.pattern] }, exchange.pattern),
            exchange.bytes === null ? "varies" : bytesText(exchange.bytes),
            exchange.pairs,
            exchange.place,
          ]
        : ["", "", "", ""];
      return [
        html("span", {}, placeLink(decision), " ", html("small", {}, routineAt(decision)?.name)),
        decision.text,
        ...figures,
      ];
    }),
  );
}
