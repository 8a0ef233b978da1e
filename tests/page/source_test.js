// The page as a reader uses it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, openReport, projectFile, selectLoop } from "./harness.js";

const details = (page) => page.getByRole("complementary");
const rowOf = (page, line) => page.locator(`.line[data-line="${line}"]`);
const sor = { "sor.f90": projectFile("bench/sor/sor.f90") };

test("in Gauss-Jordan elimination j is parallel with f private, and i is blocked", async (t) => {
  const source = projectFile("tests/programs/dataparallel/gauss_jordan.f90");
  const lineOf = (pattern) => source.split("\n").findIndex((line) => pattern.test(line)) + 1;
  const guard = lineOf(/j \/= i/);
  const page = await openReport(t, folderWith(t, { "p.f90": source }), ["p.f90"]);
  await selectLoop(page, guard - 1);
  assert.match(await details(page).innerText(), /Loop over j[^]*parallel[^]*Private\s+f\b/);
  await selectLoop(page, guard - 2);
  assert.match(
    await details(page).innerText(),
    /serial[^]*Flow dependence on a[^]*Distance\s+1 to 2 in i[^]*Remedy/,
  );
  assert.match(await rowOf(page, lineOf(/f = a/)).innerText(), /reads a\(j, i\)/);
  assert.match(await rowOf(page, lineOf(/- f \* a/)).innerText(), /stores a\(j, k\)/);
});

test("the keys, the links and the Back button move through the views", async (t) => {
  const run = {
    ranks: [0, 1].map((rank) => ({
      rank,
      lines: [{ place: "sor.f90:22", seconds: 2, waiting_seconds: rank, bytes: 800 }],
      sent: [[1 - rank, 1, 800]],
    })),
  };
  const folder = folderWith(t, { ...sor, "run.json": JSON.stringify(run) });
  const page = await openReport(t, folder, [
    "sor.f90",
    "--values",
    "nx=102,ny=40",
    "--profile",
    "run.json",
    "--sets",
  ]);
  const sheet = page.locator(".sheet:visible");
  assert.match(await details(page).innerText(), /divide 3 of 7 loops/);
  for (const key of "sjjk") await page.keyboard.press(key);
  const pipeline =
    /line 22[^]*pipelined[^]*Measured on 2 ranks[^]*1\.6 kB between 2 pairs[^]*The isl sets/;
  assert.match(await details(page).innerText(), pipeline);

  await page.keyboard.press("2");
  assert.equal(await sheet.locator("pre").innerText(), "!HPF$ DISTRIBUTE u(*, BLOCK)");
  assert.deepEqual(await sheet.locator(".part").allTextContents(), [
    "Rank 0 owns (1:102, 1:20)",
    "Rank 1 owns (1:102, 21:40)",
  ]);
  await page.keyboard.press("4");
  assert.match(await sheet.innerText(), /2 s on 2 ranks, 25% of it waiting/);
  assert.deepEqual(await sheet.locator(".cell").allTextContents(), [
    "rank 0 to rank 1: 800 B",
    "rank 1 to rank 0: 800 B",
  ]);
  await page.getByRole("tab", { name: "Profile" }).press("ArrowLeft");
  await sheet.getByRole("button", { name: "line 32" }).first().click();
  assert.match(await details(page).innerText(), /sum into sum1/);
  await page.reload();
  assert.match(await details(page).innerText(), /sum into sum1/);
  await page.goBack();
  await sheet.getByText("Why there").waitFor();

  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.keyboard.press("t");
  assert.notEqual(await paper(), light);
  await page.keyboard.press("?");
  assert.match(await page.getByRole("dialog").innerText(), /Next or previous loop/);
});

test("source text and file names stay text", async (t) => {
  const name = '<b>&amp; "it\'s" é.f90';
  const lines = [
    "real a(9) ! </script><!-- <script> café",
    "do i = 1, 9 ! <i>${i}</i> %3C \\u003c",
    "  a(i) = index('</SCRIPT>', '<')",
    "end do",
    "print *, a",
    "end",
  ];
  const page = await openReport(
    t,
    folderWith(t, { [name]: Buffer.from(lines.join("\r\n"), "latin1") }),
    [name],
  );
  assert.deepEqual(await page.locator(".line > code").allTextContents(), lines);
  assert.equal(await page.title(), `${name} · hpfc explain`);
  assert.equal(await page.locator("body b, code i, body script").count(), 0);
});

test("a routine in another file is found by its name", async (t) => {
  const files = {
    "main.f": "      real a(9)\n      call fill(a)\n      print *, a\n      end\n",
    "fill.f": `${"C\n".repeat(300)}      subroutine fill(a)\n      real a(9)\n      do 10 i = 1, 9\n   10 a(i) = i\n      end\n`,
  };
  const page = await openReport(t, folderWith(t, files), Object.keys(files));
  await page.keyboard.type("/FIL\nj");
  assert.match(await details(page).innerText(), /line 303 of fill/);
  await page.waitForFunction(
    () => document.querySelector(".is-selected").getBoundingClientRect().bottom < innerHeight,
  );
  assert.match(await rowOf(page, 303).innerText(), /do 10 i/);
});
