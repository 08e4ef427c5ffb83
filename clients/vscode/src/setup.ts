// Gets the user an osimlint that runs: finds one, installs one, or says what stands in the way.

import * as vscode from "vscode";
import type { Installed } from "./client";
import { findPython } from "./find-python";
import { faultOf, findServers, type Search, whyNotFound } from "./find-server";
import { type Actions, asText, Notice } from "./notice";
import { OwnCopy } from "./own-copy";
import { selectedEnvironments } from "./python";
import { messageOf } from "./run";
import { serverPath, setServerPath } from "./settings";
import type { StatusItem } from "./status";

const CHOOSE = { "Choose File": "osimlint.choosePath" };
const LOG = { "Show Log": "osimlint.showLog" };
const RETRY = { "Try Again": "osimlint.restart" };
const NEEDS = "Installing it downloads the Python libraries that it uses.";
/** The lines of pip's output that say how far it has come. */
const STEP = /^(Collecting [\w.-]+|Installing|Waiting for another window)/;

export class Setup implements vscode.Disposable {
  private readonly notice = new Notice();
  private readonly copy: OwnCopy;
  private installation: { result: Promise<boolean>; controller: AbortController } | undefined;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly status: StatusItem,
  ) {
    this.copy = new OwnCopy(context.globalStorageUri.fsPath, context.asAbsolutePath("dist/wheels"));
  }

  /** The osimlint to run. If there is none, the user has been told why. */
  async locate(): Promise<Installed | undefined> {
    this.notice.clear();
    const search = await this.search();
    const faults: string[] = [];
    const works = async (command: string) => {
      // A trusted workspace may choose, through a version manager, what the command stands for.
      const fault = await faultOf(command, search.trusted ? search.workspaceFolders[0] : undefined);
      if (fault) {
        faults.push(`${command} ${fault}`);
        this.log.warn(`${command} ${fault}`);
      }
      return !fault;
    };
    for (const command of findServers(search)) {
      if (await works(command)) {
        return { command, reword: (text) => text };
      }
    }
    if (search.setting) {
      const problem = `osimlint.path is "${search.setting}", but ${faults[0] ?? whyNotFound(search)}.`;
      this.fail(problem, { ...CHOOSE, "Clear Setting": "osimlint.clearPath", ...RETRY });
      return undefined;
    }
    if (this.copy.isOutdated()) {
      await this.install(); // If this fails, the old copy still serves.
    }
    if (this.copy.exists() && (await works(this.copy.command))) {
      return this.copy;
    }
    const problem = faults[0] ? `${faults[0]}.` : "osimlint is not installed yet.";
    const unused = !search.trusted && findServers({ ...search, trusted: true }).length > 0;
    const hint = unused ? " This workspace's copy is not used until you trust the workspace." : "";
    this.fail(problem + hint, { Install: "osimlint.install", ...CHOOSE }, NEEDS);
    return undefined;
  }

  /** Says whether the extension's own copy is ready. */
  install(): Promise<boolean> {
    if (!this.installation) {
      const controller = new AbortController();
      const result = this.installWithProgress(controller).finally(() => {
        this.installation = undefined;
      });
      this.installation = { result, controller };
    }
    return this.installation.result;
  }

  /** Says whether a file was chosen. */
  async choosePath(): Promise<boolean> {
    const options = { title: "Choose the osimlint command", openLabel: "Choose" };
    const [file] = (await vscode.window.showOpenDialog(options)) ?? [];
    if (file) {
      await setServerPath(file);
    }
    return file !== undefined;
  }

  dispose(): void {
    this.installation?.controller.abort();
    this.notice.dispose();
  }

  private async installWithProgress(controller: AbortController): Promise<boolean> {
    this.notice.clear();
    const isUpdate = this.copy.isOutdated();
    const options = {
      title: `${isUpdate ? "Updating" : "Installing"} osimlint`,
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    try {
      await vscode.window.withProgress(options, (progress, cancellation) => {
        cancellation.onCancellationRequested(() => {
          controller.abort();
        });
        return this.copy.install({
          findPython: async () => findPython(await this.search()),
          signal: controller.signal,
          onLine: (line) => {
            this.log.info(line);
            const step = STEP.exec(line);
            if (step) {
              progress.report({ message: asText(step[0]) });
            }
          },
        });
      });
      return true;
    } catch (error) {
      if (!controller.signal.aborted) {
        const problem = `osimlint was not ${isUpdate ? "updated" : "installed"}. ${messageOf(error)}`;
        this.log.error(problem);
        this.notice.show(problem, { "Try Again": "osimlint.install", ...LOG });
      }
      return false;
    }
  }

  private async search(): Promise<Search> {
    return {
      setting: serverPath(),
      workspaceFolders: (vscode.workspace.workspaceFolders ?? [])
        .filter(({ uri }) => uri.scheme === "file")
        .map(({ uri }) => uri.fsPath),
      pythonEnvironments: serverPath() ? [] : await selectedEnvironments(this.log),
      searchPath: process.env.PATH ?? "",
      trusted: vscode.workspace.isTrusted,
    };
  }

  private fail(problem: string, actions: Actions, remark = ""): void {
    this.log.error(problem);
    this.status.reset(problem);
    this.notice.show(`${problem} ${remark}`.trim(), actions);
  }
}
