declare module "*.wasm" {
  const path: string;
  export default path;
}

declare module "@ast-grep/wasm/wasm_bg.js" {
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}
