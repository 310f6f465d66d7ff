// For the build, which describes each tool from its declaration.
export { type Completion, completionOf } from "./arguments/completion.ts";
export { manPage } from "./arguments/man-page.ts";
