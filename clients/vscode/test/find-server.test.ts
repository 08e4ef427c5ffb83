import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { findServers, type Search, whyNotFound } from "../src/find-server";

const top = mkdtempSync(path.join(tmpdir(), "osimlint-find-"));
after(() => {
  rmSync(top, { recursive: true });
});

function install(folder: string, mode = 0o755): string {
  mkdirSync(path.join(top, folder), { recursive: true });
  const file = path.join(top, folder, "osimlint");
  writeFileSync(file, "", { mode });
  return file;
}

const system = install("system/bin");
const selected = install("selected/bin");
const local = install("workspace/.venv/bin");
const tool = install("workspace/tools");
const workspace = path.join(top, "workspace");
symlinkSync(path.dirname(tool), path.join(top, "link"));

const pathOf = (...files: string[]) => files.map((file) => path.dirname(file)).join(path.delimiter);
const usual: Search = {
  setting: "",
  workspaceFolders: [path.join(top, "empty"), workspace],
  pythonEnvironments: [],
  searchPath: pathOf(system),
  trusted: true,
};

const cases: [string, Partial<Search>, string | undefined][] = [
  ["the setting comes first", { setting: tool, pythonEnvironments: [selected] }, tool],
  ["a setting may start from the workspace", { setting: "tools/osimlint" }, tool],
  ["or name it", { setting: "${workspaceFolder}/tools/osimlint" }, tool],
  ["a bare name is looked up in PATH", { setting: "osimlint" }, system],
  ["a wrong setting is not passed over", { setting: path.join(top, "gone") }, undefined],
  ["a file that cannot be run is not found", { setting: install("plain", 0o644) }, undefined],
  ["a selected interpreter", { pythonEnvironments: [`${top}/selected/bin/python`] }, selected],
  ["a selected environment folder", { pythonEnvironments: [`${top}/selected`] }, selected],
  ["any folder's .venv comes before PATH", {}, local],
  ["PATH comes last", { workspaceFolders: [] }, system],
  [
    "untrusted: no environment",
    { trusted: false, pythonEnvironments: [`${top}/selected`] },
    system,
  ],
  ["untrusted: no setting into the workspace", { trusted: false, setting: tool }, undefined],
  ["untrusted: no PATH into it", { trusted: false, searchPath: pathOf(tool, system) }, system],
  ["untrusted: no link into it", { trusted: false, searchPath: `${top}/link` }, undefined],
];

for (const [name, search, expected] of cases) {
  void test(name, () => {
    assert.equal(findServers({ ...usual, ...search })[0], expected);
  });
}

const causes: [Partial<Search>, string][] = [
  [{ setting: "gone/osimlint" }, "no such file"],
  [{ setting: "osmlint" }, "PATH has no such command"],
  [{ setting: "${workspaceFolder}/tools" }, "is a folder"],
  [{ setting: install("plain", 0o644) }, "not executable"],
  [{ setting: tool, trusted: false }, "not trusted"],
];

for (const [search, cause] of causes) {
  void test(`a wrong setting's cause: ${cause}`, () => {
    assert.match(whyNotFound({ ...usual, ...search }), new RegExp(cause));
  });
}
