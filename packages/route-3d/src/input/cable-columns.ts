import { checkLimit, InputError, quote } from "@karakuri/core";
import type { Column, Layout, Row, Table } from "@karakuri/table";
import type { Point } from "@karakuri/voxel";
import { unit } from "../harness/geometry/vector.ts";
import { MAX_WAY_POINTS } from "../harness/harness.ts";
import type { CableShape } from "../problem/problem.ts";
import { DIRECTION_WORDS, findPoints, rankOf, WAY_POINT_WORDS } from "./columns.ts";

/** A list may give the conductor's diameter too, so headings are tried in turn. */
const DIAMETER_WORDS = [
  /^(out(er|side)|overall|jacket)(diameter|dia|diam)|^od(mm|in)?$|外径/,
  /^(diameter|dia|diam|ø)(mm|in)?$/,
  /diameter|^(cable|wire)(dia|od)$|durchmesser|直径/,
];
const BEND_RADIUS_WORDS = [/bend.*rad|rad.*bend|^(mbr|minradius|minbend)$|biegeradius|曲げ半径/];
const MILLIMETRES = new Map(Object.entries({ mm: 1, cm: 10, m: 1000, in: 25.4, inch: 25.4, inches: 25.4 }));
/** A bend radius as data sheets give it: `6D`, `6 x OD`, `6×`. */
const DIAMETERS = /^(.*\d)\s*(?:[x×*]\s*(?:o?d|ø)?|o?d)$/i;
const AXIS = /^([-+]?)([xyz])([-+]?)$/;

/** Reads a point from a row, unless its cells are empty. */
type PointsReader = (row: Row) => Point[];

/** The columns that say how thick and stiff a cable is, and where it must go. */
export class CableColumns {
  /** Those of way points and directions. */
  readonly places: Column[] = [];
  readonly diameter: Column | undefined;
  readonly bendRadius: Column | undefined;
  private readonly via: PointsReader[];
  private readonly directions: (PointsReader | undefined)[] = [];

  /** @param coordinate A terminal's column, whose unit all lengths are put in. */
  constructor(
    private readonly table: Table,
    private readonly layout: Layout,
    header: Row,
    private readonly coordinate: Column,
  ) {
    this.diameter = this.findOne(DIAMETER_WORDS);
    this.bendRadius = this.findOne(BEND_RADIUS_WORDS);
    this.via = this.findReaders(header, WAY_POINT_WORDS, "points, such as (10 20 30) (40 50 60)").map(
      ({ read }) => read,
    );
    for (const { key, read } of this.findReaders(
      header,
      DIRECTION_WORDS,
      "a direction, such as +x, -z or 0 1 1",
    )) {
      const end = rankOf(key) > 1 ? 1 : 0;
      if (this.directions[end])
        throw new InputError("has two directions for one terminal", { line: header.line });
      this.directions[end] = read;
    }
  }

  read(row: Row): CableShape {
    const { line } = row;
    const diameter = this.readLength(this.diameter, row);
    const via = this.via.flatMap((read) => read(row));
    checkLimit(via.length, MAX_WAY_POINTS, "way points in a cable", { line });
    const [fromDirection, toDirection] = [0, 1].map((end) => {
      const [way, ...more] = this.directions[end]?.(row) ?? [];
      if (more.length > 0) throw new InputError("has two directions for one terminal", { line });
      return way?.some(Boolean) ? unit(way) : undefined;
    });
    return { diameter, bendRadius: this.readBendRadius(row, diameter), via, fromDirection, toDirection };
  }

  private findOne(patterns: RegExp[]): Column | undefined {
    const matches = patterns.map((words) => this.layout.columns.filter(({ key }) => words.test(key)));
    const [column, other] = matches.find(({ length }) => length > 0) ?? [];
    if (!other) return column;
    const message = `has both ${quote(column.heading)} and ${quote(other.heading)}; rename the one that does not count`;
    throw new InputError(message, { line: this.layout.header?.line });
  }

  /** Points come as three columns, or written out in one. */
  private findReaders(header: Row, words: RegExp, expected: string): { key: string; read: PointsReader }[] {
    const { layout, places } = this;
    const sets = findPoints(header, (stem) => words.test(stem)).map(({ stem, columns }) => {
      const triple = columns.map((index) => layout.columns[index]);
      places.push(...triple);
      const read = (row: Row): Point[] =>
        triple.every((column) => column.text(row) === "")
          ? []
          : [triple.map((column) => column.number(row)) as Point];
      return { key: stem, read };
    });
    const parse = (column: Column, row: Row): Point[] | undefined =>
      (words === DIRECTION_WORDS ? parseAxis(column.text(row)) : undefined) ??
      this.parsePoints(column.text(row), row.line);
    const singles = layout
      .others(places)
      .filter((column) => words.test(column.key))
      .map((column) => {
        places.push(column);
        return {
          key: column.key,
          read: (row: Row): Point[] => column.read(row, () => parse(column, row), expected),
        };
      });
    return [...sets, ...singles].sort((a, b) => rankOf(a.key) - rankOf(b.key) || 0);
  }

  /** `1 2 3; 4 5 6`, `(1,2,3) (4,5,6)`, `1; 2; 3` and the like. */
  private parsePoints(cell: string, line: number): Point[] | undefined {
    const triplesBy = (between: RegExp): string[][] =>
      cell
        .normalize("NFKC")
        .split(between)
        .map((group) => group.trim())
        .filter((group) => /[^\s,;]/.test(group))
        .map(
          (group) =>
            [/,?\s+|;\s*/, /\s*,\s*/].map((mark) => group.split(mark)).find(({ length }) => length === 3) ??
            [],
        );
    const points = [/[;|()[\]\n]|-?>/, /[|()[\]\n]|-?>/]
      .map(triplesBy)
      .find((triples) => triples.every(({ length }) => length === 3))
      ?.map((words) => words.map((word) => this.table.numbers.parse(word, line)) as Point);
    return points?.flat().every(Number.isFinite) ? points : undefined;
  }

  private readLength(column: Column | undefined, row: Row): number | undefined {
    if (!column || column.text(row) === "") return undefined;
    const [own, wanted] = [column, this.coordinate].map(({ unit = "" }) => MILLIMETRES.get(unit));
    return column.number(row, { min: 0 }) * (own && wanted ? own / wanted : 1);
  }

  private readBendRadius(row: Row, diameter: number | undefined): number | undefined {
    const column = this.bendRadius;
    const times = column && DIAMETERS.exec(column.text(row))?.[1];
    if (!column || !times) return this.readLength(column, row);
    const radius = this.table.numbers.parse(times, row.line) * (diameter ?? Number.NaN);
    if (radius >= 0) return radius;
    throw column.error(row, "a length, or a multiple of a diameter that the row gives");
  }
}

/** `+x` or `-z`; also `x+`, which a spreadsheet does not take for a formula. */
function parseAxis(cell: string): Point[] | undefined {
  const [, before, axis, after] =
    AXIS.exec(cell.normalize("NFKC").toLowerCase().replace("−", "-").replace(/\s/g, "")) ?? [];
  if (!axis || (before && after)) return undefined;
  return [[0, 0, 0].with("xyz".indexOf(axis), before + after === "-" ? -1 : 1) as Point];
}
