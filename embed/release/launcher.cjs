#!/usr/bin/env node
/** The command of the npm package. It starts the executable that npm installed for this system. */

const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
// scanwright-ignore broken-reference: the release puts a manifest beside this file
const { optionalDependencies } = require("./package.json");

const EXIT_ERROR = 2;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail(message) {
  console.error(`scanwright: ${message}`);
  process.exit(EXIT_ERROR);
}

/** Older versions of npm ignore `libc`, and install both Linux packages. */
function usesMusl() {
  try {
    return process.platform === "linux" && readFileSync("/usr/bin/ldd", "latin1").includes("musl");
  } catch {
    return false;
  }
}

function findExecutable() {
  const isWindows = process.platform === "win32";
  const target = `${isWindows ? "windows" : process.platform}-${process.arch}${usesMusl() ? "-musl" : ""}`;
  const name = `scanwright-${target}`;
  if (!(name in optionalDependencies)) {
    fail(`There is no build for ${target}.`);
  }
  try {
    return require.resolve(`${name}/scanwright${isWindows ? ".exe" : ""}`);
  } catch {
    return fail(`The package ${name} is missing. Install scanwright again, without --omit=optional.`);
  }
}

// Listening comes first, or an early signal would end this process and leave the child running.
for (const signal of SIGNALS) {
  process.on(signal, () => child.kill(signal));
}
const child = spawn(findExecutable(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`The executable did not start: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? EXIT_ERROR;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
