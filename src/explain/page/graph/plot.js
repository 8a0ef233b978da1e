// Draws a projection as SVG. All arrows of a kind are one path, and the pointer is matched to them by
// arithmetic, so a picture of many thousands stays quick. Styles are attributes, so that the picture
// looks the same in a file of its own.
import { svg } from "dom.js";
import { KINDS } from "graph/kinds.js";

/** @typedef {import("graph/projection.js").Cell} Cell */
/** @typedef {import("graph/projection.js").Bundle} Bundle */
/** @typedef {import("graph/projection.js").Projection} Projection */
/** @typedef {[number, number]} Spot */
/** @typedef {[start: Spot, control: Spot, end: Spot]} Curve */

/**
 * @typedef {object} Plot
 * @property {SVGSVGElement} element
 * @property {(event: MouseEvent) => Cell | Bundle | null} find what lies under the pointer
 * @property {(found: Cell | Bundle | null) => void} highlight
 */

const PITCH = 48;
const RADIUS = 6;
const MOST_LABELS = 20;
const HIGHLIGHT = "#e69f00";

/** @type {(a: number, b: number) => number} */
const gcd = (a, b) => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/**
 * Places the indices of one axis. Statements outside its loops come before the first.
 * @param {(number | null)[]} indices
 */
function scaleOf(indices) {
  const values = [...new Set(indices)].filter((index) => index !== null).sort((a, b) => a - b);
  const stride = values.reduce((common, value) => gcd(common, value - values[0]), 0) || 1;
  const margin = indices.includes(null) ? 1 : 0;
  /** @type {(index: number | null) => number} */
  const at = (index) => (index === null ? 0 : PITCH * (margin + (index - values[0]) / stride));
  const every = Math.ceil(values.length / MOST_LABELS);
  const labelled = [...(margin ? [null] : []), ...values.filter((_, i) => i % every === 0)];
  return { at, labelled, length: at(values.at(-1) ?? null) };
}

/**
 * An arrow bows out where a straight one would run through other points.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} kind
 * @returns {Curve}
 */
function curveOf([x0, y0], [x1, y1], kind) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const skipped = gcd(dx / PITCH, dy / PITCH) - 1;
  const bend = KINDS[kind].bend;
  const bow = PITCH * (2 * bend + (bend < 0 ? -0.5 : 0.5) * Math.min(Math.sqrt(skipped), 2));
  const length = Math.hypot(dx, dy);
  /** @type {Spot} */
  const control = [(x0 + x1) / 2 + (bow * dy) / length, (y0 + y1) / 2 - (bow * dx) / length];
  return [toward([x0, y0], control, RADIUS + 1), control, toward([x1, y1], control, RADIUS + 1)];
}

/** @type {(from: Spot, to: Spot, distance: number) => Spot} */
function toward([x0, y0], [x1, y1], distance) {
  const share = distance / Math.hypot(x1 - x0, y1 - y0);
  return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
}

/** @type {(...spots: Spot[]) => string} */
const written = (...spots) =>
  spots.map(([x, y]) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`).join(" ");

/** @type {(curve: Curve) => string} */
const shaftOf = ([start, control, end]) =>
  `M${written(start)}Q${written(control, toward(end, control, 4))}`;

/** @type {(curve: Curve) => string} */
function headOf([, control, end]) {
  const [x, y] = toward(end, control, 8);
  const [dx, dy] = [0.4 * (end[1] - y), 0.4 * (x - end[0])];
  return `M${written(end, [x + dx, y + dy], [x - dx, y - dy])}Z`;
}

/** @type {(curve: Curve, spot: Spot) => number} */
function distanceTo([[x0, y0], [x1, y1], [x2, y2]], [x, y]) {
  const isFar = (/** @type {number[]} */ ...along) =>
    Math.min(...along) > PITCH || Math.max(...along) < -PITCH;
  if (isFar(x0 - x, x1 - x, x2 - x) || isFar(y0 - y, y1 - y, y2 - y)) return Infinity;
  const steps = Math.ceil(Math.hypot(x2 - x0, y2 - y0) / 3);
  let least = Infinity;
  for (let step = 0; step <= steps; step++) {
    const [t, u] = [step / steps, 1 - step / steps];
    const dx = u * u * x0 + 2 * t * u * x1 + t * t * x2 - x;
    const dy = u * u * y0 + 2 * t * u * y1 + t * t * y2 - y;
    least = Math.min(least, dx * dx + dy * dy);
  }
  return Math.sqrt(least);
}

/** @type {(curves: Curve[], kind: number) => SVGGElement} */
function drawArrows(curves, kind) {
  const { name, colour, dashes } = KINDS[kind];
  const shafts = { fill: "none", stroke: colour, "stroke-width": 1.6, "stroke-dasharray": dashes };
  return svg(
    "g",
    { "data-kind": name, "data-arrows": curves.length },
    svg("path", { ...shafts, d: curves.map(shaftOf).join("") }),
    svg("path", { fill: colour, d: curves.map(headOf).join("") }),
  );
}

/** @type {(d: string, attributes: Record<string, string | number>) => SVGPathElement} */
const glow = (d, attributes) =>
  svg("path", {
    d,
    fill: "none",
    stroke: HIGHLIGHT,
    "stroke-width": 9,
    "stroke-linecap": "round",
    ...attributes,
  });

/** @type {(spot: Spot) => string} */
const discOf = ([x, y]) =>
  `M${x - RADIUS} ${y}a${RADIUS} ${RADIUS} 0 1 0 ${2 * RADIUS} 0a${RADIUS} ${RADIUS} 0 1 0 ${-2 * RADIUS} 0`;

/**
 * A short arrow of one kind, for a legend.
 * @param {number} kind
 */
export function sampleOf(kind) {
  const arrow = drawArrows([curveOf([-RADIUS, 0], [PITCH - RADIUS, 0], 0)], kind);
  return svg(
    "svg",
    { viewBox: "0 -5 36 10", width: 36, height: 10, "aria-hidden": "true" },
    ...arrow.children,
  );
}

/** @type {(projection: Projection) => string} */
const titleOf = ({ down, across }) => `${down === null ? "" : `${down} ↓\u2003`}${across} →`;

/**
 * @param {Projection} projection
 * @param {ReturnType<typeof scaleOf>} across
 * @param {ReturnType<typeof scaleOf>} down
 * @param {number} size of the letters
 */
function drawLabels(projection, across, down, size) {
  /** @type {(x: number, y: number, text: string | number | null, more?: Record<string, string>) => SVGElement} */
  const label = (x, y, text, more) => svg("text", { x, y, ...more }, text ?? "–");
  const edge = -PITCH * 0.6 - size / 2;
  return svg(
    "g",
    {
      fill: "currentColor",
      "font-family": "sans-serif",
      "font-size": size,
      "text-anchor": "middle",
    },
    label(edge - 2 * size, edge - 1.6 * size, titleOf(projection), {
      "font-weight": "bold",
      "text-anchor": "start",
    }),
    across.labelled.map((index) => label(across.at(index), edge, index)),
    projection.down !== null &&
      down.labelled.map((index) =>
        label(edge, down.at(index) + size / 3, index, { "text-anchor": "end" }),
      ),
  );
}

/**
 * A colour fills the square around a point, where it shows even among many arrows.
 * @param {Cell[]} cells
 * @param {(cell: Cell) => Spot} spotOf
 * @param {(cell: Cell) => string | null} colourOf
 */
function drawTiles(cells, spotOf, colourOf) {
  /** @type {Map<string, string>} */
  const tiles = new Map();
  for (const cell of cells) {
    const [colour, [x, y]] = [colourOf(cell), spotOf(cell)];
    const square = `M${x - PITCH / 2} ${y - PITCH / 2}h${PITCH}v${PITCH}h${-PITCH}Z`;
    if (colour) tiles.set(colour, (tiles.get(colour) ?? "") + square);
  }
  return [...tiles].map(([fill, d]) => svg("path", { class: "tiles", fill, d, opacity: 0.35 }));
}

/**
 * @param {Projection} projection
 * @param {(cell: Cell) => string | null} colourOf
 * @returns {Plot}
 */
export function plot(projection, colourOf) {
  const { cells, bundles } = projection;
  const across = scaleOf(cells.map((cell) => cell.x));
  const down = scaleOf(cells.map((cell) => cell.y));
  /** @type {(cell: Cell) => Spot} */
  const spotOf = (cell) => [across.at(cell.x), down.at(cell.y)];
  const curves = bundles.map((bundle) =>
    curveOf(spotOf(bundle.from), spotOf(bundle.to), bundle.kind),
  );

  const size = Math.max(15, across.length / 45, down.length / 45);
  const margin = PITCH * 0.6 + 3.4 * size;
  const width = Math.max(across.length + margin + PITCH, size * (titleOf(projection).length + 1));
  const height = down.length + margin + PITCH;
  const highlighted = glow("", { class: "highlight", opacity: 0.55 });
  const reversed = curves.filter((_, i) => bundles[i].isReversed);
  const element = svg(
    "svg",
    {
      viewBox: `${-margin} ${-margin} ${width} ${height}`,
      width,
      height,
      role: "img",
      "data-points": cells.length,
      "aria-label": `${cells.length} iterations and ${bundles.length} arrows`,
    },
    drawLabels(projection, across, down, size),
    drawTiles(cells, spotOf, colourOf),
    glow(reversed.map(shaftOf).join(""), { "data-reversed": reversed.length, opacity: 0.45 }),
    KINDS.map((_, kind) =>
      drawArrows(
        curves.filter((__, i) => bundles[i].kind === kind),
        kind,
      ),
    ).reverse(),
    svg("path", {
      d: cells.map(spotOf).map(discOf).join(""),
      fill: "#8a93a3",
      stroke: "currentColor",
      "stroke-width": 0.8,
    }),
    highlighted,
  );

  /** @type {Plot["find"]} */
  function find(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      element.getScreenCTM()?.inverse(),
    );
    const cell = cells.find(
      (each) => Math.hypot(across.at(each.x) - x, down.at(each.y) - y) <= RADIUS + 2,
    );
    let nearest = null;
    let least = PITCH / 4;
    for (let i = 0; i < curves.length && !cell; i++) {
      const distance = distanceTo(curves[i], [x, y]);
      if (distance < least) [nearest, least] = [bundles[i], distance];
    }
    return cell ?? nearest;
  }

  /** @type {Plot["highlight"]} */
  function highlight(found) {
    const d =
      found && ("kind" in found ? shaftOf(curves[bundles.indexOf(found)]) : discOf(spotOf(found)));
    highlighted.setAttribute("d", d ?? "");
  }

  return { element, find, highlight };
}

/**
 * The picture as a file, with a legend of the kinds that it shows.
 * @param {SVGSVGElement} element
 * @returns {Blob}
 */
export function exported(element) {
  const copy = /** @type {SVGSVGElement} */ (element.cloneNode(true));
  const { x, y, width, height } = element.viewBox.baseVal;
  const shown = KINDS.filter(
    ({ name }) => !copy.querySelector(`[data-kind=${name}][data-arrows="0"]`),
  );
  const [entry, line] = [2.2 * PITCH, PITCH / 2];
  shown.forEach((kind, i) => {
    const [left, top] = [x + line + i * entry, y + height];
    copy.append(
      drawArrows([curveOf([left, top], [left + PITCH, top], 0)], KINDS.indexOf(kind)),
      svg(
        "text",
        { x: left + PITCH, y: top + 5, "font-family": "sans-serif", "font-size": 15 },
        kind.name,
      ),
    );
  });
  const box = [x, y, Math.max(width, line + shown.length * entry), height + line];
  copy.querySelector(".highlight")?.remove();
  copy.removeAttribute("style");
  copy.prepend(svg("rect", { x, y, width: box[2], height: box[3], fill: "white" }));
  copy.setAttribute("viewBox", box.join(" "));
  copy.setAttribute("width", String(box[2]));
  copy.setAttribute("height", String(box[3]));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}
