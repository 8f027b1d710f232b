// The fields of a link, in the part of an address that no server sees.
import type { Fields } from "./protocol";

// TypeScript 4.8 does not know these classes.
declare const CompressionStream: new (format: "deflate") => TransformStream<Uint8Array, Uint8Array>;
declare const DecompressionStream: typeof CompressionStream;

const longestFragment = 200_000;
const mostBytesUnpacked = 1 << 20;

export class LinkTooLong extends Error {}

// This format has a checksum, so a link that was cut or changed does not open as another scene.
async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(code: string): Promise<string> {
  const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = unpacked.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > mostBytesUnpacked) throw new LinkTooLong();
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/** Throws `LinkTooLong`. */
export async function fragmentOf({ view, scene, ...settings }: Fields): Promise<string> {
  // The scene comes last, where its checksum notices a cut.
  const fields = new URLSearchParams({ view, ...settings });
  if (scene !== undefined) fields.set("scene", await pack(scene));
  const fragment = fields.toString();
  if (fragment.length > longestFragment) throw new LinkTooLong();
  return fragment;
}

/** Throws `LinkTooLong`, or another error for a damaged link. */
export async function fieldsOf(fragment: string): Promise<Fields> {
  if (fragment.length > longestFragment) throw new LinkTooLong();
  const fields = Object.fromEntries(new URLSearchParams(fragment.replaceAll("&amp;", "&")));
  if ("scene" in fields) fields.scene = await unpack(fields.scene);
  return fields;
}
