/** A mesh of the unit sphere. */
export interface Sphere {
  vertices: number[][];
  /** Three vertex numbers each, anticlockwise from outside. */
  faces: number[][];
}

/** `4 × rings²` triangles, less those that `keeps` turns down. */
export function makeSphere(rings: number, keeps: (face: number) => boolean = () => true): Sphere {
  const sectors = 2 * rings;
  const vertices: number[][] = [];
  const faces: number[][] = [];
  for (let ring = 0; ring <= rings; ring++) {
    for (let sector = 0; sector < sectors; sector++) {
      const [down, round] = [(Math.PI * ring) / rings, (Math.PI * sector) / rings];
      const point = [Math.sin(down) * Math.cos(round), Math.sin(down) * Math.sin(round), Math.cos(down)];
      vertices.push(point.map((part) => Number(part.toFixed(6))));
      const [here, next] = [ring * sectors + sector, ring * sectors + ((sector + 1) % sectors)];
      if (ring < rings) faces.push([here, here + sectors, next + sectors], [here, next + sectors, next]);
    }
  }
  return { vertices, faces: faces.filter((_, i) => keeps(i)) };
}

export function binaryStl({ vertices, faces }: Sphere): Uint8Array {
  const bytes = Buffer.alloc(84 + 50 * faces.length);
  bytes.writeUInt32LE(faces.length, 80);
  for (const [i, face] of faces.entries()) {
    for (let k = 0; k < 9; k++)
      bytes.writeFloatLE(vertices[face[Math.floor(k / 3)]][k % 3], 96 + 50 * i + 4 * k);
  }
  return bytes;
}

export function asciiStl({ vertices, faces }: Sphere): string {
  const lines = vertices.map(
    (point) => `   vertex ${point.map((part) => part.toExponential(6)).join(" ")}\n`,
  );
  const facets = faces.map(
    ([a, b, c]) =>
      ` facet normal 0 0 0\n  outer loop\n${lines[a]}${lines[b]}${lines[c]}  endloop\n endfacet\n`,
  );
  return `solid sphere\n${facets.join("")}endsolid sphere\n`;
}

export function obj({ vertices, faces }: Sphere): string {
  const vertexLines = vertices.map((point) => `v ${point.join(" ")}\n`);
  return vertexLines.join("") + faces.map(([a, b, c]) => `f ${a + 1} ${b + 1} ${c + 1}\n`).join("");
}
