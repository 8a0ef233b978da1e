// Runs every command of README.md and docs/, page by page, and compares the output that is shown.
// PAGE=tutorial in the environment runs only the pages with that in their name.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exceptions } from "./exceptions.js";
import { commandsByPage, project } from "./pages.js";
import { newReader } from "./reader.js";

const ADVICE = `
Every command of the manual is run; see "The manual" in docs/testing.md. Do one of these:
- If it is no command, fence its block with a language, such as \`\`\`fortran or \`\`\`text.
- Make it run from the top of the checkout, after the earlier commands of its page. It may use
  examples/, and the model.f and input of tests/manual/stand-ins/.
- If it is too slow, or cannot run in a test, add it to tests/manual/exceptions.js.`;

function squeezed(text) {
  return text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
}

/** "..." stands for any lines, or for any text within one. Times may be any other times. */
function isShownBy(output, { shown, isTimed }) {
  const patterns = shown.map((line) => {
    const literal = squeezed(line).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const open = literal.replaceAll("\\.\\.\\.", ".*");
    if (open === ".*") return "(?:.*\n)*";
    return `${isTimed ? open.replace(/\d+\\\.\d+/g, "\\d+\\.\\d+") : open}\n`;
  });
  return new RegExp(`^${patterns.join("")}$`).test(squeezed(output));
}

function exceptionFor(command) {
  return exceptions.find((exception) => exception.command.test(command.text));
}

function follow(context, run, place, command) {
  const { command: pattern, instead, coveredBy, needs } = exceptionFor(command) ?? {};
  if (coveredBy) return;
  if (needs && run(`command -v ${needs}`).status !== 0)
    return context.diagnostic(`${place}: skipped, since ${needs} is not installed`);
  const text = instead ? command.text.replace(pattern, instead) : command.text;
  const { status, output } = run(text);
  const account = `${place}: ${text}\nended with status ${status}, and printed:\n${output}`;
  const mustFail = command.shown?.some((line) => line.includes("error:")) ?? false;
  assert.ok((status !== 0) === mustFail, account + ADVICE);
  if (command.shown)
    assert.ok(
      isShownBy(output, command),
      `${account}\nThe page shows:\n${command.shown.join("\n")}`,
    );
}

const manual = commandsByPage();

for (const [page, commands] of manual) {
  test(`the commands of ${page}`, { skip: !page.includes(process.env.PAGE ?? "") }, (context) => {
    const run = newReader(context);
    for (const command of commands) follow(context, run, `${page}:${command.number}`, command);
  });
}

test("each exception is still needed, and says why", () => {
  const used = [...manual.values()].flat().map(exceptionFor);
  for (const exception of exceptions) {
    const { command, why, instead, coveredBy } = exception;
    assert.ok(used.includes(exception), `Remove ${command} from tests/manual/exceptions.js.`);
    assert.ok(
      why && (instead || existsSync(join(project, coveredBy))),
      `${command} is unfinished.`,
    );
  }
});

test("output that differs from the page is noticed", () => {
  const shown = ["ok ... (0.5 s)", "...", "2 passed"];
  assert.ok(isShownBy("ok  a.f (0.5 s)\nok b.f\n2 passed\n", { shown }));
  assert.ok(isShownBy("ok a.f (11.0 s)\n2 passed\n", { shown, isTimed: true }));
  assert.ok(!isShownBy("ok a.f (11.0 s)\n2 passed\n", { shown }));
  assert.ok(!isShownBy("ok a.f (0.5 s)\n1 passed\n", { shown, isTimed: true }));
  assert.ok(!isShownBy("ok a.f (0.5 s)\n2 passed\nand more\n", { shown }));
  assert.ok(!isShownBy("a warning\n", { shown: [] }));
});
