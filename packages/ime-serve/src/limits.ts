/** An input that reaches either limit is committed as it stands, so playback stays quick. */
export const MAX_INPUT_CHARACTERS = 1000;
export const MAX_INPUT_KEYS = 5000;
export const MAX_CONTEXT_CHARACTERS = 40;
/** For each client. A session with nothing typed takes no memory, and does not count. */
export const MAX_OPEN_INPUTS = 256;
export const MAX_CLIENTS = 256;
export const MAX_EMACS_REQUEST_BYTES = 16_384;
export const MAX_SKK_KEY_BYTES = 1024;
/** Between a client and the converter. */
export const MAX_MESSAGE_BYTES = 1 << 20;
export const MAX_HISTORY_ENTRIES = 10_000;
