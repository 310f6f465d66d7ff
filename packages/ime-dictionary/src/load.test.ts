import { once } from "node:events";
import { createServer } from "node:http";
import { readAsset } from "@karakuri/runtime";
import { expect, onTestFinished, test } from "vitest";
import { loadDictionary, systemDictionary } from "./load.ts";

const file = readAsset(import.meta, "dictionary.bin");

test("the dictionary loads from a URL, and a missing one is named", async () => {
  const server = createServer(({ url }, response) =>
    url === "/dictionary.bin" ? response.end(file) : response.writeHead(404).end(),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  await expect(loadDictionary(`${origin}/other.bin`)).rejects.toThrow(/status 404/);
  await loadDictionary(`${origin}/dictionary.bin`);
  expect(systemDictionary().entriesRead("あめ")).not.toHaveLength(0);
});

test("bytes may lie anywhere in their buffer", async () => {
  const padded = new Uint8Array(file.length + 1);
  padded.set(file, 1);
  await expect(loadDictionary(padded.subarray(1))).resolves.toBeUndefined();
});

test.each([
  ["a web page", new TextEncoder().encode("<!doctype html>")],
  ["half of the file", file.subarray(0, file.length >> 1)],
])("%s is refused", async (_, bytes) => {
  await expect(loadDictionary(bytes)).rejects.toThrow(/not the dictionary/);
});
