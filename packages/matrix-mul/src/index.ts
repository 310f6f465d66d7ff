export { InputError } from "@karakuri/core";
export { createMatrix, type Matrix } from "./matrix.ts";
export { type MultiplyOptions, multiply } from "./multiply.ts";
