// A reader of the manual: a shell at the top of a built copy of the project, with build/ on its PATH.
// BUILD is the real build tree, which nothing here may change.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { project } from "./pages.js";

const COPIED = ["bench", "docs", "examples", "include", "runtime", "scripts", "tests"];
const BUILT = ["hpfc", "bin", "include", "lib", "tests"];
const CMAKE_FILES = ["CPackConfig.cmake", "CTestTestfile.cmake", "cmake_install.cmake"];
const SECONDS_FOR_A_COMMAND = 300;

/** Whoever has followed the manual in the checkout has left such files there. */
function isSource(path) {
  return !/(\.o|\.mod|\/prog|\/a\.out)$/.test(path);
}

function layOut(top) {
  for (const name of COPIED)
    cpSync(join(project, name), join(top, name), { recursive: true, filter: isSource });
  cpSync(join(project, "tests/manual/stand-ins"), top, { recursive: true });
  mkdirSync(join(top, "build"));
  for (const name of [...BUILT, ...CMAKE_FILES])
    symlinkSync(join(process.env.BUILD, name), join(top, "build", name));
}

/**
 * Returns a function that runs a command, and gives its `status` and all its `output`. The directory
 * and the exported variables carry over to the next. The copy lasts as long as the test.
 */
export function newReader(test) {
  const home = mkdtempSync(join(tmpdir(), "hpfc-manual-"));
  test.after(() => rmSync(home, { recursive: true }));
  const top = join(home, "hpfc");
  layOut(top);
  writeFileSync(join(home, ".state"), "");
  const env = { ...process.env, HOME: home, PATH: `${top}/build:${process.env.PATH}` };
  delete env.MAKELEVEL; // or make would tell of its directories, when `make test` runs this
  delete env.MAKEFLAGS;
  return (command) => {
    const script = `
      exec 2>&1
      . ~/.state
      trap '{ export -p; printf "cd %q\\n" "$PWD"; } >~/.state' EXIT
      set -e
      ${command}`;
    const words = [`${SECONDS_FOR_A_COMMAND}`, "bash", "-c", script];
    const options = { cwd: top, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
    const { status, stdout } = spawnSync("timeout", words, { ...options, maxBuffer: Infinity });
    return { status, output: stdout };
  };
}
