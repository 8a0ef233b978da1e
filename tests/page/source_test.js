import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, openReport, selectLoop } from "./harness.js";

test("each loop can be selected", async (t) => {
  const source = "real a(9)\ndo i = 1, 9 ! </script>\n  a(i) = i\nend do\nprint *, a\nend\n";
  const page = await openReport(t, folderWith(t, { "p.f90": source }), ["p.f90"]);
  await selectLoop(page, 2);
  assert.equal(await page.locator("[data-loop-line]").count(), 1);
});
