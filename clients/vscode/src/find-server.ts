// Chooses the osimlint to run. Knows nothing of VS Code, so it is tested without it.

import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export interface Search {
  /** The value of `osimlint.path`. */
  setting: string;
  workspaceFolders: string[];
  /** The interpreters or environment folders that the Python extension has selected. */
  pythonEnvironments: string[];
  /** The value of PATH. */
  searchPath: string;
  trusted: boolean;
}

const windows = process.platform === "win32";
const scripts = windows ? "Scripts" : "bin";

export function findServer(search: Search): string | undefined {
  const isAllowed = (file: string) =>
    search.trusted || !search.workspaceFolders.some((folder) => holds(folder, file));
  return candidates(search)
    .map((file) => (windows && !path.extname(file) ? `${file}.exe` : file))
    .find((file) => isExecutable(file) && isAllowed(file));
}

function candidates(search: Search): string[] {
  // A relative entry in PATH would mean the workspace.
  const onPath = search.searchPath.split(path.delimiter).filter((each) => path.isAbsolute(each));
  if (!search.setting) {
    const folders = [...(search.trusted ? environmentFolders(search) : []), ...onPath];
    return folders.map((folder) => path.join(folder, "osimlint"));
  }
  const setting = search.setting
    .replace(/^~(?=[/\\])/, homedir)
    .replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(setting)) {
    return [setting];
  }
  const folders = path.basename(setting) === setting ? onPath : search.workspaceFolders;
  return folders.map((folder) => path.join(folder, setting));
}

function environmentFolders({ pythonEnvironments, workspaceFolders }: Search): string[] {
  const selected = pythonEnvironments
    .filter((each) => path.isAbsolute(each))
    .flatMap((each) => [
      path.join(each, scripts),
      path.dirname(each),
      path.join(path.dirname(each), scripts),
    ]);
  const usual = workspaceFolders.flatMap((folder) =>
    [".venv", "venv"].map((name) => path.join(folder, name, scripts)),
  );
  return [...selected, ...usual];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** By name or through links: the workspace decides where a link inside it leads. */
function holds(folder: string, file: string): boolean {
  return spellings(folder).some((outer) =>
    spellings(file).some((inner) => {
      const route = path.relative(outer, inner);
      return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
    }),
  );
}

function spellings(name: string): string[] {
  try {
    const inRealFolder = path.join(realpathSync(path.dirname(name)), path.basename(name));
    return [name, inRealFolder, realpathSync(name)];
  } catch {
    return [name];
  }
}
