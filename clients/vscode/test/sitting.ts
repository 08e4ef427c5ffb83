// One writer's sitting in VS Code: each step is a test that starts where the one before it ends.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { type CodeServer, TIMEOUT } from "./code-server";

export function sitting(editor: CodeServer) {
  let hasFailed = false;
  after(() => editor.stop());

  const seen = (selector: string, hasText?: string | RegExp) =>
    editor.page.locator(selector, { hasText }).first().waitFor();
  const statusShows = (text: RegExp) => seen(".statusbar-item", text);
  const told = (text: string | RegExp) => seen(".notification-toast", text);

  /** In its tooltip, which is given. */
  async function statusSays(text: RegExp): Promise<string> {
    const item = editor.page.locator(".statusbar").getByLabel(text).first();
    return (await item.getAttribute("aria-label")) ?? "";
  }

  async function until(holds: () => boolean): Promise<void> {
    const deadline = Date.now() + TIMEOUT;
    while (!holds()) {
      assert.ok(Date.now() < deadline, `Still false: ${holds.toString()}`);
      await editor.page.waitForTimeout(100);
    }
  }

  async function open(name: string): Promise<void> {
    await editor.page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
    await seen(".tab.active", name);
    // A notebook is drawn outside its editor's own element.
    await seen(name.endsWith(".ipynb") ? ".notebookOverlay" : ".editor-instance:focus-within");
  }

  async function command(title: string): Promise<void> {
    const { page } = editor;
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>${title}`);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** A late redraw closes a hover or a menu, and then a writer asks for it again. */
  async function askFor(ask: () => Promise<void>, selector: string, hasText: string) {
    const wanted = editor.page.locator(selector, { hasText }).first();
    const deadline = Date.now() + TIMEOUT;
    while (!(await wanted.isVisible())) {
      assert.ok(Date.now() < deadline, `${selector} never showed ${hasText}`);
      await ask();
      await wanted.waitFor({ timeout: 10_000 }).catch(() => undefined);
    }
  }

  /** For the first finding on show in the active editor. */
  async function quickFix(title: string): Promise<void> {
    const { page } = editor;
    const openMenu = async () => {
      // The text lies over its underline, and takes the click.
      const underlines = page.locator(".editor-group-container.active [class*=squiggly-]");
      await underlines.first().click({ force: true });
      await page.keyboard.press("ControlOrMeta+.");
    };
    await askFor(openMenu, ".action-widget .monaco-list-row", title);
    const chosen = page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    while (!(await chosen.isVisible())) {
      await page.keyboard.press("ArrowDown");
    }
    await page.keyboard.press("Enter");
  }

  /** After one failure, each later step would only wait out its time. */
  function step(name: string, run: () => Promise<void>): void {
    void test(name, async (context) => {
      if (hasFailed) {
        context.skip();
        return;
      }
      try {
        await run();
      } catch (error) {
        hasFailed = true;
        context.diagnostic(`The window shows: ${await editor.page.locator("body").innerText()}`);
        const status = editor.page.locator(".statusbar-item[id^=osimlint]");
        const tooltips = await status.evaluateAll((all) => all.map((each) => each.ariaLabel));
        context.diagnostic(`The status item says: ${tooltips.join()}`);
        context.diagnostic(`The log has: ${editor.log()}`);
        throw error;
      }
    });
  }

  return { askFor, command, open, quickFix, seen, statusSays, statusShows, step, told, until };
}
