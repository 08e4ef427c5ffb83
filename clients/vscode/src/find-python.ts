// Finds a Python that osimlint can be installed with.

import path from "node:path";
import { foldersOnPath, runnable, type Search } from "./find-server";
import { QUICK, run } from "./run";

const OLDEST = 11;
// The newest that ONNX Runtime has wheels for. It no longer builds them for Intel Macs.
const NEWEST = process.platform === "darwin" && process.arch === "x64" ? 13 : 14;
const VERSIONS = Array.from({ length: NEWEST - OLDEST + 1 }, (_, n) => `3.${String(NEWEST - n)}`);

/** Prints the version, followed by whatever else rules this Python out. */
const DESCRIBE = `
import sys, sysconfig
print("%d.%d" % sys.version_info[:2]
    + " (32-bit)" * (sys.maxsize < 2 ** 32)
    + " (free-threaded)" * bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    + " (not CPython)" * (sys.implementation.name != "cpython"))
`;

export type Python = [command: string, ...args: string[]];

/** Fails with advice on what to install. */
export async function findPython(search: Search): Promise<Python> {
  const unfit = new Set<string>();
  for (const [command, ...args] of candidates(search)) {
    const answer = await run(command, [...args, "-I", "-c", DESCRIBE], QUICK).catch(() => "");
    const version = answer.trim();
    if (VERSIONS.includes(version)) {
      return [command, ...args];
    } else if (version) {
      unfit.add(version);
    }
  }
  const found = unfit.size ? `only Python ${[...unfit].join(" and ")}` : "no Python";
  throw new Error(
    `It needs Python 3.${String(OLDEST)} to 3.${String(NEWEST)}, and found ${found}. ` +
      `Install Python 3.${String(NEWEST)}, from python.org or your package manager.`,
  );
}

function candidates(search: Search): Python[] {
  // The copy serves every workspace, so it may not rest on a Python that one of them holds.
  const outside = (files: string[]) => runnable(files, { ...search, trusted: false });
  const onPath = (name: string) =>
    outside(foldersOnPath(search).map((folder) => path.join(folder, name)));
  const named = ["python3", "python", ...VERSIONS.map((each) => `python${each}`)].flatMap(onPath);
  const selected = outside(search.pythonEnvironments.filter((each) => path.isAbsolute(each)));
  // On Windows, python.org's installer puts only its launcher on PATH.
  const launchers = process.platform === "win32" ? onPath("py") : [];
  return [
    ...[...named, ...selected].map((file): Python => [file]),
    ...launchers.flatMap((file) => VERSIONS.map((each): Python => [file, `-${each}`])),
  ];
}
