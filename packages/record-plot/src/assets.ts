/** The files that the build made. */
export interface Assets {
  text(name: string): string;
}
