import { open } from "node:fs/promises";

const CHUNK_BYTES = 1 << 18;

/**
 * A file's bytes. Where `ByteReader` says that it will not keep a piece, one buffer serves again and again:
 * fresh ones cost a fifth of the time that it takes to measure a WAV file.
 */
export async function* fileChunks(
  path: string,
  onProgress?: (bytes: number) => void,
): AsyncGenerator<Uint8Array, void, boolean | undefined> {
  const file = await open(path);
  const reused = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let total = 0, isFleeting: boolean | undefined; ; ) {
      const { buffer, bytesRead } = await file.read(
        isFleeting ? reused : Buffer.allocUnsafe(CHUNK_BYTES),
        0,
        CHUNK_BYTES,
      );
      if (bytesRead === 0) return;
      total += bytesRead;
      onProgress?.(total);
      isFleeting = yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
