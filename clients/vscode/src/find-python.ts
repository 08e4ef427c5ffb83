// Finds a Python that osimlint can be installed with.

import path from "node:path";
import { foldersOnPath, runnable, type Search } from "./find-server";
import { QUICK, run } from "./run";

// The only one that both osimlint and ONNX Runtime support.
const VERSION = "3.14";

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
    if (version === VERSION) {
      return [command, ...args];
    } else if (version) {
      unfit.add(version);
    }
  }
  const found = unfit.size ? `only Python ${[...unfit].join(" and ")}` : "no Python";
  throw new Error(
    `It needs Python ${VERSION}, and found ${found}. ` +
      `Install Python ${VERSION}, from python.org or your package manager.`,
  );
}

function candidates(search: Search): Python[] {
  // The copy serves every workspace, so it may not rest on a Python that one of them holds.
  const outside = (files: string[]) => runnable(files, { ...search, trusted: false });
  const onPath = (name: string) =>
    outside(foldersOnPath(search).map((folder) => path.join(folder, name)));
  const named = ["python3", "python", `python${VERSION}`].flatMap(onPath);
  const selected = outside(search.pythonEnvironments.filter((each) => path.isAbsolute(each)));
  // On Windows, python.org's installer puts only its launcher on PATH.
  const launchers = process.platform === "win32" ? onPath("py") : [];
  return [
    ...[...named, ...selected].map((file): Python => [file]),
    ...launchers.map((file): Python => [file, `-${VERSION}`]),
  ];
}
