const QUOTED_CHARACTERS = 40;

/** Shows a user's text in a message: quoted, on one line, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text);
}

/** A noun in the form that goes with a count. */
export function plural(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}

/** `1 voxel`, `4,941 voxels`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${plural(count, noun)}`;
}
