import { checkLimit, counted, InputError } from "@karakuri/core";
import { GrowingList } from "@karakuri/runtime";
import { MOST_POINTS } from "../limits.ts";
import { type Network, networkAt } from "../network.ts";
import type { Fields, Space } from "../places.ts";
import { AXES } from "../weights.ts";

/** Gathers the places of a file as they are read. It keeps no list of names or properties until one has any. */
export class PlaceCollector {
  /** How many lines the file draws. They are left out. */
  drawnLines = 0;
  private readonly coordinates = new GrowingList(Float64Array);
  private names: string[] | undefined;
  private properties: (Fields | undefined)[] | undefined;
  private count = 0;

  add(position: number[], name: string, properties?: Fields): void {
    for (let axis = 0; axis < AXES; axis++) this.coordinates.push(position[axis] ?? 0);
    if (name !== "") this.names ??= new Array(this.count).fill("");
    if (properties) this.properties ??= new Array(this.count).fill(undefined);
    this.names?.push(name);
    this.properties?.push(properties);
    this.count++;
  }

  finish(space: Space, onWarning: ((message: string) => void) | undefined): Network {
    if (this.count === 0)
      throw new InputError(this.drawnLines > 0 ? "has only lines; expected points" : "has no places");
    checkLimit(this.count, MOST_POINTS, "places");
    if (this.drawnLines > 0)
      onWarning?.(`left out ${counted(this.drawnLines, "line")}: only points are visited`);
    return networkAt(space, this.coordinates.copy(), { names: this.names, properties: this.properties });
  }
}
