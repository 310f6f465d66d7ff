import { InputError } from "@karakuri/core";
import type { Box, Point } from "@karakuri/voxel";
import { EVENT_SIZES, MAX_EVENT_BYTES, Tag } from "./events.ts";

const damaged = (): InputError =>
  new InputError("replay record: events is damaged; expected what trace-sim writes");

/** Unpacks the `events` of a `replay` record, in Node or a browser. */
export async function unpackEvents(events: string): Promise<Int8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MAX_EVENT_BYTES) throw damaged();
      controller.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(events), (character) => character.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Int8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
  } catch {
    throw damaged();
  }
}

/** Plays unpacked events forwards, a step at a time. To go back, start another. */
export class ReplayPlayer {
  /** Where each bot stands, by its id. */
  readonly bots = new Map<number, Point>([[1, [0, 0, 0]]]);
  high = false;
  /** The number of steps played. */
  step = 0;
  private offset = 0;

  constructor(private readonly events: Int8Array) {}

  /** Plays one step, and tells of each box that it fills or voids. Returns false if there is none left. */
  advance(onChange: (box: Box, full: boolean) => void): boolean {
    const { events } = this;
    while (this.offset < events.length) {
      const at = this.offset;
      const tag = events[at];
      this.offset += EVENT_SIZES[tag] ?? Infinity;
      if (this.offset > events.length) throw damaged();
      if (tag === Tag.endStep) {
        this.step++;
        return true;
      }
      if (tag === Tag.flip) this.high = !this.high;
      else this.playBotEvent(at, onChange);
    }
    return false;
  }

  private playBotEvent(at: number, onChange: (box: Box, full: boolean) => void): void {
    const { events, bots } = this;
    const [tag, id] = [events[at], events[at + 1]];
    const position = bots.get(id);
    if (!position) throw damaged();
    if (tag === Tag.leave) {
      bots.delete(id);
      return;
    }
    const aim = this.shifted(position, at + 2);
    if (tag === Tag.move) bots.set(id, aim);
    else if (tag === Tag.spawn) bots.set(events[at + 5], aim);
    else onChange(boxBetween(aim, this.shifted(aim, at + 5)), tag === Tag.fill);
  }

  private shifted(point: Point, at: number): Point {
    return [point[0] + this.events[at], point[1] + this.events[at + 1], point[2] + this.events[at + 2]];
  }
}

function boxBetween(a: Point, b: Point): Box {
  return {
    min: [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])],
    max: [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])],
  };
}
