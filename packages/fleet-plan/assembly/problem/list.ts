/** For a reference that is set before it is used, or that is compared with this to tell that it is not. */
export function none<T>(): T {
  return changetype<T>(0);
}

/** A list that grows, and whose `push` is inlined. */
export class List<T> {
  length: i32 = 0;
  private items: StaticArray<T> = new StaticArray<T>(16);
  private room: i32 = 16;

  @inline at(index: i32): T {
    return this.items[index];
  }

  @inline set(index: i32, item: T): void {
    this.items[index] = item;
  }

  @inline last(): T {
    return this.items[this.length - 1];
  }

  @inline push(item: T): void {
    if (this.length === this.room) this.reserve(2 * this.room);
    this.items[this.length++] = item;
  }

  @inline pop(): T {
    return this.items[--this.length];
  }

  @inline swap(i: i32, j: i32): void {
    const item = this.items[i];
    this.items[i] = this.items[j];
    this.items[j] = item;
  }

  includes(item: T): bool {
    for (let i = 0; i < this.length; i++) if (this.items[i] === item) return true;
    return false;
  }

  /** Takes out an item that is there, most often last. The order is not kept. */
  remove(item: T): void {
    let index = this.length - 1;
    while (this.items[index] !== item) index--;
    this.items[index] = this.pop();
  }

  reverse(): void {
    for (let i = 0, j = this.length - 1; i < j; i++, j--) this.swap(i, j);
  }

  reserve(room: i32): void {
    if (room <= this.room) return;
    const items = new StaticArray<T>(room);
    memory.copy(changetype<usize>(items), this.address, this.length * sizeof<T>());
    this.items = items;
    this.room = room;
  }

  get address(): usize {
    return changetype<usize>(this.items);
  }
}
