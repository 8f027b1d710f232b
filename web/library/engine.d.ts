// What Emscripten makes of the C API. A struct that C takes by value is passed by its address.
declare module "carom-engine" {
  export type CFunction = (...values: (number | bigint)[]) => number;

  export interface Engine {
    /** Replaced whenever the memory grows. */
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(address: number): void;
    [name: `_carom_${string}`]: CFunction;
  }

  export default function instantiate(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Engine>;
}
