/** All but a tab and a line end. */
const CONTROLS_IN_TEXT = /[^\P{Cc}\t\n\r]|\r(?!\n)/gu;

function spellOut(control: string): string {
  return `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`;
}

/** Keeps a name or a cell from driving the terminal that shows it, now or after a pipe. */
export function safeText(text: string): string {
  return text.replace(CONTROLS_IN_TEXT, spellOut);
}

/** Like `safeText`, and on one line. */
export function safeLine(text: string): string {
  return text.replace(/\p{Cc}/gu, spellOut);
}
