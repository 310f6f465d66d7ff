/** SVG or HTML. A plain string is never taken for it, so text from a record stays text. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Child = Markup | string | false | undefined | Child[];
export type Attributes = Record<string, string | number | undefined>;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** Control characters, lone surrogates and non-characters, most of which XML cannot hold even escaped. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character]).replace(UNWRITABLE, " ");
}

/** A coordinate, to a hundredth of a pixel. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function sourceOf(child: Child): string {
  if (child instanceof Markup) return child.source;
  return Array.isArray(child) ? child.map(sourceOf).join("") : escaped(child || "");
}

export function element(tag: string, attributes: Attributes, ...children: Child[]): Markup {
  let opening = tag;
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    opening += ` ${name}="${typeof value === "number" ? rounded(value) : escaped(value)}"`;
  }
  return new Markup(children.length > 0 ? `<${opening}>${sourceOf(children)}</${tag}>` : `<${opening}/>`);
}

export function group(...children: Child[]): Markup {
  return new Markup(sourceOf(children));
}

export function shifted(x: number, y: number, ...children: Child[]): Markup {
  return element("g", { transform: `translate(${rounded(x)} ${rounded(y)})` }, children);
}

/** What a browser shows while the pointer rests on the parent element. */
export function tooltip(text: string): Markup {
  return element("title", {}, text);
}
