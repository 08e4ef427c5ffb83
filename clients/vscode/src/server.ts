// Starts and stops the one server that serves every folder of the workspace.

import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  type LanguageClient,
  State,
} from "vscode-languageclient/node";
import { createClient } from "./client";
import type { Setup } from "./setup";
import type { StatusItem } from "./status";

const STOP_TIMEOUT = 10_000; // The usual 2 s is too short for a busy machine.
const CHECK_WORKSPACE = "osimlint.checkWorkspace";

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

  restart(): void {
    void this.stop();
    const attempt = (this.attempt = Symbol());
    this.inTurn(async () => {
      if (attempt === this.attempt) {
        await this.start();
      }
    });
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

  async checkWorkspace(): Promise<void> {
    await this.turn;
    if (!this.client?.isRunning()) {
      this.restart(); // This says again what stands in the way.
      await this.turn;
    }
    const { client } = this;
    if (!client?.isRunning()) {
      return;
    }
    const offered = client.initializeResult?.capabilities.executeCommandProvider?.commands;
    if (!offered?.includes(CHECK_WORKSPACE)) {
      throw new Error("The osimlint that is running is too old to check a workspace; upgrade it.");
    }
    await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
    await client.sendRequest(ExecuteCommandRequest.type, {
      command: CHECK_WORKSPACE,
      arguments: [],
    });
  }

  private inTurn(step: () => Promise<void>): void {
    this.turn = this.turn.then(step).catch((error: unknown) => {
      this.log.error(String(error));
    });
  }

  private async start(): Promise<void> {
    const installed = await this.setup.locate();
    if (!installed) {
      return;
    }
    this.log.info(`Starting ${installed.command}`);
    const client = (this.client = createClient(installed, this.log, this.status));
    client.onDidChangeState(({ newState }) => {
      const isUp = newState === State.Starting || newState === State.Running;
      this.status.reset(isUp || client !== this.client ? undefined : "the server has stopped");
    });
    await client.start();
  }
}
