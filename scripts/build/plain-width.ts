// Stands in for the string-width package, whose tables take longer to load than the rest of a tool.
// yargs needs it only to lay out help, which we do ourselves.
export default function stringWidth(text: string): number {
  return text.length;
}
