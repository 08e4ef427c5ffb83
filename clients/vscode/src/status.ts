// The status bar item: what has become of the document in the active editor.

import * as vscode from "vscode";
import { isWritersOwn } from "./documents";

interface Outcome {
  state: "checking" | "checked" | "partial" | "skipped" | "failed";
  reason: string | null;
}

export interface DocumentStatus extends Outcome {
  uri: string;
}

const LOOKS = {
  checking: { icon: "sync~spin", label: "", tooltip: "Checking" },
  checked: { icon: "check", label: "", tooltip: "Checked" },
  partial: { icon: "warning", label: "partly checked", tooltip: "Partly checked" },
  skipped: { icon: "circle-slash", label: "not checked", tooltip: "Not checked" },
  failed: { icon: "error", label: "not checked", tooltip: "Not checked" },
};

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);
  private readonly documents = new Map<string, Outcome>();
  private serverProblem: string | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(this.draw.bind(this)),
    vscode.window.onDidChangeActiveNotebookEditor(this.draw.bind(this)),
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
    const notebook = vscode.window.activeNotebookEditor?.notebook;
    const uri = (notebook ?? vscode.window.activeTextEditor?.document)?.uri;
    if (!uri) {
      this.item.hide();
      return;
    }
    const parts = notebook ? markdownCells(notebook) : [uri];
    const { state, reason } = this.outcomeOf(uri, parts);
    const count = parts
      .flatMap((part) => vscode.languages.getDiagnostics(part))
      .filter(({ source }) => source === "osimlint").length;
    const { icon, label, tooltip } = LOOKS[state];
    const summary = [count, label].filter(Boolean).join(", ");
    const shownIcon = state === "checked" && count ? "book" : icon;
    this.item.text = `$(${shownIcon}) osimlint${summary && `: ${summary}`}`;
    this.item.tooltip = reason ? `${tooltip}: ${reason}` : `${tooltip}. Findings: ${String(count)}`;
    this.item.command = this.serverProblem ? "osimlint.restart" : "osimlint.showLog";
    this.item.show();
  }

  private outcomeOf(uri: vscode.Uri, parts: vscode.Uri[]): Outcome {
    if (this.serverProblem) {
      return { state: "failed", reason: this.serverProblem };
    } else if (!isWritersOwn(uri)) {
      return { state: "skipped", reason: "this is a read-only view" };
    }
    const waiting: Outcome = { state: "checking", reason: null };
    return combined(parts.map((part) => this.documents.get(part.toString()) ?? waiting));
  }
}

function markdownCells(notebook: vscode.NotebookDocument): vscode.Uri[] {
  const texts = notebook.getCells().map(({ document }) => document);
  return texts.filter(({ languageId }) => languageId === "markdown").map(({ uri }) => uri);
}

/** A notebook's outcome, from those of its cells. */
function combined(outcomes: Outcome[]): Outcome {
  const [first] = outcomes;
  if (!first) {
    return { state: "skipped", reason: "this notebook has no Markdown cell" };
  } else if (outcomes.every(({ state }) => state === first.state)) {
    return first;
  }
  const reason = outcomes.find((each) => each.reason)?.reason ?? null;
  return outcomes.find(({ state }) => state === "checking") ?? { state: "partial", reason };
}
