// The entry of carom.mjs.
import { c, start, textAt } from "./call.mjs";
import type * as api from "./carom.mjs";
import * as check from "./checks.mjs";
import { World } from "./world.mjs";

export { CaromError } from "./error.mjs";

let loading: Promise<api.Carom> | undefined;

async function download(address: URL): Promise<ArrayBuffer> {
  if (address.protocol === "file:") {
    const files = "node:fs/promises"; // in a variable, so that bundlers leave it alone
    return (await import(files)).readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`could not load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}

export const load: typeof api.load = async (options = {}) => {
  const { wasm = new URL("carom.wasm", import.meta.url) } = check.keys("options", options, [
    "wasm",
  ]);
  const address = wasm instanceof URL ? wasm : new URL(check.text("wasm", wasm), import.meta.url);
  loading ??= download(address)
    .then(start)
    .then(
      () => ({ version: textAt(c("version")()), World }),
      (error) => {
        loading = undefined; // so that a later call tries again
        throw error;
      },
    );
  return loading;
};
