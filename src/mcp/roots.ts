/** Asks the client which folders it has open, without letting a client that never answers hold up the calls. */

import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { RootsListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Connection } from "#tools/context";

const PATIENCE_MILLISECONDS = 2000;

export class ClientRoots {
  private readonly server: Server;
  private readonly connection: Connection;
  private asked: Promise<void> | undefined;

  constructor(server: Server, connection: Connection) {
    this.server = server;
    this.connection = connection;
    server.setNotificationHandler(RootsListChangedNotificationSchema, () => {
      this.asked = undefined;
    });
  }

  /**
   * Resolves once the workspace is known. The question goes out with a call, because over HTTP there may be no other
   * stream to carry it.
   */
  settle(callId: string | number): Promise<void> {
    this.asked ??= this.ask(callId);
    return this.asked;
  }

  private async ask(relatedRequestId: string | number): Promise<void> {
    const { server, connection } = this;
    const clientName = server.getClientVersion()?.name;
    if (!server.getClientCapabilities()?.roots || !connection.followsClient) {
      connection.learnFromClient({ clientName });
      return;
    }
    // The SDK's own schema refuses the bare paths that some clients send.
    const answer = z.object({ roots: z.array(z.object({ uri: z.string() })) });
    const options = { timeout: PATIENCE_MILLISECONDS, relatedRequestId };
    const listed = await server.request({ method: "roots/list" }, answer, options).catch(() => undefined);
    connection.learnFromClient({ clientName, ...(listed && { clientRoots: listed.roots.map(({ uri }) => uri) }) });
  }
}
