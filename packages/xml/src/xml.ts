import { InputError, pastLimit } from "@karakuri/core";
import { SaxesParser } from "saxes";

/** Readers of a tree recurse. */
const MAX_DEPTH = 200;
/** An element of a tree takes about 400 bytes, however short its text. */
const MAX_TREE_ELEMENTS = 4_000_000;

/** Elements are named without their namespace prefix, and attributes as they are written. */
export interface XmlVisitor {
  open?(name: string, attributes: Record<string, string>, line: number): void;
  /** Text or CDATA. An element's text may come in several parts. */
  text?(text: string): void;
  close?(name: string): void;
}

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text, without that of its children. */
  text: string;
  line: number;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Visits each element in order. An entity that the document declares is an error, and is never expanded. */
export function walkXml(text: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  // People leave blank lines above the declaration, which must come first.
  const start = Math.max(0, text.search(/\S/));
  const linesAbove = text.slice(0, start).split("\n").length - 1;
  const fault = (message: string): InputError => new InputError(message, { line: linesAbove + parser.line });
  let depth = 0;
  parser.on("error", ({ message }) => {
    throw fault(`is not well-formed XML: ${message.replace(/^\d+:\d+: |\.$/g, "")}`);
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw fault(`nests elements deeper than the limit of ${MAX_DEPTH}`);
    visitor.open?.(withoutPrefix(name), attributes, linesAbove + parser.line);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    visitor.close?.(withoutPrefix(name));
  });
  parser.on("text", (part) => visitor.text?.(part));
  parser.on("cdata", (part) => visitor.text?.(part));
  parser.write(text.slice(start)).close();
}

/** The name and line of a document's root. Nothing after its opening tag is read. */
export function rootOf(text: string): Pick<XmlElement, "name" | "line"> {
  const root = { name: "", line: 1 };
  try {
    walkXml(text, {
      open(name, _, line) {
        // The parser has no other way to stop.
        throw Object.assign(root, { name, line });
      },
    });
  } catch (thrown) {
    if (thrown !== root) throw thrown;
  }
  return root;
}

/** Hands over a tree of each outermost element of these names as it closes, and keeps nothing of the rest. */
export function pickElements(text: string, names: string[], take: (tree: XmlElement) => void): void {
  const path: XmlElement[] = [];
  let size = 0;
  walkXml(text, {
    open(name, attributes, line) {
      const parent = path.at(-1);
      if (!parent && !names.includes(name)) return;
      size = parent ? size + 1 : 1;
      if (size > MAX_TREE_ELEMENTS)
        throw pastLimit(MAX_TREE_ELEMENTS, `elements in one ${path[0].name}`, { line });
      const element = { name, attributes, children: [], text: "", line };
      parent?.children.push(element);
      path.push(element);
    },
    text(part) {
      if (path.length > 0) path[path.length - 1].text += part;
    },
    close() {
      const element = path.pop();
      if (element && path.length === 0) take(element);
    },
  });
}

/** The root element of a document. */
export function parseXml(text: string): XmlElement {
  const roots: XmlElement[] = [];
  pickElements(text, [rootOf(text).name], (root) => roots.push(root));
  return roots[0];
}
