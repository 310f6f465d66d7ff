export { default } from "./trace-decode.ts";
