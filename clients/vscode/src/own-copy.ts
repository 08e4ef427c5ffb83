// The osimlint that the extension installs for itself, from the wheel that it carries.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import type { Python } from "./find-python";
import { faultOf, programIn } from "./find-server";
import { messageOf, run } from "./run";

/** The file that tells one build of the wheel from another, which its version number may not. */
export const DIGEST = "osimlint.sha256";

export function wheelOf(name: string, folder: string): string {
  const file = readdirSync(folder).find((each) => each.startsWith(`${name}-`));
  if (!file) {
    throw new Error(`${folder} has no wheel of ${name}; reinstall the extension`);
  }
  return path.join(folder, file);
}

export interface Installation {
  findPython: () => Promise<Python>;
  onLine: (line: string) => void;
  signal: AbortSignal;
}

export class OwnCopy {
  readonly command: string;
  private readonly environment: string;
  /** Written last, so that an installation which was cut short does not count. */
  private readonly stamp: string;

  constructor(
    private readonly storage: string,
    private readonly wheels: string,
  ) {
    this.environment = path.join(storage, "venv");
    this.command = programIn(this.environment, "osimlint");
    this.stamp = path.join(this.environment, DIGEST);
  }

  /** A bare pip would put a language pack somewhere else. */
  readonly reword = (text: string): string =>
    text.replaceAll("run: pip install", () => `run: pip --python "${this.environment}" install`);

  exists(): boolean {
    return existsSync(this.stamp);
  }

  isOutdated(): boolean {
    return this.exists() && readFileSync(this.stamp, "utf8") !== this.digest();
  }

  /** Installs, updates or repairs it, whichever it needs. */
  async install(job: Installation): Promise<void> {
    const release = await this.waitForOtherWindows(job);
    try {
      if (!this.exists() || (await faultOf(this.command))) {
        await this.create(job);
      } else if (this.isOutdated()) {
        await this.update(job);
      }
      await writeFile(this.stamp, this.digest());
    } finally {
      await release();
    }
  }

  private async create(job: Installation): Promise<void> {
    const [python, ...args] = await job.findPython();
    const remove = () => rm(this.environment, { recursive: true, force: true, maxRetries: 5 });
    await remove();
    try {
      await run(python, [...args, "-I", "-m", "venv", "--without-pip", this.environment], job);
      await this.pipInstall([], job);
    } catch (error) {
      await remove();
      throw error;
    }
  }

  /** In place, which keeps any language pack, and needs the network only for new dependencies. */
  private async update(job: Installation): Promise<void> {
    await this.pipInstall([], job);
    await this.pipInstall(["--force-reinstall", "--no-deps"], job);
  }

  private async pipInstall(options: string[], job: Installation): Promise<void> {
    const pip = path.join(wheelOf("pip", this.wheels), "pip"); // Python runs it inside the archive.
    const usual = ["--only-binary=:all:", "--no-compile", "--no-input", "--no-user"];
    const args = ["install", "--disable-pip-version-check", ...usual, ...options];
    const wheel = wheelOf("osimlint", this.wheels);
    try {
      await run(programIn(this.environment, "python"), ["-I", pip, ...args, wheel], job);
    } catch (error) {
      const message = `pip, which has to reach your package index, says: ${messageOf(error)}`;
      throw new Error(message, { cause: error });
    }
  }

  private digest(): string {
    return readFileSync(path.join(this.wheels, DIGEST), "utf8");
  }

  /** After an update of the extension, every window sets out to update the copy. */
  private async waitForOtherWindows({ onLine, signal }: Installation) {
    await mkdir(this.storage, { recursive: true });
    const onCompromised = (error: Error) => {
      onLine(error.message);
    };
    for (;;) {
      try {
        const options = { realpath: false, stale: 30_000, onCompromised };
        const release = await lock(this.environment, options);
        return () => release().catch(onCompromised);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ELOCKED") {
          throw error;
        }
        onLine("Waiting for another window");
        await setTimeout(1000, undefined, { signal });
      }
    }
  }
}
