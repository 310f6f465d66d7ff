// A sheet may give a coordinate's hemisphere in the cell, in a column of its own, or in the heading.
import { parseAngle, type Side, sideOf, signed } from "./degrees.ts";
import { headsHemispheres, SIDE, wordsOf } from "./headings.ts";
import { type Field, type Source, sampleOf } from "./source.ts";

interface Axis {
  name: string;
  sides: [positive: Side, negative: Side];
}

const EARTH_AXES: Axis[] = [
  { name: "latitude", sides: ["N", "S"] },
  { name: "longitude", sides: ["E", "W"] },
];

/** A cell such as `S`, `West` or `SW` may speak of this axis. */
function sideIn(cell: string, { sides }: Axis): Side | undefined {
  const words = /^[NS][EW]$/i.test(cell) ? [...cell] : wordsOf(cell);
  return words.map(sideOf).find((side) => side && sides.includes(side));
}

/** `Longitude (°W)` counts westward; `Longitude (E/W)` and `Longitude (west is negative)` do not. */
function countsBackward(heading: string, { sides: [positive, negative] }: Axis): boolean {
  // O is west in Spanish, and east in German.
  const sides = wordsOf(heading.replace(/(?<=longitud\b.*)\bO\b/i, "W")).map(sideOf);
  const speaksOfSigns = /neg|minus|\([-−]|[-−] ?[=)]/i.test(heading);
  return sides.includes(negative) && !sides.includes(positive) && !speaksOfSigns;
}

/**
 * For each axis, any column of hemispheres. Its heading says so, or else both coordinates have one beside
 * them: a lone column of `North` and `South` may well be a sales region.
 */
function sideColumns<Item>(source: Source<Item>, columns: number[]): (number | undefined)[] {
  const holdsSides = (column: number, axis: Axis): boolean => {
    const cells = sampleOf(source, column);
    return cells.length > 0 && 2 * cells.filter((cell) => sideIn(cell, axis)).length >= cells.length;
  };
  const others = [...source.headings.keys()].filter((column) => !columns.includes(column));
  const beside = [1, -1, 2]
    .map((offset) => columns.map((column) => column + offset))
    .find((pair) => pair.every((column, i) => others.includes(column) && holdsSides(column, EARTH_AXES[i])));
  return EARTH_AXES.map((axis, i) => {
    const isHeaded = (column: number): boolean =>
      headsHemispheres(source.headings[column]) &&
      sampleOf(source, column).some((cell) => sideIn(cell, axis));
    const column = others.find(isHeaded) ?? beside?.[i];
    if (column === undefined && others.includes(columns[i] + 1)) checkLoneSides(source, columns[i], axis);
    if (column === undefined)
      for (const other of others)
        if (Math.abs(other - columns[i]) === 1) checkSigns(source, columns[i], other, axis);
    return column;
  });
}

/** Refuses figures with no sign beside a column of `E` and `W` that is headed, say, `dir`, as a bus's would be too. */
function checkLoneSides<Item>(source: Source<Item>, column: number, axis: Axis): void {
  const heading = source.headings[column + 1];
  if (!wordsOf(heading).every((word) => SIDE.includes(word))) return;
  const sides = sampleOf(source, column + 1).map((cell) => sideIn(cell, axis));
  if (!isUnsigned(source, column) || sides.includes(undefined) || !sides.includes(axis.sides[1])) return;
  throw source.fault(
    `the column after the ${axis.name} may be its hemisphere; head it ${axis.sides.join("/")} if so, or else bearing`,
  );
}

/** Refuses figures with no sign beside a column of signs. Dashes alone may only mark empty cells. */
function checkSigns<Item>(source: Source<Item>, column: number, beside: number, axis: Axis): void {
  const cells = sampleOf(source, beside);
  const areSigns = cells.every((cell) => /^[-+−]$/.test(cell)) && cells.some((cell) => cell !== "+");
  const isMeant = cells.includes("+") || /^$|sign|±|\+|符号/i.test(source.headings[beside]);
  if (areSigns && isMeant && isUnsigned(source, column))
    throw source.fault(`the column beside the ${axis.name} may be its sign; join them, as in -33.87`);
}

function isUnsigned<Item>(source: Source<Item>, column: number): boolean {
  return sampleOf(source, column).every((cell) => /^[\d.,°]+$/.test(cell));
}

function degreesReader<Item>(
  field: Field<Item>,
  axis: Axis,
  sideField: Field<Item> | undefined,
  isBackward: boolean,
): (item: Item) => number {
  const [positive, negative] = axis.sides;
  const signsSeen = new Set<number>();
  return (item) => {
    const cell = field.text(item);
    // Degrees have no thousands, so 51.512 and 51,512 leave no doubt.
    const angle = /[^-+\d.,]|[.,]\d{3}$/.test(cell) ? parseAngle(cell) : undefined;
    const degrees = angle?.degrees ?? field.number(item);
    if (angle?.side) {
      if (axis.sides.includes(angle.side)) return signed(angle);
      throw field.error(item, `degrees ${positive} or ${negative}`);
    }
    if (sideField && degrees !== 0) {
      const side = sideIn(sideField.text(item), axis);
      if (!side) throw sideField.error(item, `${positive} or ${negative}`);
      if (side === positive && degrees < 0) throw field.error(item, `no minus sign beside ${positive}`);
      return signed({ degrees, side });
    }
    if (!isBackward || degrees === 0) return degrees;
    // People write west as negative even under °W. Only a mix of signs leaves a doubt.
    if (signsSeen.add(Math.sign(degrees)).size === 1) return -Math.abs(degrees);
    throw field.error(item, `one sign throughout, as the heading says ${negative}; or head it ${axis.name}`);
  };
}

/** Readers of the signed latitude and longitude in these two columns, and any further columns that they use. */
export function degreesReaders<Item>(
  source: Source<Item>,
  columns: number[],
): { readers: ((item: Item) => number)[]; sides: number[] } {
  const sides = sideColumns(source, columns);
  const readers = EARTH_AXES.map((axis, i) => {
    const side = sides[i];
    const sideField = side === undefined ? undefined : source.field(side, `the ${axis.name}'s hemisphere`);
    const isBackward = countsBackward(source.headings[columns[i]], axis);
    return degreesReader(source.field(columns[i], axis.name), axis, sideField, isBackward);
  });
  return { readers, sides: sides.filter((column) => column !== undefined) };
}
