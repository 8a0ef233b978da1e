// The panel beside the source: the selected loop with its tabs, the selected line, or the overview.
import { decisionCard, measuredCard } from "cards.js";
import { decisionsAt, measuredAt, report } from "data.js";
import { html } from "dom.js";
import { overview } from "overview.js";
import { go, state, watch } from "state.js";
import { loopViews } from "views.js";
import { code, link, tabList } from "widgets.js";

/** @param {...import("dom.js").Child} title */
const heading = (...title) => [
  link("← Overview", () => go({ loop: null, line: 0 })),
  html("h2", {}, title),
];

/** @param {Loop} loop */
function loopHeading(loop) {
  const title = loop.index === "while" ? ["DO WHILE"] : ["Loop over ", code(loop.index)];
  return heading(
    ...title,
    html("small", {}, ` line ${loop.line} of ${report.routines[loop.routine].name}`),
  );
}

function lineCards() {
  return [
    ...measuredAt(state).map(measuredCard),
    ...decisionsAt(state).map((decision) => decisionCard(decision, state.line)),
  ];
}

export function inspector() {
  const tabs = tabList(
    "Views of the loop",
    loopViews.map(({ title }) => title),
    (tab) => go({ tab }, true),
  );
  const head = html("header");
  const panel = html("div", { role: "tabpanel" });
  const element = html(
    "aside",
    { class: "inspector", "aria-label": "Details" },
    head,
    tabs.element,
    panel,
  );
  let shown = "";
  watch(() => {
    const { loop, file, line } = state;
    const tab = loop && state.tab in loopViews ? state.tab : 0;
    const key = loop ? `${loop.id} ${tab}` : `${file}:${line}`;
    if (key === shown) return;
    shown = key;
    const cards = loop ? [] : lineCards();
    tabs.mark(tab);
    tabs.element.hidden = !loop;
    element.classList.toggle("is-wide", tab > 0);
    head.replaceChildren(
      ...(loop ? loopHeading(loop) : cards.length > 0 ? heading(`Line ${line}`) : []),
    );
    panel.replaceChildren(
      ...(loop ? [loopViews[tab].render(loop)] : cards.length > 0 ? cards : [overview()]),
    );
    element.scrollTop = 0;
  });
  return element;
}
