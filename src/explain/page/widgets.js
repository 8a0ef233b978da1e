// Small parts that several views use.
import { isDivided, loopsAt } from "data.js";
import { html } from "dom.js";
import { placeText } from "format.js";
import { go, selectLoop } from "state.js";

/** Each kind has a shape and a word as well as a colour. */
export const KINDS = {
  parallel: { glyph: "∥", meaning: "Its iterations can run in any order." },
  reduction: {
    glyph: "Σ",
    meaning: "Its iterations can run in any order, and combine their results.",
  },
  pipelined: { glyph: "⇉", meaning: "Each iteration needs the one before, but can overlap it." },
  serial: { glyph: "↓", meaning: "Its iterations must run one after another." },
};

/**
 * @param {LoopKind} kind
 * @param {boolean} isFilled
 */
export const badgeClass = (kind, isFilled) => `badge ${kind}${isFilled ? " is-filled" : ""}`;

/** @type {(kind: LoopKind, isFilled?: boolean) => HTMLElement} */
export const kindBadge = (kind, isFilled = false) =>
  html("span", { class: badgeClass(kind, isFilled) }, `${KINDS[kind].glyph} ${kind}`);

/**
 * Selects a loop. It is filled where the ranks divide the loop's iterations. There are too many for
 * the Tab key, so the keys of keys.js step through them.
 * @param {Loop} loop
 * @param {string} label
 */
export function loopBadge(loop, label) {
  const title = `${loop.index} on line ${loop.line}: ${loop.kind}${isDivided(loop) ? ", divided among the ranks" : ""}`;
  const attributes = {
    class: badgeClass(loop.kind, isDivided(loop)),
    title,
    tabindex: -1,
    "data-loop": loop.id,
  };
  return html(
    "button",
    { ...attributes, onclick: () => selectLoop(loop) },
    `${KINDS[loop.kind].glyph} ${label}`,
  );
}

/** @param {import("data.js").Line} place */
export function selectLine(place) {
  go({
    view: "Source",
    file: place.file ?? 0,
    line: place.line,
    loop: loopsAt(place)[0] ?? null,
    tab: 0,
  });
}

/** @type {(label: string, action: () => void) => HTMLElement} */
export const link = (label, action) => html("button", { class: "link", onclick: action }, label);

/** @param {import("data.js").Line} place */
export const placeLink = (place) => link(placeText(place), () => selectLine(place));

/** @param {string} text */
export const code = (text) => html("code", {}, text);

/** @param {...(import("dom.js").Child | import("dom.js").Child[])} children */
export const note = (...children) => html("p", { class: "note" }, ...children);

/**
 * Text to paste, with a button that copies it.
 * @param {string} text
 */
export function snippet(text) {
  const pre = html("pre", {}, text);
  const button = html("button", { onclick: copy }, "Copy");
  async function copy() {
    getSelection()?.selectAllChildren(pre);
    await navigator.clipboard.writeText(text).then(
      () => (button.textContent = "Copied"),
      () => (button.textContent = "Selected"),
    );
  }
  return html("div", { class: "snippet" }, pre, button);
}

/** @param {[string, import("dom.js").Child | import("dom.js").Child[]][]} rows those without a value are left out */
export function facts(rows) {
  const shown = rows.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return html(
    "dl",
    {},
    shown.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
  );
}

/**
 * Fills `container` with the first items. The button, which is returned, adds more.
 * @template T
 * @param {HTMLElement} container
 * @param {T[]} items
 * @param {(item: T) => Node} render
 * @param {number} [pageSize]
 */
export function paged(container, items, render, pageSize = 100) {
  let shown = 0;
  const more = html("button", { class: "more", onclick: showMore });
  function showMore() {
    container.append(...items.slice(shown, (shown += pageSize)).map(render));
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
  }
  showMore();
  return more;
}

/**
 * @template T
 * @param {string[]} headings one that starts with ">" is over numbers
 * @param {T[]} items
 * @param {(item: T) => import("dom.js").Child[]} cellsOf
 */
export function table(headings, items, cellsOf) {
  const align = (/** @type {number} */ column) => ({
    class: headings[column].startsWith(">") && "number",
  });
  const head = html(
    "tr",
    {},
    headings.map((heading, column) => html("th", align(column), heading.replace(">", ""))),
  );
  const body = html("tbody");
  const more = paged(body, items, (item) =>
    html(
      "tr",
      {},
      cellsOf(item).map((cell, column) => html("td", align(column), cell)),
    ),
  );
  return html("div", {}, html("table", { class: "listing" }, html("thead", {}, head), body), more);
}

/**
 * A row of tabs, in which the arrow keys move.
 * @param {string} label
 * @param {string[]} titles
 * @param {(index: number) => void} choose
 */
export function tabList(label, titles, choose) {
  const tabs = titles.map((title, index) =>
    html("button", { role: "tab", onclick: () => choose(index) }, title),
  );
  /** @param {KeyboardEvent} event */
  function move(event) {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (tabs.findIndex((tab) => tab === event.target) + step) % tabs.length;
    choose(next);
    tabs[next].focus();
  }
  return {
    element: html("div", { role: "tablist", "aria-label": label, onkeydown: move }, tabs),
    /** @param {number} selected */
    mark(selected) {
      tabs.forEach((tab, index) => {
        tab.ariaSelected = String(index === selected);
        tab.tabIndex = index === selected ? 0 : -1;
      });
    },
  };
}
