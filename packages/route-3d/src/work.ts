/** Work is counted in the cells that the packing search expands. One thread does about so many in a second. */
export const WORK_PER_SECOND = 15_000_000;
