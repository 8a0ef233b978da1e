// Numbers and places, as the page spells them.
import { report } from "data.js";

/**
 * @param {number} value
 * @param {string[]} units each 1000 times the one before
 */
function scaled(value, units) {
  let unit = 0;
  for (; value >= 999.5 && unit < units.length - 1; unit++) value /= 1000;
  return `${Number(value.toPrecision(3))}${units[unit]}`;
}

/** @param {number} bytes */
export const bytesText = (bytes) => scaled(bytes, [" B", " kB", " MB", " GB", " TB"]);

/** @param {number} count */
export const countText = (count) => scaled(count, ["", " k", " M", " G", " T"]);

/** @param {number} seconds */
export const secondsText = (seconds) => scaled(seconds * 1e6, [" µs", " ms", " s"]);

/** @param {number} fraction */
export const percentText = (fraction) =>
  fraction > 0 && fraction < 0.005 ? "<1%" : `${Math.round(100 * fraction)}%`;

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Record<string, number>} values */
export const valuesText = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");

/** @param {Lag} lag */
export function lagText({ least, greatest }) {
  if (least === null) return greatest === null ? "any" : `at most ${greatest}`;
  if (greatest === null) return `at least ${least}`;
  return least === greatest ? `${least}` : `${least} to ${greatest}`;
}

/** @param {number} file */
export const fileName = (file) => report.files[file].path.split("/").at(-1) ?? "";

/** @param {import("data.js").Line} place */
export function placeText({ file, line }) {
  if (file === null) return "the program";
  return report.files.length > 1 ? `${fileName(file)}:${line}` : `line ${line}`;
}
