import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { VSIX } from "./code-server";

const READ =
  "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))";
const packed = (name: string) =>
  execFileSync("python3", ["-c", READ, VSIX, `extension/${name}`], { encoding: "utf8" });
const source = (name: string) => readFileSync(path.join(__dirname, "..", name), "utf8").trim();

void test("the VSIX carries osimlint's licence and the model's notices", () => {
  assert.equal(packed("LICENSE.txt").trim(), source("../../LICENSE"));
  assert.ok(packed("ThirdPartyNotices.txt").includes(source("../../models/en/NOTICE.md")));
});

void test("it carries the licence of each package that the extension runs", () => {
  const notices = packed("ThirdPartyNotices.txt");
  const listed = execFileSync("npm", ["ls", "--omit=dev", "--all", "--parseable"], {
    cwd: path.dirname(VSIX),
    encoding: "utf8",
  });
  const missing = [...listed.matchAll(/.*node_modules\/(.+)/g)]
    .map(([, name]) => `== ${String(name)} ==`)
    .filter((heading) => !notices.includes(heading));
  assert.deepEqual(missing, []);
  assert.ok(notices.includes(source("node_modules/vscode-languageclient/License.txt")));
});
