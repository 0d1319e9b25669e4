/** oxc finds its addon and deserializers at run time. A compiled executable needs them named statically. */

import type { BunPlugin } from "bun";

const BINDING_EXPORTS = /^export (?:const )?\{([^}]+)\}/gm;
const CREATE_REQUIRE = "const require = createRequire(import.meta.url);";
const COMPUTED_DESERIALIZER = /require\(\s*`\.\.\/generated\/deserialize\/[^`]+`,?\s*\)/;
const STATIC_DESERIALIZER =
  '(isJs ? require("../generated/deserialize/js.js") : require("../generated/deserialize/ts.js"))';

/** `addonPath` is the `.node` file for the system that the executable is built for. */
export function oxcPlugin(addonPath: string): BunPlugin {
  return {
    name: "static-oxc",
    setup(build) {
      build.onLoad({ filter: /oxc-parser[\\/]src-js[\\/]bindings\.js$/ }, async ({ path }) => {
        const names = [...(await Bun.file(path).text()).matchAll(BINDING_EXPORTS)].flatMap(
          (match) => match[1]?.match(/\w+/g) ?? [],
        );
        return { contents: `export const { ${names.join(", ")} } = require(${JSON.stringify(addonPath)});` };
      });
      build.onLoad({ filter: /oxc-parser[\\/]src-js[\\/]index\.js$/ }, async ({ path }) => {
        const source = replaceOnce(await Bun.file(path).text(), CREATE_REQUIRE, "");
        return { contents: replaceOnce(source, 'require("./raw-transfer/lazy.js")', "{}") };
      });
      build.onLoad({ filter: /oxc-parser[\\/]src-js[\\/]raw-transfer[\\/]eager\.js$/ }, async ({ path }) => {
        const source = replaceOnce(await Bun.file(path).text(), CREATE_REQUIRE, "");
        return { contents: replaceOnce(source, COMPUTED_DESERIALIZER, STATIC_DESERIALIZER) };
      });
    },
  };
}

/** Fails the build when a new oxc has moved the text, rather than shipping an executable without its fast parser. */
function replaceOnce(source: string, target: string | RegExp, replacement: string): string {
  const replaced = source.replace(target, replacement);
  if (replaced === source) {
    throw new Error(`oxc-parser no longer contains ${target}; update embed/oxc-plugin.ts.`);
  }
  return replaced;
}
