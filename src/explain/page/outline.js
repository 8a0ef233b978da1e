// The routines, each with the profile of its loop nests.
import { grouped, report } from "data.js";
import { html } from "dom.js";
import { fileName } from "format.js";
import { go, state, watch } from "state.js";
import { link, loopBadge } from "widgets.js";

/**
 * A loop shares its row with its only inner loop; several inner loops get rows of their own.
 * @param {number} id
 * @param {number} indent
 * @returns {HTMLElement[]}
 */
function nestRows(id, indent) {
  const chain = [report.loops[id]];
  let { children } = chain[0];
  for (; children.length === 1; { children } = report.loops[children[0]])
    chain.push(report.loops[children[0]]);
  const badges = chain.map((loop) => loopBadge(loop, loop.index));
  const row = html(
    "div",
    { class: "nest", style: `--indent: ${Math.min(indent, 6)}`, "data-line": chain[0].line },
    badges,
  );
  return [row, ...children.flatMap((child) => nestRows(child, indent + 1))];
}

/** @type {(file: number, line: number) => () => void} */
const jump = (file, line) => () => go({ file, line, loop: null });

/** @param {Routine} routine */
function routineSection({ name, kind, file, line, loops }) {
  const rows = loops.flatMap((id) => nestRows(id, 0));
  const title = html("h3", { title: kind }, link(name, jump(file ?? 0, line)));
  return html("section", { "data-name": name, style: `--lines: ${rows.length + 1}` }, title, rows);
}

export function outline() {
  const byFile = grouped(report.routines, ({ file }) => file);
  const list = html(
    "div",
    {},
    report.files.flatMap(({ path }, file) => [
      report.files.length > 1 && html("h2", { title: path }, link(fileName(file), jump(file, 1))),
      ...(byFile.get(file) ?? []).map(routineSection),
    ]),
  );
  const matches = () => [...list.querySelectorAll("section")].filter((section) => !section.hidden);
  const search = html("input", {
    type: "search",
    placeholder: "Find a routine",
    "aria-label": "Find a routine",
    oninput() {
      for (const section of list.querySelectorAll("section"))
        section.hidden = !section.dataset.name?.includes(search.value.trim().toLowerCase());
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key === "Enter") matches()[0]?.querySelector("button")?.click();
      if (event.key === "Enter" || event.key === "Escape") search.blur();
    },
  });
  watch(() => {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const badge = state.loop && list.querySelector(`[data-loop="${state.loop.id}"]`);
    badge?.setAttribute("aria-current", "true");
    requestAnimationFrame(() => badge?.scrollIntoView({ block: "nearest" }));
  });
  return html("nav", { class: "outline", "aria-label": "Routines" }, search, list);
}
