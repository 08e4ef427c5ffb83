import * as vscode from "vscode";
import { Server } from "./server";
import { StatusItem } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("osimlint", { log: true });
  const status = new StatusItem();
  const server = new Server(log, status);
  const restart = server.restart.bind(server);
  context.subscriptions.push(
    log,
    status,
    vscode.commands.registerCommand("osimlint.restart", restart),
    vscode.commands.registerCommand("osimlint.showLog", () => {
      log.show();
    }),
    vscode.workspace.onDidOpenTextDocument(server.startIfNeeded.bind(server)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (["path", "languages"].some((key) => change.affectsConfiguration(`osimlint.${key}`))) {
        restart();
      } else if (change.affectsConfiguration("osimlint")) {
        server.sendSettings();
      }
    }),
  );
  running = server;
  server.startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
