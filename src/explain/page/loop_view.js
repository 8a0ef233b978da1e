// The first tab of a loop: what the loop is, and apart from that, what hpfc did with it.
import { decisionCard, measuredCard } from "cards.js";
import { decisionsOf, isDivided, measuredAt, parentOf, report } from "data.js";
import { html } from "dom.js";
import { lagText } from "format.js";
import { go, selectLoop } from "state.js";
import { addLoopView } from "views.js";
import { code, facts, kindBadge, KINDS, link, paged } from "widgets.js";

/**
 * The link shows the line and keeps the loop selected.
 * @param {End} end
 */
function endText(end) {
  const show = () => go({ file: end.file ?? 0, line: end.line });
  return [end.reference && code(end.reference), " on ", link(`line ${end.line}`, show)];
}

/** @param {Blocker} blocker */
function blockerCard({
  kind,
  is_certain,
  text,
  variable,
  source,
  sink,
  distance,
  remedy,
  function: lags,
}) {
  const heading = variable
    ? [`${is_certain ? "" : "Possible "}${kind} dependence on `, code(variable)]
    : ["Obstacle"];
  return html(
    "section",
    { class: "card blocker" },
    html("h4", {}, heading),
    (!variable || !is_certain) && html("p", {}, text),
    facts([
      ["Stored", source && endText(source)],
      [kind === "flow" ? "Read" : "Stored again", source && endText(sink)],
      [
        "Distance",
        variable &&
          (distance.map((lag) => `${lagText(lag)} in ${lag.index}`).join(", ") || "not known"),
      ],
      ["Remedy", remedy],
    ]),
    lags &&
      html(
        "details",
        {},
        html("summary", {}, "The distance at each read, from isl"),
        html("pre", {}, lags),
      ),
  );
}

/** @type {<T>(items: T[], spell: (item: T) => import("dom.js").Child[]) => import("dom.js").Child[]} */
const listed = (items, spell) =>
  items.flatMap((item, index) => [index > 0 && ", ", ...spell(item)]);

/** @param {Loop} loop */
function verdictOf(loop) {
  const isInDoubt =
    loop.blockers.length > 0 &&
    loop.blockers.every(({ variable, is_certain }) => variable && !is_certain);
  const swaps = loop.interchanges.map((id) => report.loops[id]);
  for (let outer = parentOf(loop); outer; outer = parentOf(outer))
    if (outer.interchanges.includes(loop.id)) swaps.unshift(outer);
  return [
    html(
      "p",
      {},
      kindBadge(loop.kind),
      " ",
      isInDoubt
        ? "hpfc cannot show that its iterations are independent."
        : KINDS[loop.kind].meaning,
      loop.is_asserted && " INDEPENDENT says so; hpfc cannot prove it.",
    ),
    facts([
      [
        "Private",
        listed(loop.private, (name) => [
          code(name),
          loop.last_values.includes(name) && " (read afterwards)",
        ]),
      ],
      [
        "Reductions",
        listed(loop.reductions, ({ variable, operation }) => [
          `${operation} into `,
          code(variable),
        ]),
      ],
      ["Needs a copy", listed(loop.copied, (name) => ["of the old ", code(name)])],
      [
        "Interchange",
        listed(swaps, (other) => [
          other === swaps[0] && "legal with ",
          link(`${other.index} on line ${other.line}`, () => selectLoop(other)),
        ]),
      ],
    ]),
    ...loop.blockers.map(blockerCard),
  ];
}

/**
 * The loop at which the decisions about this one's nest are recorded.
 * @param {Loop} loop
 */
function rootOf(loop) {
  if (loop.treatment === "replicated" || loop.treatment === "unused") return null;
  let root = /** @type {Loop | null} */ (loop);
  while (root && !decisionsOf(root).some(({ work }) => work)) root = parentOf(root);
  return root === loop ? null : root;
}

/** @param {Loop} loop */
function render(loop) {
  const root = rootOf(loop);
  const cards = html("div");
  const decisions = [...(root ? decisionsOf(root) : []), ...decisionsOf(loop)];
  const more = paged(cards, decisions, (decision) => decisionCard(decision, loop.line), 20);
  return html(
    "div",
    {},
    html("h3", {}, "What it is"),
    verdictOf(loop),
    html("h3", {}, "What hpfc did"),
    html("p", {}, isDivided(loop) && [kindBadge(loop.kind, true), " "], loop.treatment_text),
    measuredAt(root ?? loop).map(measuredCard),
    cards,
    more,
  );
}

addLoopView({ title: "Explanation", render });
