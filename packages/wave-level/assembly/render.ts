// The renderer's inner loops. A plane is a run of one channel's samples as 64-bit floats.
export { narrow } from "@karakuri/audio/assembly/meter/true-peak";
export { unpackBytes, unpackFloats, unpackIntegers } from "@karakuri/audio/assembly/meter/unpack";
export { allocate } from "@karakuri/audio/assembly/shared/allocate";
export { amplify, packFloats, packIntegers } from "./render/pack";
export { raisePeaks } from "./render/peaks";
