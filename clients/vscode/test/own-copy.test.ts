// Installs a wheel of a few lines in place of osimlint's, so it is quick and needs no index.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { DIGEST, type Installation, OwnCopy, wheelOf } from "../src/own-copy";

const ZIP = `
import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    for name, text in json.load(sys.stdin).items():
        wheel.writestr(name, text)
`;

process.env.PIP_NO_INDEX = "1";
const top = mkdtempSync(path.join(tmpdir(), "osimlint copy "));
after(() => {
  rmSync(top, { recursive: true });
});

const job: Installation = {
  findPython: () => Promise.resolve(["python3"]),
  onLine: () => undefined,
  signal: new AbortController().signal,
};

/** The copy in `storage`, as the extension of that build sees it. */
function release(storage: string, build: number, requirement?: string): OwnCopy {
  const wheels = mkdtempSync(path.join(top, "wheels"));
  const pip = wheelOf("pip", path.join(__dirname, "../dist/wheels"));
  copyFileSync(pip, path.join(wheels, path.basename(pip)));
  const requires = requirement ? `Requires-Dist: ${requirement}\n` : "";
  const input = JSON.stringify({
    "osimlint.py": `def main(): print("osimlint ${String(build)}")`,
    "osimlint-1.dist-info/METADATA": `Metadata-Version: 2.1\nName: osimlint\nVersion: 1\n${requires}`,
    "osimlint-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "osimlint-1.dist-info/entry_points.txt": "[console_scripts]\nosimlint = osimlint:main\n",
    "osimlint-1.dist-info/RECORD": "osimlint.py,,\n",
  });
  execFileSync("python3", ["-c", ZIP, path.join(wheels, "osimlint-1-py3-none-any.whl")], { input });
  writeFileSync(path.join(wheels, DIGEST), String(build));
  mkdirSync(path.join(top, storage), { recursive: true });
  return new OwnCopy(path.join(top, storage), wheels);
}

const versionOf = (copy: OwnCopy) => execFileSync(copy.command, { encoding: "utf8" }).trim();

void test("a failed installation gives pip's reason, and leaves nothing", async () => {
  await assert.rejects(release("failed", 1, "numpy>999").install(job), /pip, .* numpy>999/);
  assert.deepEqual(readdirSync(path.join(top, "failed")), []);
});

void test("two windows install it once", async () => {
  const lines: string[] = [];
  const watched = { ...job, onLine: (line: string) => lines.push(line) };
  await Promise.all([release("used", 1), release("used", 1)].map((each) => each.install(watched)));
  assert.equal(lines.filter((line) => line.startsWith("Successfully installed")).length, 1);
});

void test("an update that lacks a dependency leaves the old copy working", async () => {
  const copy = release("used", 2, "numpy>999");
  await assert.rejects(copy.install(job), /numpy>999/);
  assert.equal(versionOf(copy), "osimlint 1");
  assert.ok(copy.isOutdated());
});

void test("an update with the same version number is installed too", async () => {
  const copy = release("used", 3);
  await copy.install(job);
  assert.equal(versionOf(copy), "osimlint 3");
  assert.ok(!copy.isOutdated());
});

void test("a copy whose Python has gone is made again", async () => {
  const copy = release("used", 3);
  rmSync(path.join(path.dirname(copy.command), "python"));
  await copy.install(job);
  assert.equal(versionOf(copy), "osimlint 3");
});
