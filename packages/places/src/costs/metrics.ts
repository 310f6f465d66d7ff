import {
  type Distance,
  geodesicDistance,
  hubenyDistance,
  lambertDistance,
  tsplibGeoDistance,
} from "./earth.ts";

function straight(xyz: Float64Array): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    const dz = xyz[3 * a + 2] - xyz[3 * b + 2];
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  };
}

/** The commonest kind is written out in full, which keeps it small enough for V8 to inline everywhere. */
function roundedPlane(xyz: Float64Array): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    return Math.floor(Math.sqrt(dx * dx + dy * dy) + 0.5);
  };
}

function ceilingPlane(xyz: Float64Array, divisor: number): Distance {
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    return Math.ceil(Math.sqrt((dx * dx + dy * dy) / divisor));
  };
}

/** Rounds a norm of the three gaps to the nearest integer, halves up. */
function rounded(norm: (dx: number, dy: number, dz: number) => number): (xyz: Float64Array) => Distance {
  return (xyz) => (a, b) => {
    const dx = Math.abs(xyz[3 * a] - xyz[3 * b]);
    const dy = Math.abs(xyz[3 * a + 1] - xyz[3 * b + 1]);
    const dz = Math.abs(xyz[3 * a + 2] - xyz[3 * b + 2]);
    return Math.floor(norm(dx, dy, dz) + 0.5);
  };
}

const manhattan = rounded((dx, dy, dz) => dx + dy + dz);
const maximum = rounded(Math.max);

/** TSPLIB's `EDGE_WEIGHT_TYPE` functions (Reinelt, TSPLIB 95, section 2). */
export const tsplibMetrics = {
  EUC_2D: roundedPlane,
  EUC_3D: rounded((dx, dy, dz) => Math.sqrt(dx * dx + dy * dy + dz * dz)),
  CEIL_2D: (xyz: Float64Array): Distance => ceilingPlane(xyz, 1),
  ATT: (xyz: Float64Array): Distance => ceilingPlane(xyz, 10),
  MAN_2D: manhattan,
  MAN_3D: manhattan,
  MAX_2D: maximum,
  MAX_3D: maximum,
  GEO: tsplibGeoDistance,
};

export const metrics = {
  ...tsplibMetrics,
  euclidean: straight,
  geodesic: geodesicDistance,
  hubeny: hubenyDistance,
  lambert: lambertDistance,
};
