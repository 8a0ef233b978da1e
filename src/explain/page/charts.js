// Pictures of numbers: one bar for each rank, and who sends how much to whom.
import { grouped, most, sum } from "data.js";
import { html, svg } from "dom.js";
import { bytesText } from "format.js";
import { rankColour } from "ranks.js";

const MOST_CELLS = 64;

/**
 * @param {number[]} values one for each rank
 * @param {(value: number) => string} spell
 * @param {number[]} [waiting] the part of each value that is drawn hatched
 */
export function rankBars(values, spell, waiting) {
  const top = most(values) || 1;
  const labelEvery = Math.ceil(values.length / 16);
  const isFew = values.length <= 7;
  const colourOf = (/** @type {number} */ rank) => (isFew ? rankColour(rank) : "var(--accent)");
  const bars = values.map((value, rank) => {
    const title = `Rank ${rank}: ${spell(value)}${waiting ? `, of which ${spell(waiting[rank])} waiting` : ""}`;
    const wait =
      waiting &&
      html("span", { class: "waiting", style: `height: ${(100 * waiting[rank]) / (value || 1)}%` });
    return html(
      "div",
      { title, "data-rank": rank % labelEvery === 0 && rank },
      isFew && html("small", {}, spell(value)),
      html(
        "div",
        { style: `height: ${(56 * value) / top}px; background: ${colourOf(rank)}` },
        wait,
      ),
    );
  });
  const [least, greatest] = [spell(Math.min(...values)), spell(most(values))];
  const label =
    least === greatest ? `${least} on each rank` : `By rank, from ${least} to ${greatest}`;
  return html(
    "figure",
    {},
    html("div", { class: "bars", role: "img", "aria-label": label }, bars),
    html("figcaption", {}, label),
  );
}

/**
 * A share of the run's time, with its waiting hatched.
 * @type {(share: number, waitingShare: number) => HTMLElement}
 */
export const timeBar = (share, waitingShare) =>
  html(
    "span",
    { class: "time-bar" },
    html("span", { style: `width: ${100 * (share - waitingShare)}%` }),
    html("span", { class: "waiting", style: `width: ${100 * waitingShare}%` }),
  );

/**
 * Senders are rows, and receivers columns. With many ranks, a cell stands for several.
 * @param {Transfer[]} transfers
 * @param {number} ranks
 * @param {number} size the most pixels that a side may take
 */
export function trafficMatrix(transfers, ranks, size) {
  const group = Math.ceil(ranks / MOST_CELLS);
  const count = Math.ceil(ranks / group);
  const side = Math.min(size / count, 64);
  const margin = 34;
  const indexOf = (/** @type {number} */ rank) => Math.floor(rank / group);
  const cells = [...grouped(transfers, ([from, to]) => indexOf(from) * count + indexOf(to))].map(
    ([key, members]) => ({
      row: Math.floor(key / count),
      column: key % count,
      bytes: sum(members.map(([, , bytes]) => bytes)),
    }),
  );
  const top = most(cells.map(({ bytes }) => bytes)) || 1;
  const named = (/** @type {number} */ index) =>
    group > 1
      ? `ranks ${index * group}–${Math.min(ranks, (index + 1) * group) - 1}`
      : `rank ${index}`;
  const middle = (/** @type {number} */ index) => margin + (index + 0.5) * side;
  const squares = cells.flatMap(({ row, column, bytes }) => [
    svg(
      "rect",
      {
        class: "cell",
        x: margin + column * side,
        y: margin + row * side,
        width: side,
        height: side,
        "fill-opacity": 0.1 + (0.6 * bytes) / top,
      },
      svg("title", {}, `${named(row)} to ${named(column)}: ${bytesText(bytes)}`),
    ),
    side >= 48 &&
      svg("text", { class: "inside", x: middle(column), y: middle(row) }, bytesText(bytes)),
  ]);
  const ticks = Array.from({ length: count }, (_, index) => index)
    .filter((index) => index % Math.ceil(20 / side) === 0)
    .flatMap((index) => [
      svg("text", { x: middle(index), y: margin - 8 }, index * group),
      svg("text", { x: margin - 11, y: middle(index) }, index * group),
    ]);
  const [extent, centre] = [margin + count * side + 1, middle((count - 1) / 2)];
  return html(
    "figure",
    {},
    svg(
      "svg",
      {
        class: "picture matrix",
        width: extent,
        viewBox: `0 0 ${extent} ${extent}`,
        role: "img",
        "aria-label": "Bytes from rank to rank",
      },
      svg("rect", {
        class: "frame",
        x: margin,
        y: margin,
        width: count * side,
        height: count * side,
      }),
      svg("text", { x: centre, y: 8 }, "to rank"),
      svg("text", { transform: `translate(7 ${centre}) rotate(-90)` }, "from rank"),
      ticks,
      squares,
    ),
    side < 48 && html("figcaption", {}, `The strongest colour is ${bytesText(top)}.`),
  );
}
