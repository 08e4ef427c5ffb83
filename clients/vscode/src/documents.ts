// Which documents the server is sent. It alone decides, by name and `file-types`, which it checks.

import * as vscode from "vscode";

/** Not the old side of a diff, or an output pane, though they have languages too. */
export function isWritersOwn(uri: vscode.Uri): boolean {
  return (
    ["file", "untitled", "vscode-scm"].includes(uri.scheme) ||
    vscode.workspace.fs.isWritableFileSystem(uri.scheme) === true ||
    vscode.workspace.getWorkspaceFolder(uri) !== undefined
  );
}

export function isSent({ uri, languageId }: vscode.TextDocument): boolean {
  return uri.scheme === "vscode-notebook-cell" ? languageId === "markdown" : isWritersOwn(uri);
}
