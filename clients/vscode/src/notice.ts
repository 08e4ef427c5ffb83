// A notification that stays only for as long as it is true.

import * as vscode from "vscode";

/** Each label's command. */
export type Actions = Record<string, string>;

const LONGEST = 700; // VS Code cuts a message at 1,000 characters, and the actions come last.

/** A notification makes `[label](command:...)` a link, so others' text must not have that form. */
export function asText(text: string): string {
  return text.slice(0, LONGEST).replaceAll("](", "]\u200b(");
}

/** It is a progress notification, as that is the only kind which an extension can close. */
export class Notice implements vscode.Disposable {
  private close: (() => void) | undefined;

  show(text: string, actions: Actions): void {
    this.clear();
    const links = Object.entries(actions).map(([label, id]) => `[${label}](command:${id})`);
    const closed = new Promise<void>((resolve) => (this.close = resolve));
    const location = vscode.ProgressLocation.Notification;
    void vscode.window.withProgress({ location, cancellable: true }, (progress) => {
      progress.report({ message: `${asText(text)} ${links.join(" · ")}`, increment: 0 });
      return closed;
    });
  }

  clear(): void {
    this.close?.();
  }

  dispose(): void {
    this.clear();
  }
}
