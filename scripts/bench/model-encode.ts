export { default } from "./model-decode.ts";
