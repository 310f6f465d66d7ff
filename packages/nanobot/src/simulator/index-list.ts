/** A growing list of cell indices. */
export class IndexList {
  items = new Int32Array(1024);
  length = 0;

  push(index: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = index;
  }
}
