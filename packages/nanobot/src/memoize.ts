const MAX_ENTRIES = 1 << 14;

/** A trace of millions of commands uses a few hundred different ones. The cache is bounded all the same. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size === MAX_ENTRIES) known.clear();
      known.set(key, value);
    }
    return value;
  };
}
