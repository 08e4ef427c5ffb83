// Starts and stops the one server that serves every folder of the workspace.

import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  State,
} from "vscode-languageclient/node";
import { documentSelector, isSelected, serverSettings } from "./settings";
import type { Setup } from "./setup";
import type { DocumentStatus, StatusItem } from "./status";

const STOP_TIMEOUT = 10_000; // The usual 2 s is too short for a busy machine.

export class Server {
  private client: LanguageClient | undefined;
  /** Stands for the start that was last asked for, so that one overtaken by a restart is skipped. */
  private attempt: symbol | undefined;
  /** Restarts take turns, or two could each leave a server running. */
  private turn = Promise.resolve();

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly status: StatusItem,
    private readonly setup: Setup,
  ) {}

  /** The model takes memory, so nothing runs until there is something to check. */
  startIfNeeded(): void {
    if (!this.attempt && vscode.workspace.textDocuments.some(isSelected)) {
      const attempt = (this.attempt = Symbol());
      this.inTurn(async () => {
        if (attempt === this.attempt) {
          await this.start();
        }
      });
    }
  }

  restart(): void {
    void this.stop();
    this.attempt = undefined;
    this.startIfNeeded();
  }

  stop(): Promise<void> {
    this.inTurn(async () => {
      const { client } = this;
      this.client = undefined;
      this.status.reset();
      await client?.dispose(STOP_TIMEOUT);
    });
    return this.turn;
  }

  sendSettings(): void {
    this.inTurn(async () => {
      if (this.client?.isRunning()) {
        const { type } = DidChangeConfigurationNotification;
        await this.client.sendNotification(type, { settings: null });
      }
    });
  }

  private inTurn(step: () => Promise<void>): void {
    this.turn = this.turn.then(step).catch((error: unknown) => {
      this.log.error(String(error));
    });
  }

  private async start(): Promise<void> {
    const command = await this.setup.locate();
    if (command) {
      this.log.info(`Starting ${command}`);
      this.client = this.connect(command);
      await this.client.start();
    }
  }

  private connect(command: string): LanguageClient {
    // A version manager's shim chooses what to run by the folder that it is started in.
    const options = vscode.workspace.isTrusted ? {} : { cwd: homedir() };
    const client = new LanguageClient(
      "osimlint",
      { command, args: ["serve"], options },
      {
        documentSelector: documentSelector(),
        outputChannel: this.log,
        middleware: {
          workspace: {
            configuration: ({ items }) => items.map(({ scopeUri }) => serverSettings(scopeUri)),
          },
        },
      },
    );
    client.onNotification("$/osimlint/status", (status: DocumentStatus) => {
      this.status.update(status);
    });
    client.onDidChangeState(({ newState }) => {
      const isUp = newState === State.Starting || newState === State.Running;
      this.status.reset(isUp || client !== this.client ? undefined : "the server has stopped");
    });
    return client;
  }
}
