/** `scanwright bench [DIR]` */

import { Command } from "commander";
import { print } from "./terminal.ts";

const EXAMPLES = `
Examples:
  scanwright bench
  scanwright bench ~/project --json`;

export function benchCommand(): Command {
  return new Command("bench")
    .description("time Scanwright on a folder, beside ripgrep and ast-grep where they are installed")
    .argument("[folder]", "the project, which is never changed", ".")
    .option("--json", "print one JSON document")
    .addHelpText("after", EXAMPLES)
    .action(async (folder: string, flags: { json?: boolean }) => {
      const [{ measure }, { renderReport }] = await Promise.all([
        import("./bench/measure.ts"),
        import("./bench/render.ts"),
      ]);
      const report = await measure(folder);
      await print(flags.json ? JSON.stringify(report) : renderReport(report));
    });
}
