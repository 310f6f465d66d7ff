// What `batch-run` and the tools in its pipelines tell each other.

/** Each job's share of the cores. */
export const THREADS_VARIABLE = "KARAKURI_THREADS";

/** The name of the file on stdin, for its records to keep. */
export const STDIN_NAME_VARIABLE = "KARAKURI_STDIN_NAME";

/** A file to which a tool adds `ANSWER_LINE` when its status 1 means "no". Other programs crash with 1. */
export const LEDGER_VARIABLE = "KARAKURI_LEDGER";
export const ANSWER_LINE = "no";
