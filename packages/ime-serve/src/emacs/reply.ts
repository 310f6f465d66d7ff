// Replies are Mozc's `Output` message as association lists, with the fields that mozc.el reads.
import type { Menu, Preedit, Screen } from "../session/screen.ts";

type Field = string | false | undefined;

const string = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
const list = (...fields: Field[]): string => `(${fields.filter(Boolean).join("")})`;
const pair = (name: string, value: string | number): string => `(${name} . ${value})`;
const repeated = (name: string, items: string[]): string => `(${name} ${items.join("")})`;

export function greeting(version: string): string {
  const config = list(pair("preedit-method", "roman"));
  return list(pair("mozc-emacs-helper", "t"), pair("version", string(version)), pair("config", config));
}

export function errorReply(symbol: string, message: string): string {
  return list(pair("error", symbol), pair("message", string(message)));
}

export function reply(event: number, session: number, screen?: Screen): string {
  const output = screen ? outputOf(screen) : list();
  return list(pair("emacs-event-id", event), pair("emacs-session-id", session), pair("output", output));
}

function outputOf({ consumed, committed, preedit, menu }: Screen): string {
  const candidates = menu && candidatesOf(menu);
  return list(
    pair("consumed", consumed ? "t" : "nil"),
    committed && pair("result", list(pair("type", "string"), pair("value", string(committed)))),
    preedit && pair("preedit", preeditOf(preedit)),
    // Mozc 2.31 renamed the field, and a request does not say which mozc.el sent it.
    candidates && pair("candidates", candidates),
    candidates && pair("candidate-window", candidates),
  );
}

function preeditOf({ segments, focus, cursor }: Preedit): string {
  const items = segments.map(({ reading, text }, i) =>
    list(
      pair("annotation", i === focus ? "highlight" : "underline"),
      pair("value", string(text)),
      pair("key", string(reading)),
    ),
  );
  return list(pair("cursor", cursor), repeated("segment", items));
}

function candidatesOf({ kind, page, first, focus, size }: Menu): string {
  const hasFocus = focus !== undefined;
  const items = page.map(({ text, description }, i) => {
    const annotation = list(
      description && pair("description", string(description)),
      pair("shortcut", string(String(i + 1))),
    );
    return list(
      pair("index", first + i),
      pair("value", string(text)),
      hasFocus && pair("annotation", annotation),
    );
  });
  return list(
    hasFocus && pair("focused-index", focus),
    pair("size", size),
    pair("category", kind),
    hasFocus && pair("footer", list(pair("index-visible", "t"))),
    repeated("candidate", items),
  );
}
