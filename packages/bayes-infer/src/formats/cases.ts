import { InputError, type Line } from "@karakuri/core";
import { COMMENT } from "@karakuri/table";
import type { Sighting } from "../model.ts";
import { type Evidence, type EvidenceReader, evidenceReader } from "./evidence.ts";

/** Past this, a quote that is still open is taken for a slip. */
const MAX_ROW_LINES = 1000;

/** One thing to classify, and the line on which it begins. */
interface Case {
  sightings: Sighting[];
  line: number;
}

function unclosedQuote({ number }: Line): InputError {
  return new InputError('a quoted cell does not end; write a quote inside one as ""', { line: number });
}

/** Turns the lines of one input into cases, in the form that its first line shows. */
export class CaseReader {
  private readonly evidence: Evidence;
  private reader: EvidenceReader | undefined;
  private title: Line | undefined;
  /** The start of a row whose quoted cell holds a line break. */
  private unfinished: Line | undefined;

  constructor(evidence: Evidence) {
    this.evidence = evidence;
  }

  /** The case that this line completes, if any. */
  read(line: Line): Case | undefined {
    const row = this.wholeRow(line);
    if (!row || this.isComment(row)) return undefined;
    try {
      const sightings = this.sightingsIn(row);
      return sightings && { sightings, line: row.number };
    } catch (error) {
      if (error instanceof InputError) error.place.line = row.number;
      throw error;
    }
  }

  /** Throws if the input ends with lines that gave no case and should have. */
  end(): void {
    if (this.unfinished) throw unclosedQuote(this.unfinished);
    if (!this.title || this.reader) return;
    const names = this.evidence.columns.map(({ name }) => name).join(", ");
    throw new InputError(`expected values for ${names}, or column=value`, { line: this.title.number });
  }

  /** A line that begins `# ` may be a table's header or one of its rows. */
  private isComment(line: Line): boolean {
    if (!COMMENT.test(line.text)) return false;
    const { evidence, reader } = this;
    if (!reader) return !evidenceReader(line, evidence)?.fits?.(line.text);
    if (!reader.fits?.(line.text)) return true;
    evidence.onWarning?.(`took line ${line.number} for data, in spite of the "#" in front`);
    return false;
  }

  private wholeRow(line: Line): Line | undefined {
    const { unfinished } = this;
    const row = unfinished ? { text: `${unfinished.text}\n${line.text}`, number: unfinished.number } : line;
    this.unfinished = undefined;
    if (!this.reader?.runsOn?.(row.text)) return row;
    if (line.number - row.number >= MAX_ROW_LINES) throw unclosedQuote(row);
    this.unfinished = row;
    return undefined;
  }

  private sightingsIn(row: Line): Sighting[] | undefined {
    if (!this.reader && row.text.trim() !== "") {
      this.reader = evidenceReader(row, this.evidence);
      if (!this.reader) this.title ??= row;
    }
    if (this.reader) return this.reader.read(row);
    return this.title ? undefined : [];
  }
}
