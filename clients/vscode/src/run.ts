// Runs a program to its end.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { createInterface } from "node:readline";

export interface RunOptions {
  cwd?: string;
  signal?: AbortSignal;
  timeout?: number;
  /** Hears each line of both output streams. */
  onLine?: (line: string) => void;
}

/** For a question that takes a moment, unless the machine is very busy. */
export const QUICK = { timeout: 60_000 };

/** Gives the output, or fails with the program's last complaint. */
export function run(command: string, args: string[], options: RunOptions): Promise<string> {
  const { onLine, ...rest } = options;
  return new Promise((resolve, reject) => {
    // A version manager's shim chooses what to run by the folder that it is started in.
    const settings = { cwd: homedir(), windowsHide: true, ...rest };
    const child = execFile(command, args, settings, (error, stdout, stderr) => {
      if (error) {
        const lines = stderr.trim().split(/\r?\n/);
        const reason = lines.findLast((line) => /error:/i.test(line)) ?? lines.at(-1);
        reject(new Error(reason?.length ? reason : error.message.trim(), { cause: error }));
      } else {
        resolve(stdout);
      }
    });
    child.stdin?.end();
    for (const stream of [child.stdout, child.stderr]) {
      if (stream && onLine) {
        createInterface(stream).on("line", onLine);
      }
    }
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
