/** Keeps each HTTP client's own server and state, until the client leaves or stays away too long. */

import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CancelledNotificationSchema, type JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { errorResponse } from "./http-guard.ts";

/** A comment line, so that a stream's headers are sent before its first event. */
const STREAM_OPENING = ": open\n\n";

export interface SessionLimits {
  maxSessions: number;
  maxBodyBytes: number;
  /** How long a client may have no request and no stream open. */
  idleMilliseconds: number;
}

export class Sessions {
  /** The least recently used comes first. */
  private readonly byId = new Map<string, Session>();
  private readonly createServer: () => Promise<Server>;
  private readonly limits: SessionLimits;

  constructor(createServer: () => Promise<Server>, limits: SessionLimits) {
    this.createServer = createServer;
    this.limits = limits;
  }

  async handle(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      return this.open(request);
    }
    const session = this.byId.get(id);
    if (!session) {
      return errorResponse(404, "The session has ended. Initialize a new one.");
    }
    this.byId.delete(id);
    this.byId.set(id, session);
    return session.handle(request);
  }

  async close(): Promise<void> {
    await Promise.all([...this.byId.values()].map((session) => session.close()));
  }

  /** The transport refuses anything but `initialize` here. */
  private async open(request: Request): Promise<Response> {
    const server = await this.createServer();
    const id = crypto.randomUUID();
    const session = new Session(id, this.limits, () => this.byId.delete(id));
    await server.connect(session.transport);
    const response = await session.handle(request);
    if (session.transport.sessionId === undefined) {
      await session.close();
      return response;
    }
    if (!this.makeRoom()) {
      await session.close();
      return errorResponse(503, `The server has ${this.limits.maxSessions} connected clients. Try again later.`);
    }
    this.byId.set(id, session);
    return response;
  }

  /** Many clients leave without saying so, and they must not keep a new one out. */
  private makeRoom(): boolean {
    if (this.byId.size < this.limits.maxSessions) {
      return true;
    }
    const oldest = this.byId.values().find((session) => session.isIdle);
    void oldest?.close();
    return oldest !== undefined;
  }
}

class Session {
  readonly transport: WebStandardStreamableHTTPServerTransport;
  private readonly idleMilliseconds: number;
  private openResponses = 0;
  private expiry: Timer | undefined;
  private isClosed = false;

  constructor(id: string, limits: SessionLimits, onClose: () => void) {
    this.idleMilliseconds = limits.idleMilliseconds;
    this.transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      maxRequestBodySize: limits.maxBodyBytes,
    });
    // The server adds its own handlers to these when it connects.
    this.transport.onmessage = (message) => this.endStreamIfCancelled(message);
    this.transport.onclose = () => {
      this.isClosed = true;
      clearTimeout(this.expiry);
      onClose();
    };
  }

  get isIdle(): boolean {
    return this.openResponses === 0;
  }

  async handle(request: Request): Promise<Response> {
    this.openResponses += 1;
    clearTimeout(this.expiry);
    let sent: Promise<unknown> = Promise.resolve();
    try {
      const response = await this.transport.handleRequest(request);
      if (!response.body || response.headers.get("content-type") !== "text/event-stream") {
        return response;
      }
      const relay = new TransformStream({ start: (stream) => stream.enqueue(Buffer.from(STREAM_OPENING)) });
      // It rejects when the client hangs up, which ends the response just as well.
      sent = response.body.pipeTo(relay.writable, { signal: request.signal }).catch(() => {});
      return new Response(relay.readable, { status: response.status, headers: response.headers });
    } finally {
      void sent.then(() => this.responseEnded());
    }
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  private responseEnded(): void {
    this.openResponses -= 1;
    if (this.isIdle && !this.isClosed) {
      this.expiry = setTimeout(() => this.close(), this.idleMilliseconds);
    }
  }

  /** A cancelled call gets no result, so nothing else would end its stream. */
  private endStreamIfCancelled(message: JSONRPCMessage): void {
    const requestId = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
    if (requestId !== undefined) {
      this.transport.closeSSEStream(requestId);
    }
  }
}
