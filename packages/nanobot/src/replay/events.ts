/** The tags of a replay's events. The `replay` record describes the bytes that follow each. */
export const Tag = { endStep: 0, flip: 1, move: 2, spawn: 3, leave: 4, fill: 5, void: 6 } as const;

/** The size of each event, by its tag. */
export const EVENT_SIZES = [1, 1, 5, 6, 2, 8, 8];

export const MAX_EVENT_BYTES = 2 ** 30;
