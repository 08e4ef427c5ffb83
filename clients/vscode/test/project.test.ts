// A writer whose project has prose in many places.

import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { before } from "node:test";
import type { Page } from "playwright-core";
import { CodeServer } from "./code-server";
import { sitting } from "./sitting";

const SLIP = "Souffle the deck of cards.";
const FRENCH =
  "Nous avons passé la journée dans le jardin, et les enfants ont joué avec le chien.\n";
const CONFIGURATION = 'file-types = ["default", "code"]\n';

const editor = new CodeServer();
const { command, open, quickFix, seen, statusSays, statusShows, step, told, until } =
  sitting(editor);
let page: Page;

const problem = (text: string) => seen(".markers-panel .monaco-list-row", text);
const closeAll = () => command("View: Close All Editors");

/** It takes long to check, as no paragraph is like another. */
function book(): string {
  const paragraph = (_: unknown, day: number) =>
    `On day ${String(day)} the crew sailed north, and the captain wrote in the log that the ` +
    "wind had dropped and that there was enough water for another week.";
  const sure = "It is one of the moist important questions.";
  return [sure, ...Array.from({ length: 12_000 }, paragraph)].join("\n\n");
}

function notebook(): string {
  const cells = [
    { cell_type: "markdown", source: SLIP, metadata: {} },
    { cell_type: "code", source: `# ${SLIP}`, metadata: {}, outputs: [], execution_count: null },
    { cell_type: "markdown", source: FRENCH, metadata: {} },
  ];
  return JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
}

function addVirtualFolder(): void {
  const folder = "../extensions/test.virtual-folder-1.0.0";
  const manifest = {
    name: "virtual-folder",
    publisher: "test",
    version: "1.0.0",
    engines: { vscode: "^1.91.0" },
    main: "main.js",
    activationEvents: ["onFileSystem:paper"],
  };
  editor.write(`${folder}/package.json`, JSON.stringify(manifest));
  buildSync({
    entryPoints: [path.join(__dirname, "virtual-folder.ts")],
    outfile: path.join(editor.workspace, folder, "main.js"),
    format: "cjs",
  });
}

before(async () => {
  editor.write("french.md", FRENCH);
  editor.write("prices.csv", `1,${SLIP}\n`);
  editor.write("tool.py", `# ${SLIP}\n`);
  editor.write("lab.ipynb", notebook());
  editor.write("rules.md", `${SLIP}\n`);
  editor.write("deal.txt", `${SLIP}\n\nAfter each round, souffle the cards again.\n`);
  editor.write("wiki.md", `Read [[Rules|how to souffle the deck of cards]] first.\n`);
  editor.write("docs/unopened.md", `${SLIP}\n`);
  execFileSync("git", ["init", "--quiet"], { cwd: editor.workspace });
  addVirtualFolder();
  page = await editor.start(
    {},
    {
      "editor.codeActionsOnSave": { "source.fixAll.osimlint": "explicit" },
      "security.workspace.trust.enabled": false,
    },
  );
  await page.setViewportSize({ width: 1100, height: 600 });
});

step("the status item says why a document is not checked", async () => {
  await open("french.md");
  await statusSays(/Not checked: text in another language/);
  await statusShows(/osimlint: not checked/);
  await open("prices.csv");
  await statusSays(/Not checked: this type of file/);
});

step("comments follow the project's file-types", async () => {
  await open("tool.py");
  await statusSays(/Not checked: .*file-types/);
  editor.write("osimlint.toml", CONFIGURATION);
  await statusSays(/Checked\. Findings: 1/);
});

step("a notebook's Markdown cells are checked, and its status sums them up", async () => {
  await open("lab.ipynb");
  await statusShows(/osimlint: 1, partly checked/);
  await statusSays(/Partly checked: text in another language/);
});

step("Allow edits an unsaved osimlint.toml in the editor, and can be undone", async () => {
  await open("osimlint.toml");
  await page.keyboard.insertText("# Not saved yet\n");
  await open("rules.md");
  await quickFix('Allow "Souffle"');
  await told(/added "souffle" to .*osimlint\.toml/);
  await statusSays(/Checked\. Findings: 0/);
  assert.equal(editor.read("osimlint.toml"), CONFIGURATION);

  await open("osimlint.toml");
  await page.keyboard.press("ControlOrMeta+s");
  await until(() => /^# Not saved yet\n[^]*"souffle"/.test(editor.read("osimlint.toml")));
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+s");
  await until(() => editor.read("osimlint.toml") === `# Not saved yet\n${CONFIGURATION}`);
  await open("rules.md");
  await statusSays(/Checked\. Findings: 1/);
});

step("Ignore here hides one finding in plain text, and leaves the text alone", async () => {
  await open("deal.txt");
  await statusShows(/osimlint: 2/);
  await quickFix('Ignore "Souffle" here');
  await statusSays(/Checked\. Findings: 1/);
  assert.equal(await page.locator(".tab.dirty").count(), 0);
});

step("Ignore here keeps a wiki link whole", async () => {
  await open("wiki.md");
  await quickFix('Ignore "souffle" here');
  await statusSays(/Checked\. Findings: 0/);
  await seen(".view-lines", /\[\[Rules\|how\sto\ssouffle\sthe\sdeck\sof\scards\]\]/);
  await command("File: Save All");
});

step("a save does not wait for a long first check, and fixes what is known", async () => {
  editor.write("book.md", book());
  await open("book.md");
  await statusSays(/Checking\. Findings: [1-9]/);
  await page.keyboard.press("ControlOrMeta+s");
  await until(() => editor.read("book.md").startsWith("It is one of the most "));
  await statusSays(/Checking/);
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
  await closeAll();
});

step("a check of the workspace shows its progress, and can be cancelled", async () => {
  await command("Notifications: Clear All Notifications");
  await command("osimlint: Check Workspace");
  const progress = page.locator(".notification-toast", { hasText: "book.md" });
  await progress.getByRole("button", { name: "Cancel" }).click();
  await told("cancelled after");
});

step("it lists the findings of unopened files in Problems", async () => {
  rmSync(path.join(editor.workspace, "book.md"));
  await command("osimlint: Check Workspace");
  await problem("unopened.md");
  // VS Code shows no toast for a message that closely follows three others, but still lists it.
  const bell = page.locator('[id="status.notifications"]');
  await bell.click();
  await seen(".notifications-center .notification-list-item", /\d+ findings in \d+ files/);
  await bell.click();
});

step("the Source Control message is checked", async () => {
  await command("Source Control: Focus on Changes View");
  await page.locator(".scm-editor .view-lines").click();
  await page.keyboard.insertText(SLIP);
  await seen(".scm-editor .squiggly-warning");
});

step("a virtual workspace's document is checked and fixed", async () => {
  await page.goto(new URL("/?folder=paper:/thesis", page.url()).href);
  await open("main.tex");
  await statusSays(/Checked\. Findings: 1/);
  await quickFix('Change to "Shuffle"');
  await seen(".view-line", /Shuffle\sthe\sdeck/);
});
