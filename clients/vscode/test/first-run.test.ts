// A new user, who has the VSIX and no osimlint.

import assert from "node:assert/strict";
import { exec, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { before } from "node:test";
import { promisify } from "node:util";
import { CodeServer, VSIX } from "./code-server";
import { sitting } from "./sitting";

const editor = new CodeServer();
const { command, open, seen, statusSays, statusShows, step, told, until } = sitting(editor);

const output = (program: string, ...args: string[]) =>
  execFileSync(program, args, { encoding: "utf8" }).trim();
const python = output("python3", "-c", "import os, sys; print(os.path.realpath(sys.executable))");
const programs = path.join(editor.home, "bin");
const environment = path.join(editor.home, "data/User/globalStorage/osimlint.osimlint/venv");
const ownCopy = path.join(environment, "bin/osimlint");
const marker = path.join(editor.home, "ran");
const wrapper = `#!/bin/sh\ntouch '${marker}'\nexec '${ownCopy}' "$@"\n`;

const click = (name: string) =>
  editor.page.locator(".notification-toast a").getByText(name, { exact: true }).click();

async function worksWithNoComplaint(): Promise<void> {
  await statusShows(/osimlint: 1/);
  await editor.page.locator(".notification-toast").first().waitFor({ state: "detached" });
  await seen(".statusbar-item .codicon-bell"); // It has a dot while any is hidden.
}

before(async () => {
  mkdirSync(programs);
  for (const name of ["bash", "dirname", "node", "readlink", "sh", "touch", "uname"]) {
    symlinkSync(output("which", name), path.join(programs, name));
  }
  editor.write("../bin/python", "#!/bin/sh\necho 3.9\n", 0o755);
  editor.write("notes.md", "Souffle the dataset for analysis.\n");
  editor.write("turkish.md", "Seçim şampanyası dün başladı.\n");
  await editor.start({ PATH: programs }, { "security.workspace.trust.enabled": false });
  await open("notes.md");
});

step("with no fit Python, it says which to install", async () => {
  await told("osimlint is not installed yet");
  await click("Install");
  await told(/found only Python 3\.9\. Install Python 3\.\d+/);
});

step("a cancelled installation leaves nothing, and the status item offers it again", async () => {
  symlinkSync(python, path.join(programs, "python3"));
  await click("Try Again");
  const progress = editor.page.locator(".notification-toast", { hasText: /osimlint: Collecting/ });
  await progress.getByRole("button", { name: "Cancel" }).click();
  await until(() => !readdirSync(path.dirname(environment)).length);
  await editor.page.locator(".statusbar-item", { hasText: "osimlint" }).last().click();
  await told("osimlint is not installed yet");
});

step("one click installs it, with progress, and findings show", async () => {
  await click("Install");
  await told("Installing osimlint");
  await worksWithNoComplaint();
  assert.match(output(ownCopy, "--version"), /^osimlint \d/);
});

step("a pack that is installed as the status item says starts to work", async () => {
  await open("turkish.md");
  const advice = await statusSays(/Not checked: Turkish/);
  await told("the Turkish pack is not installed");
  await command("Notifications: Clear All Notifications");
  await promisify(exec)(advice.replace(/.* run: /, ""), { cwd: path.join(__dirname, "../../..") });
  await worksWithNoComplaint();
});

step("a wrong path is named as the cause, and stays text", async () => {
  editor.configure({ "osimlint.path": "[gone](command:osimlint.showLog)/osimlint" });
  await told(/osimlint\.path is "\[gone\].*", but there is no such file/);
  editor.configure({ "osimlint.path": python });
  await told(`but ${python} is not osimlint`);
  assert.equal(await editor.page.getByText("no such file").count(), 0);
});

step("the file picker sets the path, and the error goes", async () => {
  editor.write("tools/osimlint", wrapper, 0o755);
  const chosen = path.join(editor.workspace, "tools/osimlint");
  await click("Choose File");
  await seen(".quick-input-list .monaco-list-row", "notes.md");
  await editor.page.locator(".quick-input-box input").fill(chosen);
  await seen(".quick-input-list .monaco-list-row", "osimlint");
  await editor.page.keyboard.press("Enter");
  await worksWithNoComplaint();
  assert.deepEqual(JSON.parse(editor.read(".vscode/settings.json")), { "osimlint.path": chosen });
  assert.ok(existsSync(marker));
});

step("once a wrong path is cleared, a workspace's osimlint comes before the copy", async () => {
  editor.configure({ "osimlint.path": "./tools" });
  await told("that is a folder");
  editor.write(".venv/bin/osimlint", wrapper.replace(marker, `${marker}-venv`), 0o755);
  await click("Clear Setting");
  await worksWithNoComplaint();
  assert.ok(existsSync(`${marker}-venv`));
});

step("an update of the extension updates the copy, and keeps its pack", async () => {
  editor.write(".venv/bin/osimlint", "#!/gone/python\n"); // A broken one is passed over.
  const next = path.join(editor.home, "next.vsix");
  output(python, path.join(__dirname, "next-release.py"), VSIX, next);
  editor.install(next);
  await Promise.all([editor.page.waitForEvent("load"), command("Developer: Reload Window")]);
  await told("Updating osimlint");
  await seen(".tab.active", "turkish.md");
  await worksWithNoComplaint();
  assert.equal(output(ownCopy, "--version"), "osimlint 99.0.0");
});
