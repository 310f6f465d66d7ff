import {
  Box3,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  MeshPhongMaterial,
  Plane,
  Quaternion,
  type Ray,
  SphereGeometry,
  Vector3,
} from "three";
import { seriesColour, type Theme } from "../../drawing/theme.ts";
import { CABLE_RADIUS, type Cable, endRadiusOf, lineOf } from "../../scene/scene.ts";

/** A straight stretch of a cable. */
interface Stretch {
  cable: number;
  radius: number;
  from: Vector3;
  to: Vector3;
  /** Whether it starts, and whether it ends, at a terminal. */
  ends: [boolean, boolean];
}

interface Part {
  cable: number;
  matrix: Matrix4;
}

const UP = new Vector3(0, 1, 0);
/** The more stretches there are, the thinner each looks, and the fewer sides it needs. */
const DETAILS = [
  { upTo: 3000, sides: 14, roundBends: true },
  { upTo: 20_000, sides: 7, roundBends: true },
  { upTo: Infinity, sides: 4, roundBends: false },
];
const FADED_OPACITY = 0.1;
const PICKED_THICKNESS = 1.25;

function stretchesOf(drawn: Cable, cable: number): Stretch[] {
  const turns = lineOf(drawn).map((point) => new Vector3(...point));
  const radius = drawn.tube?.radius ?? CABLE_RADIUS;
  if (turns.length === 1) turns.push(turns[0]);
  return turns
    .slice(1)
    .map((to, i) => ({ cable, radius, from: turns[i], to, ends: [i === 0, i === turns.length - 2] }));
}

/** Cables as tubes, of which one can be picked out. */
export class CableMesh extends Group {
  private readonly stretches: Stretch[];
  private readonly ceiling = new Plane(new Vector3(0, -1, 0), 0);
  private readonly material = new MeshPhongMaterial({
    shininess: 45,
    specular: "#444444",
    clippingPlanes: [this.ceiling],
    clipShadows: true,
  });
  private readonly pickedMaterial = new MeshPhongMaterial({ shininess: 45 });
  private readonly colours: Color[];
  private picked: InstancedMesh[] = [];

  constructor(cables: Cable[], theme: Theme) {
    super();
    this.stretches = cables.flatMap(stretchesOf);
    this.colours = cables.map((_, i) => new Color(seriesColour(theme, i)));
    this.add(...this.meshesOf(this.stretches, this.material, 1));
  }

  /** Shows only the lowest layers. */
  cut(layerCount: number): void {
    this.ceiling.constant = layerCount;
  }

  /** The nearest cable that a ray meets. */
  cableOn(ray: Ray): number | undefined {
    const [box, hit] = [new Box3(), new Vector3()];
    let [nearest, found]: [number, number?] = [Infinity];
    for (const { cable, radius, from, to } of this.stretches) {
      box.makeEmpty().expandByPoint(from).expandByPoint(to).expandByScalar(endRadiusOf({ radius }));
      box.max.y = Math.min(box.max.y, this.ceiling.constant);
      if (box.isEmpty() || !ray.intersectBox(box, hit)) continue;
      const distance = hit.distanceTo(ray.origin);
      if (distance < nearest) [nearest, found] = [distance, cable];
    }
    return found;
  }

  /** Fades every cable but one, or with undefined brings them all back. */
  pick(cable: number | undefined): void {
    for (const mesh of this.picked) {
      mesh.removeFromParent().geometry.dispose();
      mesh.dispose();
    }
    const own = this.stretches.filter((stretch) => stretch.cable === cable);
    const fades = cable !== undefined;
    this.picked = fades ? this.meshesOf(own, this.pickedMaterial, PICKED_THICKNESS) : [];
    if (fades) this.add(...this.picked);
    Object.assign(this.material, {
      transparent: fades,
      opacity: fades ? FADED_OPACITY : 1,
      needsUpdate: true,
    });
  }

  private meshesOf(stretches: Stretch[], material: MeshPhongMaterial, thickness: number): InstancedMesh[] {
    const [{ sides, roundBends }] = DETAILS.filter(({ upTo }) => stretches.length <= upTo);
    const [tubes, balls]: Part[][] = [[], []];
    const ball = (cable: number, at: Vector3, size: number): void =>
      void balls.push({ cable, matrix: new Matrix4().makeScale(size, size, size).setPosition(at) });
    for (const stretch of stretches) {
      const { cable, from, to, ends } = stretch;
      const [radius, terminal] = [stretch.radius * thickness, endRadiusOf(stretch) * thickness];
      const along = to.clone().sub(from);
      const size = new Vector3(radius, along.length() + (roundBends ? 0 : radius), radius);
      const turn = new Quaternion().setFromUnitVectors(UP, along.normalize());
      if (!from.equals(to))
        tubes.push({ cable, matrix: new Matrix4().compose(from.clone().lerp(to, 0.5), turn, size) });
      if (ends[0]) ball(cable, from, terminal);
      if (ends[1] || roundBends) ball(cable, to, ends[1] ? terminal : radius);
    }
    return [
      this.instances(new CylinderGeometry(1, 1, 1, sides, 1, true), material, tubes),
      this.instances(new SphereGeometry(1, sides, Math.ceil(sides / 2)), material, balls),
    ];
  }

  private instances(geometry: BufferGeometry, material: MeshPhongMaterial, parts: Part[]): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, parts.length);
    for (const [i, { cable, matrix }] of parts.entries()) {
      mesh.setMatrixAt(i, matrix);
      mesh.setColorAt(i, this.colours[cable]);
    }
    return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
  }
}
