// The report's JSON: its figures against a real run, and its members against the manual.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { folderWith, hpfc, projectFile } from "./harness.js";

const BROADCAST_LINE = 41; // ranks pass its column on along a tree

const reportOf = (folder, words) => JSON.parse(hpfc(folder, ["explain", ...words, "--json", "-"]));
const sum = (values) => values.reduce((a, b) => a + b, 0);

function* namesIn(value, name) {
  if (value === null || typeof value !== "object") return;
  const hasUsersKeys = ["given", "assumed", "values", "sets"].includes(name);
  for (const [key, member] of Object.entries(value)) {
    if (!Array.isArray(value) && !hasUsersKeys) yield key;
    if (key !== "graphs") yield* namesIn(member, key);
  }
}

test("each rank sends the bytes that the report counts", (t) => {
  const folder = folderWith(t, { "p.f90": projectFile("tests/explain/traffic.f90") });
  hpfc(folder, ["p.f90", "-O0", "-w"]);
  for (const ranks of ["3", "4"]) {
    execFileSync(process.env.MPIEXEC, ["-n", ranks, "./a.out"], {
      cwd: folder,
      env: { ...process.env, HPFC_PROFILE: "run.json" },
    });
    const { decisions, profile } = reportOf(folder, ["p.f90", "--profile", "run.json"]);
    const exchanges = decisions.filter(({ kind }) => kind === "exchange");
    assert.equal(new Set(exchanges.map(({ line }) => line)).size, 9);
    for (const { line, bytes } of profile.lines.filter(({ file }) => file !== null)) {
      const transfers = exchanges.flatMap((each) =>
        each.line === line ? each.exchange.transfers : [],
      );
      const counted = bytes.map((_, rank) =>
        sum(transfers.map(([from, , sent]) => (from === rank ? sent : 0))),
      );
      const where = `line ${line} on ${ranks} ranks`;
      assert.equal(sum(counted), sum(bytes), where);
      if (line !== BROADCAST_LINE) assert.deepEqual(counted, bytes, where);
    }
    const measured = profile.lines.flatMap((line) => [...line.bytes, ...line.collective_bytes]);
    assert.equal(sum(profile.traffic.map(([, , bytes]) => bytes)), sum(measured));
  }
});

test("exchanges are named by their patterns", (t) => {
  const folder = folderWith(t, { "p.f90": projectFile("tests/explain/traffic.f90") });
  const { decisions } = reportOf(folder, ["p.f90"]);
  const patternAt = (line) =>
    decisions.find((each) => each.line === line && each.exchange).exchange.pattern;
  assert.deepEqual([22, 25, 30, 41, 46, 55, 58].map(patternAt), [
    "shift",
    "shift",
    "all-to-all",
    "broadcast",
    "point-to-point",
    "all-gather",
    "reduction",
  ]);
});

test("the manual names every member", (t) => {
  const run = { ranks: [{ rank: 0, lines: [{ place: "p.f90:22" }] }] };
  const folder = folderWith(t, {
    "p.f90": projectFile("bench/sor/sor.f90"),
    "q.f90": projectFile("tests/explain/loops.f90"),
    "run.json": JSON.stringify(run),
  });
  const reports = [
    reportOf(folder, ["p.f90", "-np", "4", "--sets", "--profile", "run.json"]),
    reportOf(folder, ["q.f90"]),
  ];
  const manual = projectFile("docs/explain.md");
  assert.deepEqual(
    [...new Set(namesIn(reports))].filter((name) => !manual.includes(`\`${name}\``)),
    [],
  );
});
