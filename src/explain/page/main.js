// Puts the page together: a bar of views, and the one that is chosen.
import { report } from "data.js";
import { html } from "dom.js";
import { exchangesView } from "exchanges_view.js";
import { fileName, plural } from "format.js";
import { inspector } from "inspector.js";
import { listenToKeys, switchTheme } from "keys.js";
import { layoutsView } from "layouts_view.js";
import { outline } from "outline.js";
import { profileView } from "profile_view.js";
import { sourcePane } from "source.js";
import { go, state, watch } from "state.js";
import { tabList } from "widgets.js";
// Scripts that add a view of the selected loop, in the order of their tabs:
import "loop_view.js";
import "graph/view.js";

/** @param {() => HTMLElement} view */
const asSheet = (view) => () => html("div", { class: "sheet", tabindex: 0 }, view());

/** @type {Record<string, () => HTMLElement>} */
const VIEWS = {
  Source: () => html("div", { class: "workbench" }, outline(), sourcePane(), inspector()),
  Layouts: asSheet(layoutsView),
  Exchanges: asSheet(exchangesView),
  Profile: asSheet(profileView),
};

const names = Object.keys(VIEWS);
const tabs = tabList("Views", names, (index) => go({ view: names[index] }));
const keys = listenToKeys(names);
const title = html("h1");
const main = html("main");
document.body.append(
  html(
    "header",
    { class: "bar" },
    title,
    tabs.element,
    html("button", { onclick: () => keys.showModal() }, "Keys"),
    html("button", { onclick: switchTheme }, "Light / dark"),
  ),
  main,
  keys,
);

/** @type {Map<string, HTMLElement>} each is made when it is first shown */
const made = new Map();
watch(() => {
  const view = names.includes(state.view) ? state.view : names[0];
  if (!made.has(view)) made.set(view, main.appendChild(VIEWS[view]()));
  for (const [name, element] of made) element.hidden = name !== view;
  tabs.mark(names.indexOf(view));
  const file = report.files.length > 0 ? fileName(state.file) : "";
  title.replaceChildren(file, html("small", {}, ` on ${plural(report.ranks, "rank")}`));
  document.title = `${file} · hpfc explain`;
});
