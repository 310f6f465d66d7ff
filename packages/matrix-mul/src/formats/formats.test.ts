import { inputOf } from "@karakuri/cli";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { damagedCopies, refusalOf } from "../../../../test/support/fuzz.ts";
import { multiplyOperands } from "../operands.ts";
import { matrixFormats, readOperand } from "./index.ts";

const read = (content, options = {}) => readOperand(inputOf(content), options);
const numbersIn = ({ rows, columns, values }) =>
  Array.from({ length: rows }, (_, i) => [...values.subarray(i * columns, (i + 1) * columns)]);
const write = (format, operand) =>
  Buffer.concat([...matrixFormats[format].render(operand, {})].map((chunk) => Buffer.from(chunk)));

function npy(descr: string, shape: string, data: ArrayLike<number>, byColumn = false) {
  const header = `{'descr': '${descr}', 'fortran_order': ${byColumn ? "True" : "False"}, 'shape': (${shape}), }\n`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, "latin1"),
    Uint8Array.from(data),
  ]);
}

describe("reading", () => {
  test.each([
    ["spaces", "# saved by numpy\n1.0e+00 2\n 3   4\n"],
    ["a title", "My matrix,\n\n1,2\n3,4\n"],
    ["decimal commas", "1,0;2\n3;4,0\n"],
    ["pandas", ",0,1\n0,1.0,2.0\n1,3.0,4.0\n"],
    ["pandas, with no index", "a,b\n1,2\n3,4\n"],
    ["pandas, with a named index", "town,a,b\nx,1,2\ny,3,4\n"],
    ["headings that look like data", "region,EU,NA\nEU,1,2\nNA,3,4\n"],
    ["R's write.csv", '"","V1","V2"\n"1",1,2\n"2",3,4\n'],
    ["R's write.table", '"V1" "V2"\n"1" 1 2\n"2" 3 4\n'],
    [
      "a dense Matrix Market file",
      "%%matrixmarket MATRIX array real general\n% by column\n2 2\n1\n3\n2D0\n4\n",
    ],
    [
      "a sparse one, with a repeat",
      "%%MatrixMarket matrix coordinate integer general\n2 2 5\n2 2 3\n1 1 1\n1 2 2\n2 1 3\n2 2 1\n",
    ],
    ["big-endian .npy", npy(">i2", "2, 2", [0, 1, 0, 2, 0, 3, 0, 4])],
    ["half floats by column", npy("<f2", "2, 2", [0, 0x3c, 0, 0x42, 0, 0x40, 0, 0x44], true)],
  ])("%s", async (_, content) => {
    expect(numbersIn(await read(content))).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });

  test.each([
    [
      "array real symmetric\n2 2\n1\n2\n3\n",
      [
        [1, 2],
        [2, 3],
      ],
    ],
    [
      "array real skew-symmetric\n3 3\n1\n2\n3\n",
      [
        [0, -1, -2],
        [1, 0, -3],
        [2, 3, 0],
      ],
    ],
    [
      "coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n",
      [
        [1, 1],
        [1, 0],
      ],
    ],
  ])("Matrix Market %j is mirrored", async (text, expected) => {
    expect(numbersIn(await read(`%%MatrixMarket matrix ${text}`))).toEqual(expected);
  });

  test.each([
    ["1,2\n3\n", 2, "the row has 1 cells; expected 2"],
    ["1,x\n3,4\n", 1, 'column 2 is "x"; expected a number'],
    ["x,2\n3,4\n", 1, 'column 1 is "x"; expected a number'],
    ["1,2\n,4\n", 2, "column 1 is empty"],
    ["1,2\n0x10,4\n", 2, 'column 1 is "0x10"'],
    [",2.5,3\n1.5,4,5\n", 1, "may be a header or a row that lacks its first number"],
    [`${"1,2\n".repeat(200_000)}3,y\n`, 200_001, 'column 2 is "y"'],
    ["%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n", 3, 'the row is "3"; expected 1 to 2'],
    ["%%MatrixMarket matrix coordinate real general\n99999 99999 0\n", 2, "the limit is 134,217,728 cells"],
    ["%%MatrixMarket matrix array real general\n1 2\n1\n", undefined, "ends after 1 entries; expected 2"],
    [npy("<c8", "1, 1", []), undefined, 'type is "c8"'],
    [npy("|u1", "1, 2", [1]), undefined, "the file ends early"],
    [npy("|u1", "1, 1", [1, 2]), undefined, "more follows the array"],
  ])("bad input %# is named", async (content, line, message) => {
    const error = await read(content).catch((thrown) => thrown);
    expect([error.place.line, error.message]).toEqual([line, expect.stringContaining(message)]);
  });

  test.each([
    ["commas", "", "1.234, -2e1\n", "1.234,-20\n"],
    ["spaces", "", "  1.234   -2e1 \n", "\n# a note\n1.234\t-20\n"],
    ["labels", "id,a,b\n", "New York,1.234,-20\n", '"a,b",1.234,−20\n'],
    ["decimal commas", "", "1,234;-20,0\n", "1,234;-20\n"],
  ])("a long file with %s reads the same to its end", async (_, header, line, oddLine) => {
    const { rows, values, rowLabels } = await read(header + (line.repeat(60_000) + oddLine).repeat(2));
    expect(rows).toBe(120_002);
    expect(values.every((value, i) => value === (i % 2 ? -20 : 1.234))).toBe(true);
    expect(rowLabels?.slice(-10_000, -9_999)).toEqual(header ? ["New York"] : undefined);
  });

  test.each([3, 60_000])("totals under %i rows are left out", async (count) => {
    const text = `,a,b\n${"New York,1,2\n".repeat(count)}Total,${count},${2 * count}\n`;
    expect((await read(text)).rows).toBe(count);
  });

  test("a damaged file gives a matrix or an InputError", async () => {
    const samples = [
      Buffer.from(",a,b\nx,1,2\ny,3,4\n"),
      Buffer.from("%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n"),
      npy("<i2", "1, 2", [1, 0, 2, 0]),
    ];
    const files = damagedCopies(samples, {
      bytes: fc.constantFrom(...Buffer.from('09,\n "x()')),
      maxEdits: 6,
    });
    await fc.assert(
      fc.asyncProperty(files, async (file) => {
        const found = await read(file).catch(refusalOf);
        return typeof found === "string" || found.values.length === found.rows * found.columns;
      }),
      { seed: 1, numRuns: 600 },
    );
  });
});

describe("writing", () => {
  const values = Float64Array.of(0.1 + 0.2, -1e-300, Number.NaN, Infinity, -Infinity, 1234.567);

  test.each(Object.keys(matrixFormats))("%s reads back exactly", async (format) => {
    expect([...(await read(write(format, { rows: 2, columns: 3, values }))).values]).toEqual([...values]);
  });

  test("a terminal's columns line up under Japanese labels", async () => {
    const matrix = await read(",パン,b\n月曜日,1,2\n土,30,4.5\n");
    expect(matrixFormats.text.render(matrix, { terminal: true })).toBe(
      "        パン    b\n月曜日     1    2\n    土    30  4.5\n",
    );
  });

  test.each(["csv", "tsv", "text"])("labels survive %s, and start no formula", async (format) => {
    const written = write(format, {
      rows: 2,
      columns: 3,
      values,
      rowLabels: ["New York", "=1+1"],
      columnLabels: ["a", "b,c", "d"],
    });
    expect(String(written)).toContain("'=1+1");
    expect(await read(written)).toMatchObject({
      rowLabels: ["New York", "=1+1"],
      columnLabels: ["a", "b,c", "d"],
    });
  });
});

describe("operands", () => {
  const product = async (contents, ignoreLabels = false) =>
    multiplyOperands(await Promise.all(contents.map((content) => read(content))), {
      names: ["a", "b", "c"],
      ignoreLabels,
    });

  test("vectors are rows on the left and columns on the right, as in NumPy", async () => {
    const vector = npy("|u1", "2,", [1, 2]);
    expect(await product(["1 2\n3 4", vector])).toMatchObject({
      npyShape: [2],
      values: Float64Array.of(5, 11),
    });
    expect(await product([vector, vector])).toMatchObject({ npyShape: [], values: Float64Array.of(5) });
  });

  test.each([
    [",bread,scone", ",flour\nScone,1\nBread,100"],
    [",bread (loaves),scone", ",flour\nscone,1\nbread,100"],
    [",bread,scone", ",flour\nscone,1\nloaf,100"],
    [`,"'+ve","'-ve"`, ",k\n-ve,100\n+ve,1"],
  ])("the labels %j are in another order in %j", (header, right) =>
    expect(product([`${header}\nr,40,24\n`, right])).rejects.toThrow("in another order"),
  );

  test("labels in another order are refused", async () => {
    const tables = [",x,y\nr,1,2\n", ",c\ny,10\nx,100\n"];
    await expect(product(tables)).rejects.toThrow("its rows are the columns of a in another order");
    expect(await product(tables, true)).toMatchObject({
      rowLabels: ["r"],
      columnLabels: ["c"],
      values: Float64Array.of(210),
    });
  });
});
