// The language client shows all progress in the status bar, where there is no Cancel button.

import * as vscode from "vscode";
import type { Middleware, ProgressToken, WorkDoneProgressReport } from "vscode-languageclient";
import { asText } from "./notice";

interface Bar {
  report: (report: WorkDoneProgressReport) => void;
  end: () => void;
}

/** Gives the work that can be cancelled a notification. */
export class CancellableProgress {
  private readonly bars = new Map<ProgressToken, Bar>();

  constructor(private readonly cancel: (token: ProgressToken) => void) {}

  readonly handle: Middleware["handleWorkDoneProgress"] = (token, params, next) => {
    const bar = this.bars.get(token);
    if (params.kind === "begin" && params.cancellable) {
      this.begin(token, params.title);
    } else if (params.kind === "report" && bar) {
      bar.report(params);
    } else {
      bar?.end();
      next(token, params);
    }
  };

  /** For a server that has stopped, and will not end them itself. */
  endAll(): void {
    this.bars.forEach((bar) => {
      bar.end();
    });
  }

  private begin(token: ProgressToken, title: string): void {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, async (progress, cancellation) => {
      cancellation.onCancellationRequested(() => {
        this.cancel(token);
      });
      let shown = 0;
      const report = ({ message = "", percentage = shown }: WorkDoneProgressReport) => {
        progress.report({ message: asText(message), increment: percentage - shown });
        shown = percentage;
      };
      await new Promise<void>((end) => this.bars.set(token, { report, end }));
      this.bars.delete(token);
    });
  }
}
