// What Emscripten makes of bridge.cpp.
declare module "*/lab-core.mjs" {
  export interface Core {
    HEAPU8: Uint8Array;
    UTF8ToString(pointer: number): string;
    _lab_buffer(size: number): number;
    _lab_answer(): number;
    _lab_numbers(): number;
  }
  export default function load(): Promise<Core>;
}
