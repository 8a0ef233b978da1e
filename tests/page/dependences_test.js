// The graphs as JSON, and the matrices that are judged by the same dependences.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, hpfc } from "./harness.js";
import { affineProgram, bandProgram } from "./nests.js";

const SEEDS = Number(process.env.SEEDS ?? 8);
const KINDS = ["flow", "anti", "output", "input"];
const gaussJordan = readFileSync(
  new URL("../programs/dataparallel/gauss_jordan.f90", import.meta.url),
);

function graphOf(folder, words, options) {
  hpfc(folder, ["explain", "--no-auto", "p.f90", "--json", "p.json", ...words], options);
  return JSON.parse(readFileSync(join(folder, "p.json"), "utf8")).graphs[0];
}

function arrowsOf(graph) {
  return graph.arrows.map(([kind, variable, from, , to, sink, element]) => ({
    kind: KINDS[kind],
    variable: graph.variables[variable],
    from: graph.points[from][1],
    to: graph.points[to][1],
    element: `${graph.sites[sink].element.split("(")[0]}(${element})`,
  }));
}

/** The distinct arrows of a traced nest, in words. */
function traced(t, source, words, options) {
  const graph = graphOf(folderWith(t, { "p.f90": source }), ["--trace", ...words], options);
  return [
    ...new Set(
      arrowsOf(graph).map((a) => `${a.kind} ${a.variable} ${a.from}>${a.to} ${a.element}`),
    ),
  ];
}

for (let seed = 1; seed <= SEEDS; seed++)
  test(`the static and traced graphs of nest ${seed} are equal`, (t) => {
    const { source, line } = affineProgram(seed);
    const folder = folderWith(t, { "p.f90": source });
    // Two in three see just a part, which accesses from outside must not disturb.
    const outer = /do (\w)/.exec(source.split("\n")[line - 1])[1];
    const inner = new RegExp(`do ([^${outer}])`).exec(source)[1];
    const region = [[], ["--region", `${outer}=2:4`], ["--region", `${inner}=2:4`]][seed % 3];
    const words = ["--graph", line, "--values", "n=5", ...region];
    const solved = graphOf(folder, words);
    const trace = () => graphOf(folder, [...words, "--trace"], { stdio: "pipe" });
    if (solved.points.length === 0) return assert.throws(trace, /ran no iteration/);
    const run = trace();
    assert.deepEqual([solved.source, run.source, solved.notes], ["static", "traced", []]);
    for (const member of ["axes", "loops", "sites", "variables", "points", "arrows"])
      assert.deepEqual(run[member], solved[member], `the ${member} of\n${source}`);
  });

test("in Gauss-Jordan elimination, f chains the iterations and a orders only i", (t) => {
  const graph = graphOf(folderWith(t, { "p.f90": gaussJordan }), ["--graph", "9"]);
  const drawn = arrowsOf(graph).filter(({ from, to }) => from[0] !== to[0] || from[1] !== to[1]);
  const iterations = [];
  for (let i = 1; i <= 10; i++)
    for (let j = 1; j <= 10; j++) if (j !== i) iterations.push(`${i},${j}`);
  const chain = iterations.slice(1).map((next, n) => `${iterations[n]} ${next}`);
  const linksOn = (kind) =>
    new Set(
      drawn
        .filter((a) => a.variable === "f" && a.kind === kind)
        .map((a) => `${a.from.slice(0, 2)} ${a.to.slice(0, 2)}`),
    );
  assert.deepEqual(linksOn("output"), new Set(chain));
  assert.deepEqual(linksOn("anti"), new Set(chain));
  assert.deepEqual(linksOn("flow"), new Set());
  const ordering = drawn.filter((a) => a.variable === "a" && a.kind !== "input");
  assert.deepEqual(new Set(ordering.map((a) => a.kind)), new Set(["flow", "anti", "output"]));
  assert.ok(ordering.every(({ from, to }) => from[0] < to[0]));
});

test("a trace follows index arrays from the input", (t) => {
  const source =
    "integer p(4), h(9)\nread *, p\nh = 0\ndo i = 1, 4\n  h(p(i)) = h(p(i)) + 1\nend do\nprint *, h\nend\n";
  assert.deepEqual(traced(t, source, ["--graph", "4"], { input: "7 2 7 7\n" }), [
    "flow h 1>3 h(7)",
    "flow h 3>4 h(7)",
    "output h 1>3 h(7)",
    "output h 3>4 h(7)",
  ]);
});

test("a trace follows arguments and COMMON through calls, and ignores local variables", (t) => {
  const source = `real a(2, 0:3)
    common /c/ total
    a = 1
    do j = 1, 3
      call step(a(1, j - 1), a(:, j), j + 1)
    end do
    end
    subroutine step(x, y, n)
    real x(*), y(2), w(2)
    common /c/ sum
    call copy(x(2), w(1))
    call copy(w(1), y(2))
    if (n /= 3) sum = n
    end
    pure subroutine copy(from, to)
    real, intent(in) :: from
    real, intent(out) :: to
    to = from
    end\n`;
  assert.deepEqual(traced(t, source, ["--graph", "4"]), [
    "flow a 1>2 from()",
    "flow a 2>3 from()",
    "output sum 1>3 sum()",
  ]);
});

test("a trace counts the passes of a DO WHILE, and takes the run with the given values", (t) => {
  const source = `integer :: next(4) = [3, 0, 2, 1], at
    do k = 1, 4
      at = k
      do while (next(at) /= 0)
        at = next(at)
      end do
    end do
    end\n`;
  const flows = (k) =>
    traced(t, source, ["--graph", "4", "--values", `k=${k}`]).filter((a) => a.startsWith("flow"));
  assert.deepEqual(flows(3), ["flow at 1>2 at()"]);
  assert.deepEqual(flows(4), ["flow at 1>2 at()", "flow at 2>3 at()", "flow at 3>4 at()"]);
});

for (let seed = 1; seed <= SEEDS / 8; seed++)
  test(`every matrix that is accepted for program ${seed} keeps the results`, (t) => {
    const { source, bands } = bandProgram(seed, 20);
    const folder = folderWith(t, { "p.f90": source });
    const optionsFor = (list) =>
      list.map(({ line, matrix }) => `--unimodular=${line}:${matrix.join("/")}`);
    let refusals = "";
    assert.throws(
      () => hpfc(folder, ["--emit-source", "p.f90", ...optionsFor(bands)], { stdio: "pipe" }),
      ({ stderr }) => /would reverse the \w+ dependence on a /.test((refusals = stderr)),
    );
    const legal = bands.filter(({ line }) => !refusals.includes(`p.f90:${line}:`));
    assert.ok(legal.length >= 4);
    assert.equal(
      hpfc(folder, [
        "--run",
        "-np",
        "3",
        "-O0",
        "-w",
        "-fcheck=bounds",
        "p.f90",
        ...optionsFor(legal),
      ]),
      hpfc(folder, ["--run", "--serial", "-O0", "p.f90"]),
    );
  });
