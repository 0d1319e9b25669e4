import { expect, test } from "bun:test";
import { hostname } from "node:os";
import { type Access, Guard } from "#mcp/http-guard";

const LOCAL: Access = { host: "127.0.0.1", allowedHosts: [], token: "secret" };

function status(headers: Record<string, string>, access: Partial<Access> = {}) {
  const all = new Headers({ host: "127.0.0.1:8080", authorization: "Bearer secret", ...headers });
  return new Guard({ ...LOCAL, ...access }).refusal(all)?.status ?? "passes";
}

test.each(["localhost:8080", "LOCALHOST", "[::1]:8080", "127.0.0.1:9000"])("the host %s passes", (host) => {
  expect(status({ host })).toBe("passes");
});

test.each(["", "other.test:8080", "localhost.other.test", "127.0.0.1.other.test", "localhost@other.test"])(
  "the host %p is foreign",
  (host) => expect(status({ host })).toBe(403),
);

test("only the server's own origin passes", () => {
  expect(status({ origin: "http://localhost:8080" })).toBe("passes");
  for (const origin of ["http://other.test:8080", "http://localhost:3000", "null", ""]) {
    expect(status({ origin })).toBe(403);
  }
});

test("only the whole token passes", () => {
  expect(status({ authorization: "bearer secret" })).toBe("passes");
  for (const authorization of ["", "secret", "Bearer ", "Bearer secre", "Bearer secrets", "Basic secret"]) {
    expect(status({ authorization })).toBe(401);
  }
});

test("without a token, Host and Origin are still checked", () => {
  expect(status({ authorization: "" }, { token: false })).toBe("passes");
  expect(status({ host: "other.test" }, { token: false })).toBe(403);
  expect(status({ origin: "http://other.test" }, { token: false })).toBe(403);
});

test("a server on every address answers to this machine's names and the allowed ones", () => {
  const access = { host: "0.0.0.0", allowedHosts: ["Proxy.test"] };
  expect(status({ host: hostname() }, access)).toBe("passes");
  expect(status({ host: "proxy.test", origin: "https://proxy.test" }, access)).toBe("passes");
  expect(status({ host: "other.test" }, access)).toBe(403);
});

test("a server that others can reach cannot go without a token", () => {
  for (const access of [{ host: "0.0.0.0" }, { host: "::" }, { host: "box.test" }, { allowedHosts: ["proxy.test"] }]) {
    expect(() => status({}, { ...access, token: false })).toThrow("always needs a token");
  }
  expect(status({}, { host: "::1", token: false })).toBe("passes");
});

test("a token or a name that could never match is refused at the start", () => {
  expect(() => status({}, { token: "" })).toThrow("printable ASCII");
  expect(() => status({}, { token: "two words" })).toThrow("printable ASCII");
  expect(() => status({}, { allowedHosts: ["https://proxy.test"] })).toThrow("no scheme or port");
});
