// The status bar item: what has become of the document in the active editor.

import * as vscode from "vscode";
import { isSelected } from "./settings";

export interface DocumentStatus {
  uri: string;
  state: "checking" | "checked" | "skipped" | "failed";
  reason: string | null;
}

const icons = { checking: "sync~spin", checked: "check", skipped: "circle-slash", failed: "error" };

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);
  private readonly documents = new Map<string, DocumentStatus>();
  private serverProblem: string | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(this.draw.bind(this)),
    vscode.languages.onDidChangeDiagnostics(this.draw.bind(this)),
    vscode.workspace.onDidOpenTextDocument(this.draw.bind(this)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.documents.delete(uri.toString())),
  );

  constructor() {
    this.item.name = "osimlint";
  }

  /** Forget what the last server said. */
  reset(serverProblem?: string): void {
    this.serverProblem = serverProblem;
    this.documents.clear();
    this.draw();
  }

  update(status: DocumentStatus): void {
    this.documents.set(status.uri, status);
    this.draw();
  }

  dispose(): void {
    this.listeners.dispose();
    this.item.dispose();
  }

  private draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isSelected(document)) {
      this.item.hide();
      return;
    }
    const status = this.documents.get(document.uri.toString());
    const state = this.serverProblem ? "failed" : (status?.state ?? "checking");
    const reason = this.serverProblem ?? status?.reason;
    const count = vscode.languages
      .getDiagnostics(document.uri)
      .filter(({ source }) => source === "osimlint").length;
    const icon = state === "checked" && count ? "book" : icons[state];
    this.item.text = `$(${icon}) osimlint${count ? `: ${String(count)}` : ""}`;
    this.item.tooltip = reason ? `Not checked: ${reason}` : `Findings: ${String(count)}`;
    this.item.command = this.serverProblem ? "osimlint.restart" : "osimlint.showLog";
    this.item.show();
  }
}
