// The environments that Microsoft's Python extension, if it is installed, has selected.

import * as vscode from "vscode";

interface PythonApi {
  environments: { getActiveEnvironmentPath(resource: vscode.Uri): { path: string } };
}

export async function selectedEnvironments(log: vscode.LogOutputChannel): Promise<string[]> {
  const python = vscode.extensions.getExtension<PythonApi>("ms-python.python");
  if (!python || !vscode.workspace.isTrusted) {
    return [];
  }
  try {
    const { environments } = await python.activate();
    const folders = vscode.workspace.workspaceFolders ?? [];
    return folders.map((folder) => environments.getActiveEnvironmentPath(folder.uri).path);
  } catch (error) {
    log.warn("The Python extension did not name an environment.", error);
    return [];
  }
}
