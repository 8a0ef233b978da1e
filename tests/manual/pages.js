// Reads the manual: its pages, their blocks of code, and the commands that they show.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const project = fileURLToPath(new URL("../..", import.meta.url));

const docs = readdirSync(join(project, "docs")).filter((name) => name.endsWith(".md"));
export const pages = ["README.md", "CHANGELOG.md", ...docs.sort().map((name) => `docs/${name}`)];

const MANUAL_PAGE = "packaging/hpfc.1.in";

/** Code within a sentence is a command if it starts like one. `hpfc explain` alone is a name. */
const INLINE_COMMAND =
  /^(scripts\/\w|\.ci\/|(build\/\S+|ctest|cmake|cpack|make|mpiexec|srun|sbatch) |hpfc .*\w\.[fF])/;

/** The text of a file, given its path from the top of the project. */
export function textOf(path) {
  return readFileSync(join(project, path), "utf8");
}

/**
 * Cuts a page into `prose` lines and code `blocks`. Each line has its `number` and `text`, and each
 * block its `lines` and the `labels` after its fence. An indented block has no label.
 */
export function parse(page) {
  const prose = [];
  const blocks = [];
  let block = null;
  let follows = "";
  for (const [index, text] of textOf(page).split("\n").entries()) {
    const number = index + 1;
    const fence = text.match(/^( *)```(.*)/);
    if (block?.isFenced) {
      if (fence) block = null;
      else block.lines.push({ number, text: text.slice(block.indent) });
    } else if (fence) {
      block = { labels: fence[2].split(" "), lines: [], isFenced: true, indent: fence[1].length };
      blocks.push(block);
    } else if (text.startsWith("    ") && (block || follows === "")) {
      if (!block) blocks.push((block = { labels: [""], lines: [] }));
      block.lines.push({ number, text: text.slice(4) });
    } else {
      block = null;
      prose.push({ number, text });
    }
    follows = text;
  }
  return { prose, blocks };
}

function isUnfinished(command) {
  const hereDocument = command.match(/<<-?['"]?(\w+)/);
  return hereDocument ? !command.endsWith(`\n${hereDocument[1]}`) : /(\\|\||&&)$/.test(command);
}

/** In a transcript, a command follows "$ ", and the other lines are what it prints. */
function commandsOfBlock({ labels, lines }) {
  const isTranscript = labels[0] === "console";
  const commands = [];
  for (const { number, text } of lines) {
    const last = commands.at(-1);
    const command = text.replace(/^\$ /, "").replace(/\s+# .*/, "");
    if (last && isUnfinished(last.text)) last.text += `\n${text}`;
    else if (isTranscript && !text.startsWith("$ ")) last.shown.push(text);
    else if (/^[^#]/.test(command.trim()))
      commands.push({
        number,
        text: command.trim(),
        shown: isTranscript ? [] : null,
        isTimed: labels.includes("timed"),
      });
  }
  return commands;
}

/** A block such as ```sh file=job.sh is a file that the reader is to write. */
function stepsOfBlock(block) {
  const file = block.labels.find((label) => label.startsWith("file="))?.slice("file=".length);
  if (!file)
    return /^(|sh|bash|shell|console)$/.test(block.labels[0]) ? commandsOfBlock(block) : [];
  const contents = block.lines.map(({ text }) => `${text}\n`).join("");
  return [{ number: block.lines[0].number, text: `cat >${file} <<'EOF'\n${contents}EOF` }];
}

function inlineCommands(prose) {
  return prose.flatMap(({ number, text }) =>
    [...text.matchAll(/`([^`]+)`/g)]
      .filter(([, code]) => INLINE_COMMAND.test(code))
      .map(([, code]) => ({ number, text: code })),
  );
}

function examplesOfManualPage() {
  const commands = [];
  let isExample = false;
  for (const [index, line] of textOf(MANUAL_PAGE).split("\n").entries()) {
    if (line.startsWith(".")) isExample = line === ".EX";
    else if (isExample) commands.push({ number: index + 1, text: line.replace(/\\&?/g, "") });
  }
  return commands;
}

/**
 * A map from each page to its commands, in order. One within a sentence is left out if it only
 * refers to another, by being its beginning.
 */
export function commandsByPage() {
  const parsed = pages.map((page) => ({ page, ...parse(page) }));
  const known = parsed.flatMap(({ blocks }) => blocks.flatMap(stepsOfBlock));
  const commands = new Map();
  for (const { page, prose, blocks } of parsed) {
    const own = blocks.flatMap(stepsOfBlock);
    for (const command of inlineCommands(prose)) {
      if (known.some(({ text }) => `${text} `.startsWith(`${command.text} `))) continue;
      known.push(command);
      own.push(command);
    }
    own.sort((left, right) => left.number - right.number);
    if (own.length > 0) commands.set(page, own);
  }
  return commands.set(MANUAL_PAGE, examplesOfManualPage());
}
