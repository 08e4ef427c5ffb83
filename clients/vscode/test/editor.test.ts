// One writer's sitting, in order: each test starts where the one before it ends.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import type { Page } from "playwright-core";
import { CodeServer } from "./code-server";

const NOTES = `# Training notes

Souffle the dataset for analysis.

Then split it into a training set and a test set.

Leakage is one of the moist common mistakes.
`;

const editor = new CodeServer();
const marker = path.join(editor.home, "ran");
let page: Page;

const seen = (selector: string, hasText?: string | RegExp) =>
  page.locator(selector, { hasText }).first().waitFor();
const statusShows = (text: RegExp) => seen(".statusbar-item", text);

async function command(title: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
}

before(async () => {
  editor.write("notes.md", NOTES);
  editor.write(".venv/bin/osimlint", `#!/bin/sh\ntouch '${marker}'\nexec osimlint "$@"\n`, 0o755);
  editor.write(".vscode/settings.json", '{"osimlint.path": ".venv/bin/osimlint"}');
  page = await editor.start();
  await page.getByRole("treeitem", { name: "notes.md" }).dblclick();
});
after(() => editor.stop());

void test("findings show, from the osimlint on PATH and not the untrusted workspace's", async () => {
  await statusShows(/osimlint: 2/);
  await seen(".squiggly-warning");
  assert.ok(!existsSync(marker));
});

void test("hover explains a finding", async () => {
  await command("View: Toggle Primary Side Bar Visibility");
  await page.locator(".view-line", { hasText: "Souffle" }).click({ position: { x: 25, y: 8 } });
  await command("Show or Focus Hover");
  await seen(".monaco-hover", "did you mean Shuffle?");
  await seen(".monaco-hover .markdown-hover", '"Shuffle"');
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  await page.keyboard.press("Escape");
});

void test("the quick fix changes the word", async () => {
  await page.keyboard.press("ControlOrMeta+.");
  await seen(".action-widget .monaco-list-row.focused", 'Change to "Shuffle"');
  await page.keyboard.press("Enter");
  await seen(".view-line", /Shuffle\sthe\sdataset/);
  await statusShows(/osimlint: 1/);
});

void test("a setting applies without a restart", async () => {
  editor.configure({ "osimlint.severity": "error" });
  await seen(".squiggly-error");
});

void test("a missing server is explained", async () => {
  editor.configure({ "osimlint.path": "no-such-osimlint" });
  await seen(".notification-toast", '"no-such-osimlint", which cannot be run');
  editor.configure({});
  await statusShows(/osimlint: 1/);
});

void test("once the workspace is trusted, its own osimlint runs", async () => {
  assert.ok(!existsSync(marker));
  await command("Workspaces: Manage Workspace Trust");
  await page.getByRole("button", { name: "Trust", exact: true }).click();
  await seen(".workspace-trust-editor.trusted");
  await page.keyboard.press("Escape");
  await command("osimlint: Restart Server");
  await command("osimlint: Show Log");
  await seen(".view-line", /\.venv\/bin\/osimlint/);
  await page.getByRole("tab", { name: "notes.md" }).click();
  await statusShows(/osimlint: 1/);
  assert.ok(existsSync(marker));
});
