import { checkLimit, InputError, quote } from "@karakuri/core";
import { findColumn, headerOf, layOut, looksNumeric, type Row, type Table } from "@karakuri/table";
import { checkCost, MOST_MATRIX_ROWS } from "../../limits.ts";
import { type Network, networkOfMatrix } from "../../network.ts";
import { matrixWeights } from "../../weights.ts";
import { isNoWay } from "./cost-row.ts";
import { headsItsRows } from "./labels.ts";

const FROM = ["from", "from_id", "origin", "origin_id", "source", "input_id", "出発地"];
const TO = ["to", "to_id", "destination", "destination_id", "target", "target_id", "到着地", "目的地"];

const endsOf = (row: Row): number[] => [FROM, TO].map((names) => findColumn(row, names));

/** The header of a table that has a leg to a row, as GIS tools and databases save costs. */
export function legsHeader(table: Table): Row | undefined {
  const header = headerOf(table, (row) => !endsOf(row).includes(-1));
  const body = header ? table.rows.filter(({ line }) => line > header.line) : [];
  return header && body.length > 0 && !headsItsRows(header, body) ? header : undefined;
}

/** A leg that is given one way only costs the same back. */
export function readLegs(table: Table, header: Row): Network {
  const layout = layOut(table, { isHeader: (row) => row === header, isValue: isNoWay });
  const body = layout.rows;
  const ends = endsOf(header);
  const costs = layout.at(findCostColumn(header, body, ends), "the cost");
  const names = [...new Set(body.flatMap(({ cells }) => ends.map((column) => cells[column] ?? "")))];
  const size = names.length;
  checkLimit(size, MOST_MATRIX_ROWS, "places");
  const places = new Map(names.map((name, place) => [name, place]));
  const given = new Float64Array(size * size).fill(Number.NaN);
  for (const row of body) {
    const { cells, line } = row;
    const [from, to] = ends.map((column) => (cells[column] ? places.get(cells[column]) : undefined));
    if (from === undefined || to === undefined) throw new InputError("a leg lacks an end", { line });
    if (from === to) continue;
    const cost = isNoWay(costs.text(row)) ? Infinity : costs.number(row);
    if (!Number.isNaN(given[from * size + to]) && given[from * size + to] !== cost) {
      throw new InputError(`has a second cost from ${quote(names[from])} to ${quote(names[to])}`, { line });
    }
    given[from * size + to] = checkCost(cost, { line });
  }
  const matrix = matrixWeights((from, to) => {
    const cost = Number.isNaN(given[from * size + to]) ? given[to * size + from] : given[from * size + to];
    if (!Number.isNaN(cost)) return cost;
    throw new InputError(
      `has no cost between ${quote(names[from])} and ${quote(names[to])}; expected one for each pair, or inf where there is no way`,
    );
  }, size);
  return networkOfMatrix(matrix, "cost", names);
}

/** The one other column of numbers that has a heading, as row numbers have none. */
function findCostColumn({ cells, line }: Row, body: Row[], ends: number[]): number {
  const holdsCosts = (column: number): boolean =>
    !ends.includes(column) &&
    cells[column] !== "" &&
    body.some((row) => looksNumeric(row.cells[column] ?? ""));
  const columns = [...cells.keys()].filter(holdsCosts);
  if (columns.length === 1) return columns[0];
  const found = columns.map((column) => quote(cells[column])).join(" and ") || "no column";
  throw new InputError(`has ${found} for the legs' costs; expected one column of numbers`, { line });
}
