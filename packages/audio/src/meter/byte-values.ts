import type { SampleFormat } from "../pcm.ts";

const G711_FULL_SCALE = 32768;

function expandALaw(byte: number): number {
  const code = byte ^ 0x55;
  const exponent = (code >> 4) & 7;
  const step = 16 * (code & 15);
  const size = exponent === 0 ? step + 8 : (step + 264) << (exponent - 1);
  return (code & 128 ? size : -size) / G711_FULL_SCALE;
}

function expandMuLaw(byte: number): number {
  const code = byte ^ 0xff;
  const size = ((8 * (code & 15) + 132) << ((code >> 4) & 7)) - 132;
  return (code & 128 ? -size : size) / G711_FULL_SCALE;
}

/** The value of a sample of one byte, where full scale is 1. */
export function byteValue(kind: SampleFormat["kind"], byte: number): number {
  if (kind === "alaw") return expandALaw(byte);
  if (kind === "mulaw") return expandMuLaw(byte);
  return (kind === "unsigned" ? byte - 128 : (byte << 24) >> 24) / 128;
}
