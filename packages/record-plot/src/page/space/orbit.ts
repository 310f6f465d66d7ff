import { Box3, MathUtils, PerspectiveCamera, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { EYE } from "../../scene/scene.ts";
import { ARROWS, watchKeys, ZOOM_KEYS } from "../input.ts";
import type { Mount } from "../mount.ts";

const FIELD_OF_VIEW_DEGREES = 24;
const FRAMING_ROUNDS = 10;
const FILLED_SHARE = 0.95;
const ARROW_RADIANS = Math.PI / 24;

/** A camera that circles some points, by mouse, touch and keys. */
export class Orbit {
  readonly camera: PerspectiveCamera;
  private readonly controls: OrbitControls;
  /** Until the user moves the camera, it keeps all the points in sight. */
  private isFraming = true;

  constructor(
    private readonly corners: Vector3[],
    { area, signal }: Mount,
    onChange: () => void,
  ) {
    const diagonal = new Box3().setFromPoints(corners).getSize(new Vector3()).length();
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, diagonal / 50, diagonal * 25);
    this.controls = new OrbitControls(this.camera, area);
    this.controls.maxDistance = diagonal * 20;
    this.controls.addEventListener("change", onChange);
    this.controls.addEventListener("start", () => {
      this.isFraming = false;
    });
    area.classList.add("movable");
    watchKeys((key) => this.useKey(key), signal);
    signal.addEventListener("abort", () => this.controls.dispose());
  }

  resize(aspect: number): void {
    this.camera.aspect = aspect;
    this.camera.updateProjectionMatrix();
    if (this.isFraming) this.frame();
  }

  reset(): void {
    this.isFraming = true;
    this.frame();
  }

  /** Perspective has no closed form for this, but a few rounds of centring and filling settle it. */
  private frame(): void {
    const { camera, controls, corners } = this;
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2));
    new Box3().setFromPoints(corners).getCenter(controls.target);
    const eye = new Vector3(...EYE).normalize();
    let distance = controls.maxDistance / 4;
    for (let round = 0; round < FRAMING_ROUNDS; round++) {
      camera.position.copy(controls.target).addScaledVector(eye, distance);
      camera.lookAt(controls.target);
      camera.updateMatrixWorld();
      const { min, max } = new Box3().setFromPoints(corners.map((corner) => corner.clone().project(camera)));
      controls.target.y += ((min.y + max.y) / 2) * distance * slope;
      distance *= Math.sqrt(Math.max((max.y - min.y) / 2, -min.x, max.x) / FILLED_SHARE);
    }
    controls.update();
  }

  private useKey(key: string): boolean {
    if (!ARROWS[key] && !ZOOM_KEYS[key]) return false;
    const { camera, controls } = this;
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const place = new Spherical().setFromVector3(camera.position.clone().sub(controls.target));
    place.set(
      place.radius / (ZOOM_KEYS[key] ?? 1),
      place.phi - dy * ARROW_RADIANS,
      place.theta - dx * ARROW_RADIANS,
    );
    camera.position.setFromSpherical(place.makeSafe()).add(controls.target);
    this.isFraming = false;
    controls.update();
    return true;
  }
}
