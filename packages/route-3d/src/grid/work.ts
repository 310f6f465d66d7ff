/** Work is counted in the cells that the packing search expands. One thread does about so many in a second. */
export const WORK_PER_SECOND = 15_000_000;

/** Checking and printing a cell of a route takes about this long, which for millions must come out of the limit. */
export const WRITING_SECONDS_PER_CELL = 0.7e-6;
