import * as vscode from "vscode";
import { Server } from "./server";
import { setServerPath } from "./settings";
import { Setup } from "./setup";
import { StatusItem } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("osimlint", { log: true });
  const status = new StatusItem();
  const setup = new Setup(context, log, status);
  const server = new Server(log, status, setup);
  const restart = server.restart.bind(server);
  context.subscriptions.push(
    log,
    status,
    setup,
    // The language client registers the server's own name for this, but only while it runs.
    vscode.commands.registerCommand("osimlint.listFindings", () => server.checkWorkspace()),
    vscode.commands.registerCommand("osimlint.install", async () => {
      if (await setup.install()) {
        restart();
      }
    }),
    vscode.commands.registerCommand("osimlint.choosePath", async () => {
      if (await setup.choosePath()) {
        restart(); // The setting may name that file already.
      }
    }),
    vscode.commands.registerCommand("osimlint.clearPath", () => setServerPath(undefined)),
    vscode.commands.registerCommand("osimlint.restart", restart),
    vscode.commands.registerCommand("osimlint.showLog", () => {
      log.show();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("osimlint.path")) {
        restart();
      } else if (change.affectsConfiguration("osimlint")) {
        server.sendSettings();
      }
    }),
  );
  running = server;
  restart(); // The server loads no model until a document needs one.
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
