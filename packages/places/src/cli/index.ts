// The part of the library that needs Node and the harness, for a tool's `cli.ts`.
export { CostSource } from "./cost-source.ts";
export { checkMapOptions, costsOnMap, mapOptions } from "./map-options.ts";
export { costOptions, placeOptions } from "./options.ts";
export { readNetworkInput, readNetworks } from "./read-input.ts";
