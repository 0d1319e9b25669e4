/** What a tool can reach, by lifetime: the process, one client's connection, one call. */

import type { Task } from "#core/task";
import { estimateTokens } from "#core/tokens";
import { selfCommand } from "#embed/self";
import { FactsStore } from "#project/facts-store";
import { Pool } from "#workspace/pool/pool";
import type { Place, Workspace } from "#workspace/workspace";

/** Holds at most one instance of each class, made on first use, so that a feature costs nothing until it is used. */
export class Memory<Host> {
  private readonly instances = new Map<unknown, unknown>();
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  get<Kept>(kind: new (host: Host) => Kept): Kept {
    if (!this.instances.has(kind)) {
      this.instances.set(kind, new kind(this.host));
    }
    return this.instances.get(kind) as Kept;
  }
}

/** Shared by every client of this process. */
export class Services {
  readonly pool = new Pool([...selfCommand(), "worker"]);
  readonly facts = new FactsStore(this.pool);
  readonly memory: Memory<Services> = new Memory<Services>(this);

  close(): void {
    this.pool.close();
  }
}

export interface ConnectionOptions {
  services: Services;
  workspace: Workspace;
  /** The most tokens in a reply; infinite for no cap. */
  maxOutput: number;
}

/** One client's own state. */
export class Connection {
  readonly services: Services;
  readonly workspace: Workspace;
  readonly maxOutput: number;
  readonly memory: Memory<Connection> = new Memory<Connection>(this);

  constructor(options: ConnectionOptions) {
    this.services = options.services;
    this.workspace = options.workspace;
    this.maxOutput = options.maxOutput;
  }
}

export class ToolContext {
  readonly connection: Connection;
  readonly services: Services;
  readonly task: Task;
  /** Lines that close the reply, whichever format it has. */
  readonly notes = new Set<string>();

  constructor(connection: Connection, task: Task) {
    this.connection = connection;
    this.services = connection.services;
    this.task = task;
  }

  /** Finds an existing path that the sandbox lets this call read. */
  locate(given: string, expected: "file" | "folder" | "any"): Place {
    const place = this.connection.workspace.locate(given, expected);
    if (place.isOutside) {
      this.notes.add("Note: this is outside the workspace");
    }
    return place;
  }

  /** The tokens that the tool's own text may take, which may be infinite. Ask after locating paths. */
  budget(requested?: number): number {
    const whole = Math.min(requested ?? Number.POSITIVE_INFINITY, this.connection.maxOutput);
    return whole - estimateTokens([...this.notes].join("\n"));
  }
}
