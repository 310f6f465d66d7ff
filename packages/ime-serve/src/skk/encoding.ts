import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";

export type SkkEncoding = "euc-jp" | "utf-8";

const toEucJp = createMultibyteEncoder("euc-jp");

/** The encoder knows these JIS characters by their Windows code points. EUC-JP has no ゔ, so SKK writes う゛. */
const RESPELLINGS: Record<string, string> = {
  "〜": "～",
  "‖": "∥",
  "—": "―",
  "¢": "￠",
  "£": "￡",
  "¬": "￢",
  "¥": "￥",
  "‾": "￣",
  ゔ: "う゛",
};
const RESPELLED = new RegExp(`[${Object.keys(RESPELLINGS).join("")}]`, "g");
/** The rows that NEC and IBM added. Other decoders, Emacs's among them, read other characters there or none. */
const VENDOR_ROW = /^(?:[^\x80-\xff]|[\x80-\xff].)*?[\xad\xf5-\xfe]/s;

/** Undefined if the text would not arrive as itself. */
export function encode(text: string, encoding: SkkEncoding): Uint8Array | undefined {
  if (encoding === "utf-8") return Buffer.from(text);
  try {
    const bytes = Buffer.from(toEucJp(text.replace(RESPELLED, (character) => RESPELLINGS[character])));
    return VENDOR_ROW.test(bytes.toString("latin1")) ? undefined : bytes;
  } catch {
    return undefined;
  }
}

export function decode(bytes: Uint8Array, encoding: SkkEncoding): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
