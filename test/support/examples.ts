/** The blocks of a page that the tests run. See "Examples in the docs" in docs/architecture.md. */
export function examplesIn(markdown: string) {
  return [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .map(([, kind, code]) => ({ kind, code }))
    .filter(
      ({ kind, code }) =>
        kind === "sh" || kind === "console" || (kind === "js" && code.includes('"@karakuri/')),
    );
}
