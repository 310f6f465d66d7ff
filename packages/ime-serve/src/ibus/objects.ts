// IBus's objects as D-Bus values. Each has its fields in the order of its `serialize` function in libibus.
import { Variant } from "@jellybrick/dbus-next";
import { textOf } from "@karakuri/ime";
import { PAGE_SIZE } from "../session/conversion.ts";
import type { Menu, Preedit } from "../session/screen.ts";
import { COMPONENT, ENGINE } from "./component.ts";

type Attribute = readonly [type: number, value: number];

const UNDERLINE: Attribute = [1, 1];
/** Both colours are set, so that the segment in focus is legible in light and dark themes. */
const HIGHLIGHT: Attribute[] = [
  [2, 0x000000],
  [3, 0xcce4ff],
];
const VERTICAL = 1;

/** Every object begins with its type and a dictionary of attachments. */
function object(type: string, signature: string, ...fields: unknown[]): Variant {
  return new Variant(`(sa{sv}${signature})`, [type, {}, ...fields]);
}

export function text(value: string, attributes: Variant[] = []): Variant {
  return object("IBusText", "sv", value, object("IBusAttrList", "av", attributes));
}

export function stringOf(ibusText: Variant): string {
  return (ibusText.value as [type: string, attachments: object, text: string])[2];
}

export function preeditText({ segments, focus }: Preedit): Variant {
  let end = 0;
  const attributes = segments.flatMap((segment, i) => {
    const start = end;
    end += [...segment.text].length;
    const styles = i === focus ? [UNDERLINE, ...HIGHLIGHT] : [UNDERLINE];
    return styles.map((style) => object("IBusAttribute", "uuuu", ...style, start, end));
  });
  return text(textOf(segments), attributes);
}

/** Only the open page is sent: IBus leaves it to the engine to turn pages. */
export function lookupTable({ page, first, focus }: Menu): Variant {
  const hasFocus = focus !== undefined;
  const rows = page.map((row) => text(row.description ? `${row.text}  (${row.description})` : row.text));
  // No digit picks a suggestion, and an empty label would be shown as one.
  const labels = page.map((_, i) => text(hasFocus ? String(i + 1) : " "));
  const [cursor, wrapsAround] = [hasFocus ? focus - first : 0, true];
  return object(
    "IBusLookupTable",
    "uubbiavav",
    PAGE_SIZE,
    cursor,
    hasFocus,
    wrapsAround,
    VERTICAL,
    rows,
    labels,
  );
}

export function propertyList(properties: Variant[]): Variant {
  return object("IBusPropList", "av", properties);
}

/** The panel's indicator, which is also a button. */
export function modeProperty(isOn: boolean): Variant {
  const [symbol, label] = isOn ? ["あ", "ひらがな"] : ["A", "直接入力"];
  const [type, icon, tooltip, isSensitive, isVisible, state] = [0, "", text(""), true, true, 0];
  const fields = [
    type,
    text(label),
    icon,
    tooltip,
    isSensitive,
    isVisible,
    state,
    propertyList([]),
    text(symbol),
  ];
  return object("IBusProperty", "suvsvbbuvv", ENGINE.icon_prop_key, ...fields);
}

export function component(): Variant {
  const engine = object("IBusEngineDesc", "ssssssssussssssss", ...Object.values(ENGINE));
  return object("IBusComponent", "ssssssssavav", ...Object.values(COMPONENT), [], [engine]);
}
