// The tab of the dependence graph.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { folderWith, openReport, selectLoop } from "./harness.js";

const TAB = "Dependence graph";
const gaussJordan = readFileSync(
  new URL("../programs/dataparallel/gauss_jordan.f90", import.meta.url),
);
const sweep = `subroutine sweep(u, n)
  real u(0:n, 0:n)
!HPF$ DISTRIBUTE u(*, BLOCK)
  do j = 1, n
    do i = 1, n
      u(i, j) = u(i - 1, j) + u(i, j - 1) ! <b>sum</b>
    end do
  end do
end
program main
  real u(0:7, 0:7)
!HPF$ DISTRIBUTE u(*, BLOCK)
  u = 1
  do k = 1, 2
    call sweep(u, 7)
  end do
  print *, u(7, 7)
end
`;

async function openGraph(t, source, line, ...words) {
  const page = await openReport(t, folderWith(t, { "p.f90": source }), ["p.f90", ...words]);
  await selectLoop(page, line, TAB);
  return page;
}

const picture = (page) => page.locator(".graph-frame svg");

/** The numbers of points, and of arrows of each kind. */
function counts(page) {
  return picture(page).evaluate((svg) => ({
    points: Number(svg.dataset.points),
    ...Object.fromEntries(
      [...svg.querySelectorAll("[data-kind]")].map((g) => [
        g.dataset.kind,
        Number(g.dataset.arrows),
      ]),
    ),
  }));
}

/** Clicks between points: the first lies at 0, 0, and the next at 1. */
async function clickAt(page, across, down) {
  await picture(page).scrollIntoViewIfNeeded();
  const { x, y } = await picture(page).evaluate(
    (svg, [left, top]) =>
      new DOMPoint(48 * left, 48 * top).matrixTransform(svg.getScreenCTM()).toJSON(),
    [across, down],
  );
  await page.mouse.click(x, y);
}

test("filters, loops and the region choose what is drawn", async (t) => {
  const folder = folderWith(t, { "p.f90": gaussJordan });
  const page = await openReport(t, folder, ["p.f90", "--graph", "9"]); // which opens on that graph
  const graph = page.locator(".graph");
  await graph.getByLabel("a", { exact: true }).uncheck();
  assert.deepEqual(await counts(page), { points: 90, flow: 0, anti: 89, output: 89, input: 0 });
  await graph.getByLabel("anti").uncheck();
  await graph.getByLabel("i to").fill("2");
  assert.deepEqual(await counts(page), { points: 18, flow: 0, anti: 0, output: 17, input: 0 });
  await graph.getByLabel("across").selectOption("k");
  await graph.getByLabel("input").check();
  assert.deepEqual(await counts(page), { points: 21, flow: 19, anti: 0, output: 1, input: 17 });
});

test("an arrow tells its element and statements, as text", async (t) => {
  const page = await openGraph(t, sweep, 4, "--values", "n=7");
  await clickAt(page, 2, 0.5);
  const details = await page.locator(".graph-details").innerText();
  assert.match(details, /flow dependence on u\(3, 1\)/);
  assert.match(details, /j = 1, i = 3 writes u\(i, j\)[^]*j = 2, i = 3 reads u\(i, j - 1\)/);
  assert.match(details, /6 +u\(i, j\) = .*<b>sum<\/b>/);
});

test("points take the colours of their ranks, for assumed sizes too", async (t) => {
  const page = await openGraph(
    t,
    sweep
      .replace("sweep(u, 7)", "sweep(u, m)")
      .replace("u = 1", "read *, m")
      .replace("u(0:7, 0:7)", "u(0:10, 0:10)"),
    4,
    "-np",
    "3",
  );
  await page.getByLabel("colour by rank").check();
  assert.equal(await picture(page).locator(".tiles").count(), 3);
  assert.deepEqual(await page.locator(".graph-rank").allInnerTexts(), [
    "rank 0",
    "rank 1",
    "rank 2",
  ]);
  await clickAt(page, 0, 3);
  assert.match(
    await page.locator(".graph-details").innerText(),
    /j = 4, i = 1 runs on rank 1 and touches u\(1, 4\)/,
  );
});

test("the picture is exported as SVG", async (t) => {
  const page = await openGraph(t, sweep, 4, "--values", "n=7");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Export SVG").click(),
  ]);
  const text = readFileSync(await download.path(), "utf8");
  assert.match(text, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.match(text, /data-kind="flow" data-arrows="84"/);
  assert.match(text, />flow<\/text>/);
});

test("a matrix is previewed and judged as it is edited, and one is suggested", async (t) => {
  const page = await openGraph(t, sweep, 4, "--values", "n=7");
  const [form, verdict] = [
    page.locator(".graph-matrix"),
    page.locator(".graph-matrix [role=status]"),
  ];
  await form.getByLabel("row 1, column 2").fill("-1");
  assert.match(
    await verdict.innerText(),
    /Illegal. It reverses 42 arrows.*flow dependence on u.*to u\(i - 1, j\) on line 6/,
  );
  assert.equal(await picture(page).locator("[data-reversed]").getAttribute("data-reversed"), "42");
  await form.getByLabel("row 1, column 1").fill("2");
  assert.match(await verdict.innerText(), /its determinant is 2/);
  await form.getByText("Expose parallelism").click();
  assert.match(await verdict.innerText(), /Legal[^]*!HPF\$ UNIMODULAR \(1, 1\), \(1, 0\)/);
  assert.deepEqual(await form.locator("td.graph-loop").allInnerTexts(), [
    "j + i serial",
    "j parallel",
  ]);
  assert.match(await picture(page).textContent(), /j \+ i ↓/);
});

test("a region of 50 by 50 is drawn with few elements", async (t) => {
  const page = await openGraph(
    t,
    sweep,
    4,
    "--graph",
    "4",
    "--values",
    "n=50",
    "--region",
    "i=1:50,j=1:50",
  );
  await page.locator(".graph").getByLabel("input").check();
  assert.deepEqual(await counts(page), {
    points: 2500,
    flow: 4900,
    anti: 0,
    output: 0,
    input: 2401,
  });
  assert.ok((await picture(page).locator("*").count()) < 100);
});

test("a loop with calls points to --trace, which draws it", async (t) => {
  const page = await openGraph(t, sweep, 14);
  assert.match(
    await page.locator(".graph").innerText(),
    /it calls sweep[^]*--graph p.f90:14 --trace/,
  );
  const tracedPage = await openGraph(t, sweep, 14, "--graph", "14", "--trace");
  assert.deepEqual(await counts(tracedPage), { points: 2, flow: 0, anti: 1, output: 1, input: 0 });
});
