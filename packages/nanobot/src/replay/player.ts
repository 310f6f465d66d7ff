import { InputError } from "@karakuri/core";
import type { Box, Point } from "@karakuri/voxel";
import { ENERGY } from "../simulator/energy.ts";
import { EVENT_SIZES, MAX_EVENT_BYTES, Tag } from "./events.ts";

export { ENERGY, totalEnergy } from "../simulator/energy.ts";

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
  highSteps = 0;
  /** The energy so far of bots, moves, fission and fusion: all but that of the field and of changing voxels. */
  botEnergy = 0;
  private offset = 0;
  /** The last bot to fly in this step. If it flies again, it has turned. */
  private flier = 0;

  constructor(private readonly events: Int8Array) {}

  /** Plays one step, and tells of each box that it fills or voids. Returns false if there is none left. */
  advance(onChange: (box: Box, full: boolean) => void): boolean {
    const { events } = this;
    if (this.offset === events.length) return false;
    this.step++;
    if (this.high) this.highSteps++;
    this.botEnergy += ENERGY.bot * this.bots.size;
    this.flier = 0;
    for (;;) {
      const at = this.offset;
      const tag = events[at];
      this.offset += EVENT_SIZES[tag] ?? Infinity;
      if (this.offset > events.length) throw damaged();
      if (tag === Tag.endStep) return true;
      if (tag === Tag.flip) this.high = !this.high;
      else this.playBotEvent(at, onChange);
    }
  }

  private playBotEvent(at: number, onChange: (box: Box, full: boolean) => void): void {
    const { events, bots } = this;
    const [tag, id] = [events[at], events[at + 1]];
    const position = bots.get(id);
    if (!position) throw damaged();
    if (tag === Tag.leave) {
      bots.delete(id);
      // The last bot leaves by Halt, which is free.
      if (bots.size > 0) this.botEnergy -= ENERGY.fission;
    } else if (tag === Tag.move) {
      this.fly(id, position, at + 2);
    } else if (tag === Tag.spawn) {
      bots.set(events[at + 5], this.shifted(position, at + 2));
      this.botEnergy += ENERGY.fission;
    } else {
      const corner = this.shifted(position, at + 2);
      onChange(boxBetween(corner, this.shifted(corner, at + 5)), tag === Tag.fill);
    }
  }

  private fly(id: number, from: Point, at: number): void {
    const { events } = this;
    const length = Math.abs(events[at] + events[at + 1] + events[at + 2]);
    this.botEnergy += ENERGY.move * length + (this.flier === id ? ENERGY.turn : 0);
    this.flier = id;
    this.bots.set(id, this.shifted(from, at));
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
