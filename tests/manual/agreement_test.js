// The manual agrees with itself and with the product: its links, its excerpts, and the options and
// variables that --help, the manual page, the completion, the references and the source know.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { test } from "node:test";
import { pages, parse, project, textOf } from "./pages.js";

const hpfc = join(process.env.BUILD, "hpfc");
const help = spawnSync(hpfc, ["--help"], { encoding: "utf8" }).stdout;
const reference = textOf("docs/command-line.md");
const ADVICE = "src/driver/usage.txt and the tables of the manual must both list each of these";

/** The first group of each match, sorted and without repeats. */
function found(text, pattern) {
  return [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();
}

function sourcesIn(folder) {
  const names = readdirSync(join(project, folder), { recursive: true });
  return names.filter((name) => /\.[ch]$/.test(name)).map((name) => textOf(join(folder, name)));
}

function firstColumns(text) {
  return found(text, /^\| (`.*?) \|/gm).join("\n");
}

/** What bash offers for the last word of the line. Like bash, this cuts words at an "=". */
function completions(line) {
  const script = `
    compopt() { :; }
    . packaging/hpfc.bash
    COMP_LINE=$2 COMP_POINT=\${#2} COMP_WORDS=("\${@:3}") COMP_CWORD=$(($# - 3))
    _hpfc "$1" "\${2##*[ =]}"
    echo "\${COMPREPLY[@]}"`;
  const words = [
    "-c",
    script,
    "bash",
    hpfc,
    line,
    ...line.split(/ |(=)/).filter((w) => w !== undefined),
  ];
  return found(spawnSync("bash", words, { cwd: project, encoding: "utf8" }).stdout, /(\S+)/g);
}

const options = found(help, /^ {2}(-[\w-]+)/gm);

test("--help and the reference list the same options", () => {
  const own = reference.replace(/## gfortran's options.*?\n##/s, "##");
  const listed = found(firstColumns(own), /`(-[\w-]+)/g);
  const defaults = ["-Wfallback", "-Wserial", "-o"];
  assert.deepEqual(listed, [...options, ...defaults].sort(), ADVICE);
  for (const option of found(help.match(/As in gfortran:.*?Without/s)[0], /\s(-\w+)/g))
    assert.ok(firstColumns(reference).includes(`\`${option}`), `the reference lacks ${option}`);
});

test("the driver reads each option of --help, and no long one that the reference lacks", () => {
  const readers = ["options.c", "settings.c", "check/check.c"].map((name) => `src/driver/${name}`);
  const strings = found(readers.map(textOf).join("\n"), /"(.*?)"/g).join(" ");
  const read = found(strings, /(?:^| )(-[\w-]+)/g);
  for (const option of options) assert.ok(read.includes(option), `the driver lacks ${option}`);
  for (const option of read.filter((word) => /^--\w/.test(word)))
    assert.ok(firstColumns(reference).includes(`\`${option}`), `${ADVICE}: ${option}`);
});

test("--help and the references list the variables that the source reads", () => {
  const source = [...sourcesIn("src"), ...sourcesIn("runtime")].join("\n");
  const read = found(source, /getenv\("(HPFC_\w+)"/g);
  assert.deepEqual(found(help, /^ {2}(HPFC_\w+)/gm), read, ADVICE);
  const tables = firstColumns(reference + textOf("docs/running.md"));
  assert.deepEqual(found(tables, /`(HPFC_\w+)=/g), read, ADVICE);
});

test("the manual page has an entry for each option and variable, and formats cleanly", () => {
  const path = join(process.env.BUILD, "share/man/man1/hpfc.1");
  const page = readFileSync(path, "utf8").replaceAll("\\-", "-");
  assert.deepEqual(found(page, /^\.TP\n\.B ([\w-]+)/gm), found(help, /^ {2}([\w-]+)/gm));
  const groff = spawnSync("groff", ["-man", "-ww", "-z", "-Tutf8", path], { encoding: "utf8" });
  assert.deepEqual([groff.status, groff.stderr], [0, ""]);
});

test("the completion offers each option, to the commands that take it", () => {
  const offered = [...completions("hpfc explain -"), ...completions("hpfc check -")];
  assert.deepEqual(found(offered.join(" "), /(?:^| )(-[\w-]+)/g), options);
  assert.deepEqual(completions("hpfc explain a.f --j"), ["--json"]);
  assert.deepEqual(completions("hpfc check --j"), ["--junit"]);
  assert.deepEqual(completions("hpfc a.f --j"), []);
  assert.deepEqual(completions("hpfc --la"), ["--lang=c", "--lang=fortran", "--latency="]);
  assert.deepEqual(completions("hpfc --lang=f"), ["fortran"]);
  assert.deepEqual(completions("hpfc ex"), ["examples", "explain"]);
  assert.deepEqual(completions("hpfc --run a.f -- --s"), []);
});

function anchorsOf(page) {
  const headings = parse(page).prose.filter(({ text }) => text.startsWith("#"));
  const titles = headings.map(({ text }) => text.toLowerCase().replace(/^#+ |[^\w -]/g, ""));
  return titles.map((title) => title.replaceAll(" ", "-"));
}

function linksOf(page) {
  const prose = parse(page).prose.map(({ text }) => text.replace(/`.*?`/g, ""));
  return found(prose.join("\n"), /\]\((?!https?:)(.*?)\)/g).map((link) => {
    const [file, anchor] = link.split("#");
    return { link, anchor, path: file ? normalize(join(dirname(page), file)) : page };
  });
}

test("each link leads to a file, and to a heading in it", () => {
  for (const page of pages)
    for (const { link, path, anchor } of linksOf(page)) {
      const isGood =
        existsSync(join(project, path)) && (!anchor || anchorsOf(path).includes(anchor));
      assert.ok(isGood, `${page} has a broken link to ${link}`);
    }
});

test("README.md lists each page", () => {
  const linked = ["README.md", ...linksOf("README.md").map(({ path }) => path)];
  for (const page of pages)
    assert.ok(linked.includes(page), `Add ${page} to a table of README.md.`);
});

test("each excerpt is in its file", () => {
  for (const page of pages)
    for (const { labels, lines } of parse(page).blocks) {
      const path = labels.find((label) => label.startsWith("from="))?.slice("from=".length);
      const excerpt = lines.map(({ text }) => text).join("\n");
      if (path)
        assert.ok(textOf(path).includes(excerpt), `${page}:${lines[0].number} is not in ${path}`);
    }
});
