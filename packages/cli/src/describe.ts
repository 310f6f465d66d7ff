// For the build, which describes each tool from its declaration.
export { completionOf } from "./arguments/completion.ts";
export { manPage } from "./arguments/man-page.ts";
export type { Completion } from "./tool.ts";
