/** Zeroed memory that lasts as long as the instance. */
export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}
