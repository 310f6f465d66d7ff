/** What the build knows of the tool that this code was bundled into. */
export interface Built {
  packageName: string;
  version: string;
  /** Small assets in base64, so that a library needs no files in a user's bundle. */
  embedded: Record<string, string>;
}

declare const KARAKURI_BUILT: Built | undefined;

/** Undefined when running from source, as tests and scripts do. */
export const built: Built | undefined = typeof KARAKURI_BUILT === "undefined" ? undefined : KARAKURI_BUILT;
