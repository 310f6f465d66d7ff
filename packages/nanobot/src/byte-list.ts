/** A growing list of bytes. */
export class ByteList {
  private buffer = new Uint8Array(4096);
  private length = 0;

  /** Keeps the low eight bits. */
  push(byte: number): void {
    if (this.length === this.buffer.length) {
      const larger = new Uint8Array(this.length * 2);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = byte;
  }

  /** A copy of the bytes so far. */
  bytes(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }
}
