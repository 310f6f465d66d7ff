import { expect, test } from "vitest";
import { runTool, workFolder } from "../../../test/support/run.ts";

const FILES = {
  plain: "1,2\n3,4\n",
  column: "10\n1\n",
  tall: "1,0\n0,1\n1,1\n",
  ragged: "1,2\n3\n",
  named: "x,y\n1,2\n3,4\n",
  pandas: "0,1\n1,2\n3,4\n",
  series: "0\n10\n1\n",
  index: "0,5,5\n1,7,8\n2,9,9\n",
  years: "2023,2024\n1,2\n3,4\n",
  fibonacci: "0,1\n1,1\n",
  floats: "0.0,1.0\n1.0,0.0\n",
  range: "0,1,2\n3,4,5\n6,7,8\n",
  distances: "0,3,4\n3,0,5\n4,5,0\n",
  wide: "0,1,2\n7,1,5\n",
  corner: "0,101,205\n101,1,2\n205,3,4\n",
  counted: "0,0,1\n0,1,2\n1,3,4\n",
  spaced: "0 1 2\n3 4 5\n6 7 9\n",
  commas: "0,1,2\n3,4,5\n6,7,9\n",
  ones: "1\n1\n1\n",
  price: "price\n10\n1\n",
  towns: "town,2020,2021\nx,1,2\ny,3,4\n",
  totals: ",a,b,Total\nx,1,2,3\ny,3,4,7\nTotal,4,6,10\n",
  short: "1 2 x\n1 0 0 0\n0 1 0 0\n",
  "bare.mtx": "3 3 2\n1 1 5\n2 3 7\n",
};

const multiply = (command: string) => runTool("matrix-mul", command.split(" "), { cwd: workFolder(FILES) });

test.each([
  ["plain pandas", "0,1\n7,10\n15,22\n", "pandas: took the first row"],
  ["plain series", "0\n12\n34\n", "series: took the first row"],
  ["plain years", "2023,2024\n7,10\n15,22\n", "years: took the first row"],
  ["index column", ",V1\n0,55\n1,78\n2,99\n", "index: took the first column"],
  ["corner column", ",V1\n101,12\n205,34\n", "corner: took the first row and column"],
  ["plain counted", "0,1\n7,10\n15,22\n", "counted: took the first row and column"],
  ["plain towns", "2020,2021\n7,10\n15,22\n", "towns: took the first row"],
  ["totals column", ",V1\nx,12\ny,34\n", "totals: left out the last column"],
  ["pandas pandas", "0,1\n7,10\n15,22\n", "pandas: took the first row"],
])("the shapes of %s show numbers to be labels", async (command, stdout, warning) => {
  expect(await multiply(command)).toMatchObject({
    status: 0,
    stdout,
    stderr: expect.stringContaining(warning),
  });
});

test.each([
  ["plain fibonacci", "2,3\n4,7\n"],
  ["fibonacci fibonacci fibonacci", "1,2\n2,3\n"],
  ["range range", "15,18,21\n42,54,66\n69,90,111\n"],
  ["fibonacci plain", "3,4\n4,6\n"],
  ["range tall", "2,3\n8,9\n14,15\n"],
  ["range index", "5,25,26\n14,88,92\n23,151,158\n"],
  ["distances distances", "25,20,15\n20,34,12\n15,12,41\n"],
  ["spaced ones", "3\n12\n22\n"],
  ["plain price", "price\n12\n34\n"],
  ["floats plain", "3,4\n1,2\n"],
  ["corner tall", "205,306\n103,3\n209,7\n"],
  ["pandas column --header no", "1\n12\n34\n"],
  ["pandas column --header yes,no", "12\n34\n"],
  ["fibonacci named --header no,auto", "x,y\n3,4\n4,6\n"],
  ["corner corner --header yes --labels yes", ",101,205\n101,7,10\n205,15,22\n"],
])("%s leaves no doubt", async (command, stdout) => {
  expect(await multiply(command)).toMatchObject({ status: 0, stdout, stderr: "" });
});

test.each([
  ["pandas column", "pandas:1: the first row may be labels or numbers"],
  ["corner corner", "give --header yes --labels yes or --header no --labels no"],
  ["plain corner --header no,yes", "corner:2: the first column may be labels or numbers"],
  ["commas ones", "commas:1: the first row may be labels"],
  ["towns column", "towns:1: the first row may be labels"],
  ["pandas years", "pandas:1: the first row may be labels"],
  ["short ones", 'short:1: column 3 is "x"'],
  ["bare.mtx ones", "lacks the banner of a .mtx file"],
  ["wide tall", "wide:1: the first row may be labels"],
  ["plain plain --labels no,no,no", "--labels has 3 answers"],
  ["ragged", "expected 2 to 256 matrices; found 1"],
  ["plain tall", "plain is 2 x 2 and tall is 3 x 2"],
])("%s is refused", async (command, message) => {
  expect(await multiply(command)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
