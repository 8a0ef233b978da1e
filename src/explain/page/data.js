// The report that the page shows, and the ways in which its parts are looked up.

/** @type {HpfcReport} */
export const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** @typedef {{file: number | null, line: number}} Line */

/**
 * @template {Line} T
 * @param {T[]} items
 * @returns {(place: Line) => T[]}
 */
function byLine(items) {
  /** @type {Map<string, T[]>} */
  const groups = grouped(items, ({ file, line }) => `${file}:${line}`);
  return ({ file, line }) => groups.get(`${file}:${line}`) ?? [];
}

/**
 * @template T, Key
 * @param {T[]} items
 * @param {(item: T) => Key} keyOf
 * @returns {Map<Key, T[]>}
 */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const loopsAt = byLine(report.loops);
export const decisionsAt = byLine(report.decisions);
export const measuredAt = byLine(report.profile?.lines ?? []);
const decisionsByLoop = grouped(report.decisions, (decision) => decision.loop);

/**
 * Those about the loop, and about the statements that lie in no loop within it.
 * @param {Loop} loop
 */
export const decisionsOf = (loop) => decisionsByLoop.get(loop.id) ?? [];

/** @param {Loop} loop */
export const parentOf = (loop) => (loop.parent === null ? null : report.loops[loop.parent]);

/** @param {Loop} loop */
export const isDivided = (loop) => loop.treatment === "shared" || loop.treatment === "pipeline";

/**
 * The innermost one: hosts come before what they contain.
 * @param {Line} place
 */
export const routineAt = ({ file, line }) =>
  report.routines.findLast(
    (each) => each.file === file && each.line <= line && line <= each.last_line,
  );

/** @param {number[]} values */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @param {number[]} values */
export const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);

/**
 * The busiest rank's work over the mean.
 * @param {Work} work
 */
export const imbalanceOf = ({ statements }) =>
  (most(statements) * statements.length) / sum(statements) || 1;

/**
 * Times are means of the ranks, and traffic is their sum.
 * @param {ProfileLine} line
 */
export function totalsOf(line) {
  return {
    seconds: sum(line.seconds) / line.seconds.length,
    waiting: sum(line.waiting_seconds) / line.seconds.length,
    messages: sum(line.messages) + sum(line.collective_messages),
    bytes: sum(line.bytes) + sum(line.collective_bytes),
  };
}

export const runSeconds = sum(report.profile?.lines.map((line) => totalsOf(line).seconds) ?? []);
