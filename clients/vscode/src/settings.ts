// The extension's settings, and the part of them that the server is told.

import * as vscode from "vscode";

const section = (scope?: vscode.Uri) => vscode.workspace.getConfiguration("osimlint", scope);

export function serverPath(): string {
  return section().get("path", "");
}

/** Changes the value that is in force. A workspace's own command is not for other workspaces. */
export async function setServerPath(file: vscode.Uri | undefined): Promise<void> {
  const isLocal =
    section().inspect("path")?.workspaceValue !== undefined ||
    (file !== undefined && vscode.workspace.getWorkspaceFolder(file) !== undefined);
  const { Global, Workspace } = vscode.ConfigurationTarget;
  await section().update("path", file?.fsPath, isLocal ? Workspace : Global);
}

export function serverSettings(uri: string | undefined): Record<string, unknown> {
  const settings = section(uri ? vscode.Uri.parse(uri) : undefined);
  const unlessProject = (key: string) => {
    const value = settings.get<string>(key);
    return value === "project" ? null : value;
  };
  return {
    language: unlessProject("proseLanguage"),
    sensitivity: unlessProject("sensitivity"),
    severity: settings.get("severity"),
  };
}
