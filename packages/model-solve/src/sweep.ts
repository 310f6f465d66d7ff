import {
  type Command,
  FLIP,
  fill,
  fission,
  fusionP,
  fusionS,
  HALT,
  MAX_BOTS,
  MAX_STRAIGHT,
  sMove,
  TraceWriter,
  voidAt,
  WAIT,
} from "@karakuri/nanobot";
import { boundingBox, cellIndex, type Grid, type Point } from "@karakuri/voxel";

/** A bot that keeps to the columns from x = `first` up to, but not including, `end`. */
interface Sweeper {
  id: number;
  first: number;
  end: number;
  at: Point;
  commands: Command[];
}

/**
 * The trace of last resort, which exists for any well-formed models: in High, bots side by side void the source
 * and fill the target, a layer and a voxel at a time, from the empty layer above.
 *
 * @param firstId The id of the bot at the origin, where this continues a trace.
 */
export function sweep(source: Grid, target: Grid, firstId = 1): Uint8Array {
  const squad = new Squad(source.resolution);
  const [sourceTop, targetTop] = [source, target].map((model) => boundingBox(model)?.max[1] ?? -1);
  squad.spread(firstId);
  squad.flip();
  for (let y = sourceTop; y >= 0; y--) squad.sweepLayer(source, y, voidAt);
  for (let y = 0; y <= targetTop; y++) squad.sweepLayer(target, y, fill);
  squad.flip();
  return squad.gather();
}

class Squad {
  private readonly writer = new TraceWriter();
  /** By rising x. */
  private readonly bots: Sweeper[] = [];
  private readonly size: number;

  constructor(private readonly resolution: number) {
    this.size = Math.min(MAX_BOTS, resolution);
  }

  spread(firstId: number): void {
    for (let i = 0; i < this.size; i++) {
      const parent = this.bots.at(-1);
      parent?.commands.push(fission(1, 0, 0, this.size - 1 - i));
      this.flush();
      const [first, end] = [i, i + 1].map((border) => Math.floor((border * this.resolution) / this.size));
      // Each child takes the lowest id that is left.
      const id = i === 0 ? firstId : i < firstId ? i : i + 1;
      const bot: Sweeper = { id, first, end, at: [parent ? parent.first + 1 : 0, 0, 0], commands: [] };
      this.bots.push(bot);
      fly(bot, 0, first);
      this.flush();
    }
  }

  flip(): void {
    this.bots[0].commands.push(FLIP);
    this.flush();
  }

  sweepLayer(model: Grid, y: number, act: typeof fill): void {
    for (const bot of this.bots) {
      fly(bot, 1, y + 1);
      for (let x = bot.first; x < bot.end; x++) {
        // Each row starts from the end that the bot is nearer to.
        const way = 2 * bot.at[2] < this.resolution ? 1 : -1;
        for (let z = way > 0 ? 0 : this.resolution - 1; z >= 0 && z < this.resolution; z += way) {
          if (!model.cells[cellIndex(model, x, y, z)]) continue;
          fly(bot, 0, x);
          // Standing one further on, the bot reaches the next two voxels too.
          if (Math.abs(z - bot.at[2]) > 1) fly(bot, 2, z + way);
          bot.commands.push(act(0, -1, z - bot.at[2]));
        }
      }
    }
    this.flush();
  }

  gather(): Uint8Array {
    const { bots } = this;
    for (const bot of bots) {
      fly(bot, 0, bot.first);
      fly(bot, 2, 0);
      fly(bot, 1, 0);
    }
    for (; bots.length > 1; bots.pop()) {
      const [survivor, last] = bots.slice(-2);
      fly(last, 0, survivor.first + 1);
      this.flush();
      survivor.commands.push(fusionP(1, 0, 0));
      last.commands.push(fusionS(-1, 0, 0));
      this.flush();
    }
    bots[0].commands.push(HALT);
    this.flush();
    return this.writer.bytes();
  }

  /** Writes the commands given so far, side by side. Bots that run out wait. */
  private flush(): void {
    const steps = Math.max(0, ...this.bots.map(({ commands }) => commands.length));
    const byId = this.bots.toSorted((a, b) => a.id - b.id);
    for (let step = 0; step < steps; step++) {
      for (const { commands } of byId) this.writer.push(commands[step] ?? WAIT);
    }
    for (const bot of this.bots) bot.commands = [];
  }
}

function fly({ at, commands }: Sweeper, axis: number, to: number): void {
  while (at[axis] !== to) {
    const offset: Point = [0, 0, 0];
    offset[axis] = Math.max(-MAX_STRAIGHT, Math.min(MAX_STRAIGHT, to - at[axis]));
    commands.push(sMove(...offset));
    at[axis] += offset[axis];
  }
}
