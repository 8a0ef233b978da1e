// Puts the page together.
import { report } from "data.js";
import { html } from "dom.js";
import { loopViews } from "views.js";
// Scripts that add a view of the selected loop, in the order of their tabs:
import "graph/view.js";

const tabs = html("div", { role: "tablist" });
const panel = html("div", { role: "tabpanel" });

/** @param {Loop} loop */
function select(loop) {
  tabs.replaceChildren(
    ...loopViews.map((view) =>
      html("button", { role: "tab", onclick: () => panel.replaceChildren(view.render(loop)) }, view.title),
    ),
  );
}

document.body.append(
  ...report.loops.map((loop) =>
    html("button", { "data-loop-line": loop.line, onclick: () => select(loop) }, `line ${loop.line}`),
  ),
  tabs,
  panel,
);
