// A writer who has osimlint on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { before } from "node:test";
import type { Page } from "playwright-core";
import { CodeServer } from "./code-server";
import { sitting } from "./sitting";

const NOTES = `# Training notes

Leakage is one of the moist common mistakes in machine learning.

Souffle the dataset for analysis.
`;

const TURKISH = "😀 Başkanlık seçim şampanyası dün başladı.\n";

const editor = new CodeServer();
const { askFor, command, open, quickFix, seen, statusSays, statusShows, step } = sitting(editor);
const marker = path.join(editor.home, "ran");
const WRAPPER = `#!/bin/sh\ntouch '${marker}'\nexec osimlint "$@"\n`;
const OWN_SERVER = { "osimlint.path": ".venv/bin/osimlint" };
const ON_FIRST_WORD = { position: { x: 25, y: 8 } };
let page: Page;

const souffle = () => page.locator(".view-line", { hasText: "Souffle" });

before(async () => {
  editor.write("notes.md", NOTES);
  editor.write("turkish.md", TURKISH);
  editor.write(".venv/bin/osimlint", WRAPPER, 0o755);
  editor.configure(OWN_SERVER);
  page = await editor.start();
  await open("notes.md");
});

step("findings show, from the osimlint on PATH and not the untrusted workspace's", async () => {
  await statusShows(/osimlint: 2/);
  await seen(".squiggly-warning");
  assert.ok(!existsSync(marker));
});

step("once the workspace is trusted, its own osimlint runs", async () => {
  await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
  await page.getByRole("button", { name: "Trust", exact: true }).click();
  await seen(".workspace-trust-editor.trusted");
  await page.getByRole("button", { name: "Close Modal" }).click();
  await command("osimlint: Show Log");
  await seen(".view-line", /\.venv\/bin\/osimlint/);
  await command("View: Toggle Panel Visibility");
  await command("View: Toggle Primary Side Bar Visibility");
  await statusShows(/osimlint: 2/);
  assert.ok(existsSync(marker));
});

step("hover explains a finding", async () => {
  const point = async () => {
    await page.mouse.move(0, 0);
    await souffle().hover(ON_FIRST_WORD);
  };
  await askFor(point, ".monaco-hover .markdown-hover", '"Shuffle"');
  await seen(".monaco-hover", "did you mean Shuffle?");
  await seen(".monaco-hover", "Quick Fix");
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
});

step("the quick fix changes the word", async () => {
  await page.mouse.move(0, 0);
  await quickFix('Change to "most"');
  await seen(".view-line", /the\smost\scommon/);
  await statusShows(/osimlint: 1/);
});

step("a setting applies without a restart", async () => {
  editor.configure({ ...OWN_SERVER, "osimlint.severity": "error" });
  await seen(".squiggly-error");
});

step("a missing server is explained, and a restart finds it once it is there", async () => {
  editor.configure({ "osimlint.path": "later/osimlint" });
  await seen(".notification-toast", '"later/osimlint", but there is no such file');
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  editor.write("later/osimlint", WRAPPER, 0o755);
  await command("osimlint: Restart Server");
  await statusShows(/osimlint: 1/);
});

step("Turkish is checked and fixed, unless the setting names another language", async () => {
  editor.configure({ "osimlint.path": "later/osimlint", "osimlint.proseLanguage": "en" });
  await command("View: Toggle Primary Side Bar Visibility");
  await open("turkish.md");
  await statusSays(/Checked\. Findings: 0/);
  editor.configure({ "osimlint.path": "later/osimlint" });
  await statusShows(/osimlint: 1/);
  await quickFix('Change to "kampanyası"');
  await seen(".view-line", /seçim\skampanyası\sdün/);
});
