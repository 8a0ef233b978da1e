// Every array's layout, routine by routine. Arrays that lie alike share a card.
import { ORIGINS } from "cards.js";
import { grouped, report, routineAt } from "data.js";
import { html } from "dom.js";
import { sizesNote } from "overview.js";
import { ownershipPicture } from "ownership.js";
import { code, note, paged, placeLink, snippet } from "widgets.js";

/** @typedef {Decision & {layout: Layout}} LayoutDecision */

/** @param {LayoutDecision[]} alike */
function layoutCard(alike) {
  const { layout } = alike[0];
  const directives = new Set(alike.flatMap((each) => each.layout.directives));
  return html(
    "section",
    { class: "card" },
    html(
      "h3",
      {},
      code(alike.map((each) => each.layout.array).join(", ")),
      " ",
      html("small", {}, layout.formats),
    ),
    note(`${ORIGINS[layout.origin]} · `, placeLink(alike[0])),
    ownershipPicture(layout),
    snippet([...directives].join("\n")),
  );
}

/** @type {(routine: Routine, decisions: LayoutDecision[]) => HTMLElement} */
function routineSection({ name, kind, replicated }, decisions) {
  const groups = grouped(decisions, ({ layout }) =>
    JSON.stringify({ ...layout, array: null, directives: layout.directives[0].includes(" RE") }),
  );
  const cards = html("div", { class: "cards" });
  const more = paged(cards, [...groups.values()], layoutCard, 24);
  const whole = replicated.flatMap(({ array, because }, index) => [
    index > 0 && ", ",
    code(array),
    because && ` (${because})`,
  ]);
  return html(
    "section",
    {},
    html("h2", {}, html("small", {}, `${kind} `), name),
    cards,
    more,
    whole.length > 0 && html("p", {}, "Whole on every rank: ", whole),
  );
}

export function layoutsView() {
  const decisions = /** @type {LayoutDecision[]} */ (
    report.decisions.filter(({ layout }) => layout)
  );
  const byRoutine = grouped(decisions, (each) => each.layout.routine ?? routineAt(each)?.id);
  const routines = report.routines.filter(
    ({ id, replicated }) => byRoutine.has(id) || replicated.length > 0,
  );
  const sections = html("div");
  const more = paged(
    sections,
    routines,
    (routine) => routineSection(routine, byRoutine.get(routine.id) ?? []),
    30,
  );
  return html(
    "div",
    {},
    html(
      "p",
      {},
      decisions.length > 0
        ? "To fix or change a layout, paste its directive after the array's declaration."
        : "No array is distributed.",
    ),
    sizesNote(),
    sections,
    more,
  );
}
