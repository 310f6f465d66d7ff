// How IBus knows the input method. The keys are the elements of its XML, in the order of its D-Bus values.

export const COMPONENT = {
  name: "org.freedesktop.IBus.Karakuri",
  description: "Japanese input with ime-serve",
  version: "",
  license: "MIT",
  author: "karakuri",
  homepage: "",
  exec: "",
  textdomain: "",
};

export const ENGINE = {
  name: "karakuri",
  longname: "Karakuri",
  description: COMPONENT.description,
  language: "ja",
  license: COMPONENT.license,
  author: COMPONENT.author,
  icon: "",
  /** Keeps the user's keyboard layout. */
  layout: "default",
  rank: 0,
  hotkeys: "",
  symbol: "あ",
  setup: "",
  layout_variant: "",
  layout_option: "",
  version: "",
  textdomain: "",
  /** GNOME shows the symbol of a property only if it has this key. */
  icon_prop_key: "InputMode",
};

function elements(fields: Record<string, string | number>, indent: string): string {
  const escaped = (value: string): string => value.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return Object.entries(fields)
    .map(([name, value]) => `${indent}<${name}>${escaped(String(value))}</${name}>`)
    .join("\n");
}

/** The file from which IBus learns to start `command`. It splits that into words as a shell would. */
export function componentXml(command: readonly string[]): string {
  const exec = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  return `<?xml version="1.0" encoding="utf-8"?>
<component>
${elements({ ...COMPONENT, exec }, "  ")}
  <engines>
    <engine>
${elements(ENGINE, "      ")}
    </engine>
  </engines>
</component>
`;
}
