/** The entry point. Each branch loads only its own code, so that a worker process starts in milliseconds. */

const words = process.argv.slice(2);

if (words[0] === "worker" && process.send) {
  await import("./worker.ts");
} else {
  const { runProgram } = await import("#cli/program");
  await runProgram(words);
  process.exit();
}

export {};
