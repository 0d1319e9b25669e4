/** Builds `dist/scanwright` for this machine. */

import { oxcPlugin } from "./embed/oxc-plugin.ts";
import { fetchGrammars } from "./grammars/fetch.ts";

/** npm installs only the addon that fits this machine. */
function installedAddon(): string {
  const scope = Bun.resolveSync("oxc-parser", import.meta.dir).replace(/oxc-parser[\\/]src-js.*/, "@oxc-parser");
  const [addon] = new Bun.Glob("binding-*/*.node").scanSync({ cwd: scope, absolute: true });
  if (!addon) {
    throw new Error("oxc-parser has no addon for this system. Run npm ci without --omit=optional.");
  }
  return addon;
}

await fetchGrammars();
await Bun.build({
  entrypoints: ["src/main.ts"],
  plugins: [oxcPlugin(installedAddon())],
  format: "esm",
  splitting: true,
  bytecode: true,
  minify: { syntax: true, whitespace: true },
  compile: {
    outfile: "dist/scanwright",
    // Otherwise the executable would run the preload scripts of whatever folder it starts in.
    autoloadBunfig: false,
    autoloadDotenv: false,
  },
});
