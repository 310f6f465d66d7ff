import { holdsRecords, type Input, InputError, quote } from "@karakuri/core";
import { detectModel, modelToRecord, readModel } from "@karakuri/voxel";
import { Album, type Figure, type Medium } from "./album.ts";

type Report = (error: InputError) => void;

async function addInput(album: Album, input: Input, report: Report): Promise<void> {
  const source = input.name ?? "stdin";
  if ((await detectModel(input)) === "mdl") {
    return album.add({ value: modelToRecord(await readModel(input, "mdl")), line: 1 }, source);
  }
  if (!(await holdsRecords(input))) {
    const [opening] = (await input.peekText()).split("\n");
    throw new InputError(
      `found ${quote(opening)}; expected records, as tools write with --format json, or a .mdl file`,
    );
  }
  for await (const record of input.records()) {
    if (album.excess) return;
    try {
      if (record instanceof InputError) throw record;
      album.add(record, source);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      error.place.source = source;
      if (!(record instanceof InputError)) error.place.line = record.line;
      report(error);
    }
  }
}

/** Reads records and `.mdl` files. A bad record or file is reported, and the rest go on. */
export async function readFigures(inputs: Input[], medium: Medium, report: Report): Promise<Figure[]> {
  const album = new Album(medium);
  for (const input of inputs) {
    if (album.excess) break;
    try {
      await input.read(() => addInput(album, input, report));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(error);
    }
  }
  return album.figures(report);
}
