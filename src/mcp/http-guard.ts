/** Decides which HTTP requests may reach the server at all. */

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { hostname, networkInterfaces } from "node:os";
import { Failure } from "#core/errors";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const EVERY_ADDRESS = ["0.0.0.0", "[::]"];
const TOKEN_BYTES = 32;
/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000;

export interface Access {
  /** The address to listen on. */
  host: string;
  /** Further names by which clients reach the server, such as a proxy's. */
  allowedHosts: readonly string[];
  /** `false` lets every local program in. */
  token: string | false;
}

export function generateToken(): string {
  return randomBytes(TOKEN_BYTES).toString("base64url");
}

export function errorResponse(status: number, message: string, headers: Record<string, string> = {}): Response {
  return Response.json({ jsonrpc: "2.0", error: { code: SERVER_ERROR, message }, id: null }, { status, headers });
}

/** A name or an address as a URL spells it: in lower case, and IPv6 in brackets. */
export function urlHost(name: string): string {
  const url = URL.parse(`http://${name}`) ?? URL.parse(`http://[${name}]`);
  if (!url || url.href !== `http://${url.hostname}/`) {
    throw new Failure("bad-argument", `"${name}" is not a host name or an address.`, "Give it with no scheme or port.");
  }
  return url.hostname;
}

export class Guard {
  private readonly names: ReadonlySet<string>;
  private readonly tokenDigest: Buffer | undefined;

  constructor({ host, allowedHosts, token }: Access) {
    const bound = urlHost(host);
    const given = [bound, ...allowedHosts.map(urlHost)];
    if (token === false && !given.every(isLoopback)) {
      const cause = "A server that other machines can reach always needs a token.";
      throw new Failure("bad-argument", cause, "Drop --no-token, or --host and --allow-host.");
    }
    if (token !== false && !/^[!-~]+$/.test(token)) {
      throw new Failure("bad-argument", "A token must be printable ASCII with no spaces.", "Give another, or none.");
    }
    this.names = new Set([...LOOPBACK_NAMES, ...given, ...(EVERY_ADDRESS.includes(bound) ? ownNames() : [])]);
    this.tokenDigest = token === false ? undefined : digest(token);
  }

  /** The answer to a request that may not pass. */
  refusal(headers: Headers): Response | undefined {
    // A web page can point its own name at this machine, but the name then shows in Host.
    const host = headers.get("host") ?? "";
    const addressed = URL.parse(`http://${host}`);
    if (!addressed || !this.names.has(addressed.hostname)) {
      return errorResponse(403, "The Host header names another server. If the name is right, pass --allow-host.");
    }
    const origin = headers.get("origin");
    if (origin !== null && !this.isOwnOrigin(URL.parse(origin), addressed)) {
      return errorResponse(403, "Requests from other origins are refused.");
    }
    if (!this.isAuthorized(headers.get("authorization"))) {
      const message = "Send the server's token in the header Authorization: Bearer TOKEN.";
      return errorResponse(401, message, { "WWW-Authenticate": "Bearer" });
    }
    return undefined;
  }

  /** A page on another port of this machine is as foreign as any other. */
  private isOwnOrigin(origin: URL | null, addressed: URL): boolean {
    return origin !== null && this.names.has(origin.hostname) && origin.port === addressed.port;
  }

  private isAuthorized(header: string | null): boolean {
    const offered = header?.match(/^Bearer +(\S+)$/i)?.[1] ?? "";
    return this.tokenDigest === undefined || timingSafeEqual(digest(offered), this.tokenDigest);
  }
}

/** Digests have one length, so comparing them gives nothing away. */
function digest(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

function isLoopback(name: string): boolean {
  return LOOPBACK_NAMES.includes(name) || /^127(\.\d+){3}$/.test(name);
}

function ownNames(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return [
    hostname().toLowerCase(),
    ...addresses.map(({ address, family }) => (family === "IPv6" ? `[${address}]` : address)),
  ];
}
