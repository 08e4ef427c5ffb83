// Joins one server process to VS Code.

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  LanguageClient,
  MessageType,
  ShowMessageNotification,
  State,
  WorkDoneProgressCancelNotification,
} from "vscode-languageclient/node";
import { isSent } from "./documents";
import { asText } from "./notice";
import { CancellableProgress } from "./progress";
import { serverSettings } from "./settings";
import type { DocumentStatus, StatusItem } from "./status";

export interface Installed {
  command: string;
  /** Fits the server's advice to the way in which it was installed. */
  reword: (text: string) => string;
}

export function createClient(
  { command, reword }: Installed,
  log: vscode.LogOutputChannel,
  status: StatusItem,
): LanguageClient {
  // A version manager's shim chooses what to run by the folder that it is started in.
  const options = vscode.workspace.isTrusted ? {} : { cwd: homedir() };
  const progress = new CancellableProgress((token) => {
    void client.sendNotification(WorkDoneProgressCancelNotification.type, { token });
  });
  const client: LanguageClient = new LanguageClient(
    "osimlint",
    { command, args: ["serve"], options },
    {
      // A selector cannot name the schemes of file systems that other extensions will add.
      documentSelector: [{ language: "*" }],
      outputChannel: log,
      middleware: {
        didOpen: async (document, next) => (isSent(document) ? next(document) : undefined),
        didChange: async (change, next) => (isSent(change.document) ? next(change) : undefined),
        handleWorkDoneProgress: progress.handle,
        workspace: {
          configuration: ({ items }) => items.map(({ scopeUri }) => serverSettings(scopeUri)),
        },
      },
    },
  );
  client.onNotification("$/osimlint/status", (news: DocumentStatus) => {
    status.update({ ...news, reason: news.reason && reword(news.reason) });
  });
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    const text = asText(reword(message)); // It quotes file names and configuration.
    void (type === MessageType.Error
      ? vscode.window.showErrorMessage(text)
      : vscode.window.showInformationMessage(text));
  });
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Stopped) {
      progress.endAll();
    }
  });
  return client;
}
