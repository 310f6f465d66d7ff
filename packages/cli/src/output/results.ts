import type { CommonOptions } from "../arguments/common-options.ts";
import { OutputError } from "../errors.ts";
import { safeText } from "../safe-text.ts";
import type { Tool } from "../tool.ts";
import { formatOfPath } from "./extension.ts";
import { type Chunk, type Content, type Format, isChunk } from "./format.ts";
import type { Writer } from "./writer.ts";

function safeContent(content: Content): Content {
  const safe = (chunk: Chunk): Chunk => (typeof chunk === "string" ? safeText(chunk) : chunk);
  if (isChunk(content)) return safe(content);
  return (async function* (): AsyncGenerator<Chunk> {
    for await (const chunk of content) yield safe(chunk);
  })();
}

/** Chooses the output format, and writes a tool's results in it. */
export class ResultOutput {
  /** How many results were written in full. */
  count = 0;
  formatName: string;
  readonly chosenFormat: string | undefined;
  private readonly tool: Tool;
  private readonly options: CommonOptions;
  private readonly writer: Writer;
  /** Whether the tool may still pick the format by its first result. */
  private isOpen: boolean;
  private begun = 0;

  constructor(tool: Tool, options: CommonOptions, writer: Writer) {
    const formats = tool.formats ?? {};
    const chosen = options.format ?? formatOfPath(formats, options.output ?? "");
    const [first = "text"] = Object.keys(formats);
    this.chosenFormat = chosen;
    this.tool = tool;
    this.options = options;
    this.writer = writer;
    this.formatName = chosen ?? (writer.destination.terminal && "text" in formats ? "text" : first);
    this.isOpen = chosen === undefined && tool.formatFor !== undefined;
  }

  /** Refuses binary for a terminal before any work is done, unless the tool has a say in what is written. */
  checkEarly(): void {
    if (this.tool.formats && !this.tool.formatFor) this.format();
  }

  async write(result: unknown): Promise<void> {
    const { terminal } = this.writer.destination;
    if (this.isOpen) this.formatName = this.tool.formatFor?.(result, terminal) ?? this.formatName;
    this.isOpen = false;
    const format = this.format();
    if (format.single && this.begun > 0) {
      const remedy = this.tool.formats?.json ? "--format json or batch-run" : "batch-run";
      throw new OutputError(
        `the ${this.formatName} format holds one result, and this is a second; use ${remedy}`,
      );
    }
    const rendered = format.render(result, { options: this.options, index: this.begun, terminal });
    const content = rendered instanceof Promise ? await rendered : rendered;
    this.begun++;
    if (format.private) this.writer.destination.keepPrivate?.();
    const isForPeople = terminal || (this.formatName === "text" && !format.verbatim);
    const wait = this.writer.write(isForPeople ? safeContent(content) : content);
    if (wait) await wait;
    this.count++;
  }

  private format(): Format<unknown> {
    const format = this.tool.formats?.[this.formatName] as Format<unknown>;
    if (format.binary && this.writer.destination.terminal) {
      const example = `-o result${format.extensions?.[0] ?? ""}`;
      throw new OutputError(
        `the ${this.formatName} format is binary; pipe it, or write it to a file with ${example}`,
      );
    }
    return format;
  }
}
