/** A typed array that grows at its end. */
export class GrowingList<Items extends Uint8Array | Int32Array> {
  /** Only the first `length` count. */
  items: Items;
  length = 0;

  constructor(private readonly makeItems: new (capacity: number) => Items) {
    this.items = new makeItems(1024);
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new this.makeItems(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  copy(): Items {
    return this.items.slice(0, this.length) as Items;
  }
}
