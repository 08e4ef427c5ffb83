// Chooses the osimlint to run. Knows nothing of VS Code, so it is tested without it.

import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { messageOf, QUICK, run } from "./run";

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

const withSuffix = (file: string) => (windows && !path.extname(file) ? `${file}.exe` : file);

/** The files that may be osimlint, best first. */
export function findServers(search: Search): string[] {
  return runnable(candidates(search), search);
}

/** Why the setting gave no file to run. */
export function whyNotFound(search: Search): string {
  const file = candidates(search).map(withSuffix).find(existsSync);
  if (!file) {
    return isBareName(search.setting) ? "PATH has no such command" : "there is no such file";
  } else if (statSync(file).isDirectory()) {
    return "that is a folder, not the osimlint command";
  }
  return isExecutable(file)
    ? "that is inside a workspace which you have not trusted"
    : "that file is not executable";
}

/** Asked before a start, as the language client says only that a connection has failed. */
export async function faultOf(command: string, cwd = homedir()): Promise<string | undefined> {
  try {
    const version = await run(command, ["--version"], { ...QUICK, cwd });
    return /^osimlint \d/m.test(version) ? undefined : "is not osimlint";
  } catch (error) {
    return `does not run (${messageOf(error)})`;
  }
}

/** Those of the files that can be run, and may be. */
export function runnable(files: string[], search: Search): string[] {
  const isAllowed = (file: string) =>
    search.trusted || !search.workspaceFolders.some((folder) => holds(folder, file));
  return [...new Set(files)]
    .map(withSuffix)
    .filter((file) => isExecutable(file) && isAllowed(file));
}

export function foldersOnPath({ searchPath }: Search): string[] {
  // A relative entry in PATH would mean the workspace.
  return searchPath.split(path.delimiter).filter((each) => path.isAbsolute(each));
}

export function programIn(environment: string, name: string): string {
  return withSuffix(path.join(environment, scripts, name));
}

function isBareName(setting: string): boolean {
  return path.basename(setting) === setting;
}

function candidates(search: Search): string[] {
  const onPath = foldersOnPath(search);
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
  const folders = isBareName(setting) ? onPath : search.workspaceFolders;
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
