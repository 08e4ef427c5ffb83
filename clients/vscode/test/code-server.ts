// A real VS Code, with the built extension installed: code-server, seen through Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";

export const TIMEOUT = 180_000; // Enough for a machine that is busy with other work.
export const VSIX = path.join(__dirname, "../osimlint.vsix");
const QUIET_WORKBENCH = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.fontSize": 16,
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.wordWrap": "on",
  "files.autoSave": "off",
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "window.commandCenter": false,
  "window.title": "${activeEditorShort}",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

export class CodeServer {
  readonly home = mkdtempSync(path.join(tmpdir(), "osimlint-vscode-"));
  readonly workspace = path.join(this.home, "project");
  page!: Page;
  private readonly program = execFileSync("which", ["code-server"], { encoding: "utf8" }).trim();
  private readonly data = [
    ...["--user-data-dir", path.join(this.home, "data")],
    ...["--extensions-dir", path.join(this.home, "extensions")],
  ];
  private readonly env = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    VSCODE_CLI: "1", // As if started from a terminal: it keeps this PATH, not a login shell's.
    XDG_CACHE_HOME: path.join(this.home, "cache"),
    XDG_CONFIG_HOME: path.join(this.home, "config"),
    XDG_DATA_HOME: path.join(this.home, "share"),
  };
  private readonly cleanUps: (() => unknown)[] = [];

  write(name: string, text: string, mode?: number): void {
    const file = path.join(this.workspace, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
  }

  read(name: string): string {
    return readFileSync(path.join(this.workspace, name), "utf8");
  }

  configure(settings: object): void {
    this.write(".vscode/settings.json", JSON.stringify(settings));
  }

  install(vsix: string): void {
    execFileSync(this.program, [...this.data, "--install-extension", vsix], { env: this.env });
  }

  /** Opens the workspace, which is not yet trusted. */
  async start(env: NodeJS.ProcessEnv = {}, settings: object = {}): Promise<Page> {
    this.write("../data/User/settings.json", JSON.stringify({ ...QUIET_WORKBENCH, ...settings }));
    this.install(VSIX);
    const address = await this.serve({ ...this.env, ...env });
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    });
    this.cleanUps.push(() => browser.close());
    const page = await browser.newPage({
      viewport: { width: 860, height: 330 },
      deviceScaleFactor: process.env.SCREENSHOT ? 2 : 1,
    });
    this.page = page;
    page.setDefaultTimeout(TIMEOUT);
    await page.route(
      ({ origin }) => origin !== address,
      (route) => route.abort(),
    );
    await page.goto(`${address}/?folder=${encodeURIComponent(this.workspace)}`);
    return page;
  }

  /** What "osimlint: Show Log" shows. */
  log(): string {
    const logs = path.join(this.home, "data/logs");
    return readdirSync(logs, { recursive: true, encoding: "utf8" })
      .filter((name) => path.basename(name) === "osimlint.log")
      .map((name) => readFileSync(path.join(logs, name), "utf8"))
      .join("");
  }

  async stop(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) {
      await cleanUp();
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  private async serve(env: NodeJS.ProcessEnv): Promise<string> {
    const local = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
    const offline = ["--disable-telemetry", "--disable-update-check"];
    // The extension host outlives code-server, so they get a process group, to be ended as one.
    const server = spawn(this.program, [...this.data, ...local, ...offline], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const endGroup = () => server.pid && process.kill(-server.pid, "SIGKILL");
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => {
        endGroup();
        process.exit(1);
      });
    }
    this.cleanUps.push(() => server.exitCode ?? (endGroup() && once(server, "exit")));
    for await (const line of createInterface(server.stdout)) {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (address) {
        server.stdout.resume();
        return address;
      }
    }
    throw new Error("code-server ended before it was listening");
  }
}
