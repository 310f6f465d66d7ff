import type { Table } from "../view.ts";
import { make, textButton } from "./dom.ts";

/** On a phone, a table with this many columns of words shows each row as a list. */
const WIDE_COLUMNS = 2;

export function makeTable({ columns, rows }: Table): HTMLElement {
  const classOf = (column: number): string => (columns[column].numeric ? "numeric" : "");
  const headings = columns.map(({ heading }, i) => make("th", { className: classOf(i) }, heading));
  const body = make("tbody");
  for (const { cells, alert } of rows) {
    const row = body.appendChild(make("tr", { className: alert ? "alert" : "" }));
    for (const [i, text] of cells.entries()) {
      row.appendChild(make("td", { className: classOf(i) }, text)).dataset.heading = columns[i].heading;
    }
  }
  const isWide = columns.filter(({ numeric }) => !numeric).length >= WIDE_COLUMNS;
  const table = make(
    "table",
    { className: isWide ? "wide" : "" },
    make("thead", {}, make("tr", {}, ...headings)),
    body,
  );
  return make("div", { className: "sheet scroller rows", tabIndex: 0 }, table);
}

/** Adds a button that shows a table in place of the picture, and the picture again. */
export function offerTable(tableOf: () => Table, area: HTMLElement, controls: HTMLElement): void {
  let table: HTMLElement | undefined;
  const button = textButton("Exact figures", () => {
    table ??= makeTable(tableOf());
    if (table.isConnected) table.remove();
    else area.append(table);
    button.ariaPressed = `${table.isConnected}`;
  });
  button.ariaPressed = "false";
  controls.append(button);
}
