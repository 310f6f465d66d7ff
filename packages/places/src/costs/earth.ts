import geographiclib from "geographiclib-geodesic";

/** The cost of going from one place to another, by index. */
export type Distance = (from: number, to: number) => number;

// Coordinates here are triples of latitude, longitude and 0, in degrees.

const { Geodesic } = geographiclib;
const RADIANS_PER_DEGREE = Math.PI / 180;
const EQUATOR_RADIUS_METRES = 6378137;
const FLATTENING = 1 / 298.257223563;
const ECCENTRICITY_SQUARED = FLATTENING * (2 - FLATTENING);

/** TSPLIB's published optima depend on these two rough values. */
const TSPLIB_PI = Math.trunc(Math.PI * 1e6) / 1e6;
const TSPLIB_RADIUS_KILOMETRES = 6378.388;

/** Metres along the shortest line on the WGS84 ellipsoid. */
export function geodesicDistance(degrees: Float64Array): Distance {
  return (a, b) => {
    const { s12 } = Geodesic.WGS84.Inverse(
      degrees[3 * a],
      degrees[3 * a + 1],
      degrees[3 * b],
      degrees[3 * b + 1],
      Geodesic.DISTANCE,
    );
    return s12 as number;
  };
}

/** Metres by Hubeny's formula, which takes the Earth to be flat about the mean latitude. */
export function hubenyDistance(degrees: Float64Array): Distance {
  return (a, b) => {
    const sine = Math.sin(((degrees[3 * a] + degrees[3 * b]) / 2) * RADIANS_PER_DEGREE);
    const w2 = 1 - ECCENTRICITY_SQUARED * sine * sine;
    const lonGap = Math.abs(degrees[3 * a + 1] - degrees[3 * b + 1]);
    const east = Math.min(lonGap, 360 - lonGap);
    const north = ((degrees[3 * a] - degrees[3 * b]) * (1 - ECCENTRICITY_SQUARED)) / w2;
    const angle = Math.sqrt((north * north + east * east * (1 - sine * sine)) / w2);
    return EQUATOR_RADIUS_METRES * RADIANS_PER_DEGREE * angle;
  };
}

function onUnitSphere(
  degrees: Float64Array,
  toRadians: (value: number, isLatitude: boolean) => number,
): Float64Array {
  const xyz = new Float64Array(degrees.length);
  for (let i = 0; i < xyz.length; i += 3) {
    const latitude = toRadians(degrees[i], true);
    const longitude = toRadians(degrees[i + 1], false);
    xyz[i] = Math.cos(latitude) * Math.cos(longitude);
    xyz[i + 1] = Math.cos(latitude) * Math.sin(longitude);
    xyz[i + 2] = Math.sin(latitude);
  }
  return xyz;
}

/** Points on the unit sphere, at the reduced latitudes of the ellipsoid. */
export function unitVectors(degrees: Float64Array): Float64Array {
  return onUnitSphere(degrees, (value, isLatitude) => {
    const radians = value * RADIANS_PER_DEGREE;
    return isLatitude ? Math.atan((1 - FLATTENING) * Math.tan(radians)) : radians;
  });
}

/** Points on the ellipsoid, in metres from its centre. */
export function earthPoints(degrees: Float64Array): Float64Array {
  return unitVectors(degrees).map(
    (value, i) => value * EQUATOR_RADIUS_METRES * (i % 3 === 2 ? 1 - FLATTENING : 1),
  );
}

/** Up to this squared chord, some 60 km, the arc needs one term of a series and no arcsine. */
const SHORT_CHORD_SQUARED = 1e-4;

/**
 * Metres by Lambert's formula: a far quicker stand-in for the geodesic, for searching. It is within 2 parts in a
 * million up to 10,000 km.
 */
export function lambertDistance(degrees: Float64Array): Distance {
  const xyz = unitVectors(degrees);
  return (a, b) => {
    const dx = xyz[3 * a] - xyz[3 * b];
    const dy = xyz[3 * a + 1] - xyz[3 * b + 1];
    const dz = xyz[3 * a + 2] - xyz[3 * b + 2];
    const square = dx * dx + dy * dy + dz * dz;
    if (square > SHORT_CHORD_SQUARED) return lambertArc(square / 4, xyz[3 * a + 2], xyz[3 * b + 2]);
    return EQUATOR_RADIUS_METRES * Math.sqrt(square - ECCENTRICITY_SQUARED * dz * dz) * (1 + square / 24);
  };
}

function lambertArc(haversine: number, z1: number, z2: number): number {
  const rest = Math.max(1 - haversine, Number.EPSILON);
  const angle = 2 * Math.asin(Math.sqrt(1 - rest));
  const sine = 2 * Math.sqrt(haversine * rest);
  const x = ((angle - sine) * (z1 + z2) * (z1 + z2)) / rest;
  const y = ((angle + sine) * (z1 - z2) * (z1 - z2)) / haversine;
  return EQUATOR_RADIUS_METRES * (angle - (FLATTENING / 8) * (x + y));
}

/** Reads TSPLIB's degrees.minutes: 48.23 is 48°23′. The manual says to round, but its own checks truncate. */
export function fromDegreesMinutes(value: number): number {
  const whole = Math.trunc(value);
  return whole + (5 * (value - whole)) / 3;
}

/** Points on TSPLIB's unit sphere. */
export function tsplibVectors(degrees: Float64Array): Float64Array {
  return onUnitSphere(degrees, (value) => (TSPLIB_PI * value) / 180);
}

/** TSPLIB's `GEO`: whole kilometres on a sphere, and at least 1. */
export function tsplibGeoDistance(degrees: Float64Array): Distance {
  const xyz = tsplibVectors(degrees);
  return (a, b) => {
    // The same cosine as the manual's, without its three calls of cos.
    const dot = xyz[3 * a] * xyz[3 * b] + xyz[3 * a + 1] * xyz[3 * b + 1] + xyz[3 * a + 2] * xyz[3 * b + 2];
    const cosine = Math.max(-1, Math.min(1, dot));
    return Math.trunc(TSPLIB_RADIUS_KILOMETRES * Math.acos(cosine) + 1);
  };
}

/** Degrees without an exponent, which neither OSRM nor GPX reads, to a tenth of a millimetre. */
export function plainDegrees(degrees: number): string {
  return degrees.toFixed(9).replace(/\.?0+$/, "");
}
