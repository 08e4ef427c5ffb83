// An extension that serves one folder from memory, as Overleaf's serves one from the web.

import * as vscode from "vscode";

export function activate(): void {
  let content: Uint8Array = Buffer.from("% Souffle the deck.\nSouffle the deck of cards.\n");
  const refuse = () => {
    throw vscode.FileSystemError.NoPermissions();
  };
  const { Directory, File } = vscode.FileType;
  vscode.workspace.registerFileSystemProvider("paper", {
    stat: (uri) => {
      const type = { "/thesis": Directory, "/thesis/main.tex": File }[uri.path];
      if (!type) {
        throw vscode.FileSystemError.FileNotFound(uri);
      }
      return { type, ctime: 0, mtime: 0, size: content.length };
    },
    readDirectory: () => [["main.tex", File]],
    readFile: (uri) => {
      if (uri.path !== "/thesis/main.tex") {
        throw vscode.FileSystemError.FileNotFound(uri);
      }
      return content;
    },
    writeFile: (_, written) => {
      content = written;
    },
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => vscode.Disposable.from(),
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
  });
}
