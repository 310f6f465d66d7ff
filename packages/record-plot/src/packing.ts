/** How many bytes are turned into characters in one call, which takes each as an argument. */
const SLICE_BYTES = 2 ** 13;

/** Compresses with zlib, into base64. It runs in Node and in a browser. */
export async function pack(content: string | Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let characters = "";
  for (let i = 0; i < bytes.length; i += SLICE_BYTES) {
    characters += String.fromCharCode(...bytes.subarray(i, i + SLICE_BYTES));
  }
  return btoa(characters);
}

export function unpackJson(packed: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
