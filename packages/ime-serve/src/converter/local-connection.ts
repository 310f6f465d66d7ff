import { InputError } from "@karakuri/core";
import { type Channel, Refusal } from "./connection.ts";
import type { Answer, SessionRequest, Settings } from "./protocol.ts";
import { loadService, type Service, SessionTable } from "./service.ts";

/** A converter within the client's own process. */
export class LocalConnection implements Channel {
  onWarning: (message: string) => void = () => {};
  private readonly service: Service;
  private readonly sessions: SessionTable;

  constructor(settings: Settings) {
    this.service = loadService(settings);
    this.sessions = new SessionTable(this.service);
  }

  async ask<Asked extends SessionRequest>(request: Asked): Promise<Answer<Asked>> {
    try {
      return this.sessions.answer(request) as Answer<Asked>;
    } catch (error) {
      throw error instanceof InputError ? new Refusal(error.message) : error;
    } finally {
      const fault = this.service.history?.fault;
      if (fault) this.onWarning(fault);
    }
  }

  close(): void {
    this.service.history?.close();
  }
}
