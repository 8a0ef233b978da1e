// Draws affine loop nests from a seed. They compute with integers, so every order that keeps the
// dependences prints the same, and their subscripts stay within the arrays.

const INDICES = ["i", "j", "k"];
const DECLARATIONS = ["integer :: a(-60:60, -60:60), b(-60:60), s, t, m, n, i, j, k", "n = 5"];
const START = [
  "forall (i = -60:60, j = -60:60) a(i, j) = modulo(i * j + 3 * i, 17)",
  "b = a(:, 2); s = 1; t = 2; i = -1; j = -2; k = -3",
];
const CHECKSUM = "print *, i, j, k, s, sum(b * a(3, :)), sum(a * spread(b, 1, 121)), sum(a)";

class Drawer {
  constructor(seed) {
    this.state = seed * 7919 + 1;
  }

  below(count) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % count;
  }

  pick(...choices) {
    return choices[this.below(choices.length)];
  }

  subscript(indices) {
    const [x, y] = [this.pick(...indices), this.pick(...indices)];
    return `${this.pick(x, x, x, `${x} + ${y}`, `n - ${x}`, `2 * ${x}`, "1")} + ${this.below(3)}`;
  }

  element(indices) {
    const [x, y] = [this.subscript(indices), this.subscript(indices)];
    const odd = this.pick(
      `b(mod(${x}, 3))`,
      `b((${x}) / 2)`,
      `b(max(${x}, 3))`,
      `b(n * ${indices[0]})`,
    );
    return this.pick(`a(${x}, ${y})`, `a(${x}, ${y})`, `b(${x})`, odd, this.pick("s", "t"));
  }

  header(indices, index) {
    const outer = this.pick("2", ...indices);
    const bounds = this.pick(
      "1, n",
      "1, n",
      "n, 1, -1",
      `${outer}, n + 1`,
      `0, ${outer}`,
      `${outer}, 2 * n, 2`,
      `n + ${outer}, 0, -3`,
    );
    return `do ${index} = ${bounds}`;
  }

  statement(indices) {
    const [x, y] = [this.subscript(indices), this.subscript(indices)];
    const assignment = `${this.element(indices)} = mod(${this.element(indices)} + ${this.element(indices)}, 97)`;
    const condition = this.pick(`${x} /= ${y}`, `mod(${x}, 2) == 0`, `${x} < 3 .or. ${y} > n`);
    return this.pick(
      [assignment],
      [assignment],
      [`if (${condition}) then`, assignment, "else", `${this.element(indices)} = 3`, "end if"],
      [`if (${condition}) cycle`, assignment],
      [`m = ${x}`, `b(m) = b(m - 1) + 1`],
      [`a(${x}:${x} + 2, ${y}) = b(${y}:${y} + 4:2)`],
    );
  }

  /** A loop that holds statements and loops in any order. */
  loop(outer, depth) {
    const index = this.pick(...INDICES.filter((name) => !outer.includes(name)));
    const indices = [...outer, index];
    const parts = Array.from({ length: 1 + this.below(2) }, () => this.statement(indices));
    for (let count = depth > 1 ? 1 + this.below(2) : 0; count > 0; count--)
      parts.splice(this.below(parts.length + 1), 0, this.loop(indices, depth - count));
    return [this.header(outer, index), ...parts.flat(), "end do"];
  }

  /** A product of skews, swaps and reversals. */
  matrix(size) {
    const rows = INDICES.slice(0, size).map((_, r, all) => all.map((__, c) => Number(r === c)));
    for (let count = 1 + this.below(3); count > 0; count--) {
      const r = this.below(size);
      const other = (r + 1 + this.below(size - 1)) % size;
      const factor = this.pick(1, 1, 2, -1);
      this.pick(
        () => (rows[r] = rows[r].map((entry, c) => entry + factor * rows[other][c])),
        () => (rows[r] = rows[r].map((entry, c) => entry + factor * rows[other][c])),
        () => ([rows[r], rows[other]] = [rows[other], rows[r]]),
        () => (rows[r] = rows[r].map((entry) => 0 - entry)),
      )();
    }
    return rows;
  }

  /** A perfect nest around a stencil, with a private scalar and a sum. */
  band(size) {
    const indices = INDICES.slice(0, size);
    const near = () => `a(${indices.at(-1)} + ${this.below(3)}, i + ${this.below(3)})`;
    const body = [`t = ${near()} + 2 * ${near()}`, `${near()} = mod(t + j, 97)`, "s = s + t"];
    return [
      ...indices.map((index, d) => this.header(indices.slice(0, d), index)),
      ...body,
      ...indices.map(() => "end do"),
    ];
  }
}

/** A program around one nest, and the line on which that starts. */
export function affineProgram(seed) {
  const head = [...DECLARATIONS, ...START];
  const lines = [...head, ...new Drawer(seed).loop([], 2 + (seed % 2)), CHECKSUM, "end"];
  return { source: `${lines.join("\n")}\n`, line: head.length + 1 };
}

/** A program of perfect nests, and for each a matrix that may or may not be legal. */
export function bandProgram(seed, count) {
  const drawer = new Drawer(seed);
  const lines = [DECLARATIONS[0], "!HPF$ DISTRIBUTE a(*, BLOCK)", DECLARATIONS[1], ...START];
  const bands = Array.from({ length: count }, (_, number) => {
    const size = number % 4 === 3 ? 3 : 2;
    const line = lines.length + 1;
    lines.push(...drawer.band(size), "print *, i, j, k, s");
    return { line, matrix: drawer.matrix(size) };
  });
  return { source: `${[...lines, CHECKSUM, "end"].join("\n")}\n`, bands };
}
