// The source of one file, with a mark on each loop and on each line that something was decided for.
import { timeBar } from "charts.js";
import { decisionsAt, loopsAt, measuredAt, report, runSeconds, sum, totalsOf } from "data.js";
import { html } from "dom.js";
import { bytesText, percentText } from "format.js";
import { state, watch } from "state.js";
import { badgeClass, KINDS, loopBadge, selectLine } from "widgets.js";

// The browser lays out only the chunks in sight.
const CHUNK_LINES = 50;
const MOST_RAILS = 8;
const FIXED_FORM = /\.(f|for|ftn|f77|fpp)$/i;

/**
 * A line as code and a comment or directive.
 * @type {(text: string, isFixed: boolean) => (string | Node)[]}
 */
function coloured(text, isFixed) {
  const start =
    isFixed && /^[c*]/i.test(text)
      ? 0
      : (/^(?:[^'"!]|'[^']*'|"[^"]*")*(?=!)/.exec(text.slice(0, 500))?.[0].length ?? -1);
  if (start < 0 || (isFixed && start === 5)) return [text];
  const rest = text.slice(start);
  return [
    text.slice(0, start),
    html("span", { class: /^.hpf\$/i.test(rest) ? "directive" : "comment" }, rest),
  ];
}

/** @param {Decision[]} decisions */
function labelsOf(decisions) {
  const exchanges = decisions.flatMap(({ exchange }) =>
    exchange && exchange.pairs !== 0 ? [exchange] : [],
  );
  const layouts = decisions.flatMap(({ layout }) => layout ?? []);
  const patterns = new Set(exchanges.map(({ pattern }) => pattern));
  const what = patterns.size === 1 ? exchanges[0].pattern : `${exchanges.length} exchanges`;
  const known = sum(exchanges.map(({ bytes }) => bytes ?? 0));
  return [
    decisions.some(({ kind }) => kind === "fallback") && "⚠ fallback",
    layouts.length > 0 &&
      `▦ ${layouts.length === 1 ? layouts[0].array + layouts[0].formats : `${layouts.length} layouts`}`,
    exchanges.length > 0 && `⇄ ${what} ${known > 0 ? bytesText(known) : ""}`,
  ].flatMap((label) => label || []);
}

/** @type {(place: import("data.js").Line, style: string, label: string) => HTMLElement} */
const lineButton = (place, style, label) =>
  html("button", { class: style, tabindex: -1, onclick: () => selectLine(place) }, label);

/** @param {import("data.js").Line} place */
function badgesAt(place) {
  const loops = loopsAt(place);
  if (loops.length === 0 && decisionsAt(place).some(({ work }) => work?.is_divided))
    return [lineButton(place, badgeClass("parallel", true), `${KINDS.parallel.glyph} elements`)];
  return loops.map((loop) => {
    const badge = loopBadge(loop, loops.length > 1 ? "" : loop.kind);
    badge.dataset.loopLine = String(loop.line);
    return badge;
  });
}

/** @param {import("data.js").Line} place */
function notesAt(place) {
  const decisions = decisionsAt(place);
  const labels = labelsOf(decisions);
  if (
    labels.length === 0 &&
    loopsAt(place).length === 0 &&
    !decisions.some(({ work }) => work?.is_divided)
  )
    labels.push(...new Set(decisions.map(({ kind }) => `ⓘ ${kind}`)));
  const notes = labels.map((label) =>
    lineButton(place, label.startsWith("⚠") ? "remark fallback" : "remark", label),
  );
  for (const { seconds, waiting } of measuredAt(place).map(totalsOf)) {
    const time = lineButton(place, "remark", `${percentText(seconds / (runSeconds || 1))} `);
    time.append(timeBar(seconds / (runSeconds || 1), waiting / (runSeconds || 1)));
    notes.push(time);
  }
  return notes;
}

/** @param {number} file */
function renderFile(file) {
  const { path, lines } = report.files[file];
  const isFixed = FIXED_FORM.test(path);
  /** @type {Loop[]} */
  let open = [];
  const rows = lines.map((text, index) => {
    const place = { file, line: index + 1 };
    open = [...open.filter(({ last_line }) => last_line >= place.line), ...loopsAt(place)];
    const rails = open
      .slice(0, MOST_RAILS)
      .map(({ kind, line }) => html("i", { class: line === place.line ? `${kind} starts` : kind }));
    return html(
      "div",
      { class: "line", "data-line": place.line },
      html("span", { class: "badges" }, badgesAt(place)),
      html("span", { class: "rails" }, rails),
      html("code", {}, coloured(text, isFixed)),
      notesAt(place),
    );
  });
  const element = html("div", { style: `--digits: ${String(lines.length).length}` });
  for (let first = 0; first < rows.length; first += CHUNK_LINES) {
    const chunk = rows.slice(first, first + CHUNK_LINES);
    element.append(html("div", { class: "chunk", style: `--lines: ${chunk.length}` }, chunk));
  }
  return { element, rows };
}

/**
 * Shades the selected loop, and tags both ends of the dependences that block it.
 * @param {HTMLElement[]} rows
 * @returns {HTMLElement[]} the rows that it changed
 */
function markSelection(rows) {
  const { loop, file, line } = state;
  const shaded = loop?.file === file ? rows.slice(loop.line - 1, loop.last_line) : [];
  for (const row of shaded) row.classList.add("is-in-loop");
  rows[line - 1]?.classList.add("is-selected");
  const tagged = (loop?.blockers ?? []).slice(0, 1).flatMap(({ kind, source, sink }) => {
    const ends = source
      ? [
          { end: source, role: "stores" },
          { end: sink, role: kind === "flow" ? "reads" : "stores" },
        ]
      : [{ end: sink, role: "obstacle" }];
    return ends.flatMap(({ end, role }) => {
      const row = end.file === file ? rows[end.line - 1] : undefined;
      row?.append(html("span", { class: "remark end" }, `${role} ${end.reference ?? ""}`));
      return row ?? [];
    });
  });
  return [...shaded, ...tagged, ...rows.slice(Math.max(line - 1, 0), line)];
}

/** @type {(pane: HTMLElement, row: HTMLElement | undefined) => void} */
function reveal(pane, row) {
  if (!row) return;
  const [frame, box] = [pane.getBoundingClientRect(), row.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom - frame.height / 5)
    pane.scrollTop += box.top - frame.top - frame.height / 4;
}

export function sourcePane() {
  const pane = html("div", {
    class: "source",
    tabindex: 0,
    role: "region",
    "aria-label": "Source",
  });
  /** @type {ReturnType<typeof renderFile>[]} */
  const rendered = [];
  /** @type {HTMLElement[]} */
  let marked = [];
  watch(() => {
    if (state.view !== "Source" || report.files.length === 0) return;
    const { element, rows } = (rendered[state.file] ??= renderFile(state.file));
    if (element.parentNode !== pane) pane.replaceChildren(element);
    for (const row of marked) {
      row.className = "line";
      row.querySelectorAll(".end").forEach((tag) => tag.remove());
    }
    marked = markSelection(rows);
    requestAnimationFrame(() => reveal(pane, rows[state.line - 1]));
  });
  return pane;
}
