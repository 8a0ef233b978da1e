// Draws an array with each part in the colour of the rank that owns it.
import { html, svg } from "dom.js";
import { bytesText } from "format.js";
import { rankColour } from "ranks.js";

const [LEFT, TOP, WIDTH, HEIGHT, STRIP] = [58, 22, 260, 140, 30];

/** @typedef {{first: number, last: number, rank: number, start: number, size: number}} Band */

/**
 * @param {Dimension} dimension
 * @param {number} pixels
 * @returns {Band[]}
 */
function bandsOf({ lower, parts }, pixels) {
  const scale = pixels / ((parts.at(-1)?.[1] ?? lower) - lower + 1);
  return parts.map(([first, last, rank]) => ({
    first,
    last,
    rank,
    start: (first - lower) * scale,
    size: (last - first + 1) * scale,
  }));
}

/**
 * The two that are drawn, in their order: the distributed ones if possible.
 * @param {Dimension[]} dimensions
 */
function drawnOf(dimensions) {
  const isCut = (/** @type {number} */ d) => Number(dimensions[d].parts.length > 1);
  return [...dimensions.keys()]
    .sort((a, b) => isCut(b) - isCut(a))
    .slice(0, 2)
    .sort();
}

/** @param {Layout} layout */
function captionOf({ dimensions, bytes, copies, is_schematic }) {
  const drawn = drawnOf(dimensions);
  const shape = dimensions
    .map(({ lower, upper }) => (lower === 1 ? upper : `${lower}:${upper}`))
    .join(" × ");
  return [
    `${shape} elements, ${bytesText(bytes)}. Numbers are ranks.`,
    is_schematic && "Only a run knows the owners; even blocks stand for them.",
    drawn.length > 1 && `Dimension ${drawn[0] + 1} runs down, and ${drawn[1] + 1} across.`,
    dimensions.some(({ parts }, d) => parts.length > 1 && !drawn.includes(d)) &&
      "This is the first slice along the others.",
    dimensions.some(({ parts, upper }) => (parts.at(-1)?.[1] ?? upper) < upper) &&
      "The pattern goes on to the end.",
    copies > 1 && `Each part has ${copies} copies; the first owner is shown.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * The first index of each band that has room for it.
 * @param {Band[]} bands
 * @param {number} room
 */
function ticksOf(bands, room) {
  let free = 0;
  return bands.filter(({ start }) => start >= free && (free = start + room));
}

/** @param {Layout} layout */
export function ownershipPicture(layout) {
  const drawn = drawnOf(layout.dimensions).map((d) => layout.dimensions[d]);
  const isFlat = drawn.length === 1;
  const height = isFlat ? STRIP : HEIGHT;
  const rows = isFlat
    ? [{ first: 0, last: 0, rank: 0, start: 0, size: height }]
    : bandsOf(drawn[0], height);
  const columns = bandsOf(drawn[drawn.length - 1], WIDTH);
  const hidden = layout.dimensions.filter((dimension) => !drawn.includes(dimension));
  const base = hidden.reduce((rank, { parts }) => rank + (parts[0]?.[2] ?? 0), layout.first_rank);
  const cells = rows.flatMap((row) =>
    columns.flatMap((column) => {
      const rank = base + row.rank + column.rank;
      const [x, y] = [LEFT + column.start, TOP + row.start];
      const section = (isFlat ? [column] : [row, column])
        .map(({ first, last }) => `${first}:${last}`)
        .join(", ");
      const fits = row.size >= 9 && column.size >= 3 + 7 * String(rank).length;
      return [
        svg(
          "rect",
          { class: "part", x, y, width: column.size, height: row.size, fill: rankColour(rank) },
          svg("title", {}, `Rank ${rank} owns (${section})`),
        ),
        fits && svg("text", { class: "inside", x: x + column.size / 2, y: y + row.size / 2 }, rank),
      ];
    }),
  );
  const size = {
    width: LEFT + WIDTH + 30,
    viewBox: `0 0 ${LEFT + WIDTH + 30} ${TOP + height + 2}`,
  };
  return html(
    "figure",
    {},
    svg(
      "svg",
      {
        class: "picture ownership",
        role: "img",
        "aria-label": `The ranks that own ${layout.array}`,
        ...size,
      },
      cells,
      ticksOf(columns, 42).map(({ first, start }) =>
        svg("text", { class: "from", x: LEFT + start, y: TOP - 9 }, first),
      ),
      !isFlat &&
        ticksOf(rows, 15).map(({ first, start }) =>
          svg("text", { class: "to", x: LEFT - 5, y: TOP + start + 6 }, first),
        ),
    ),
    html("figcaption", {}, captionOf(layout)),
  );
}
