import { GreaterDepth, Group, Mesh, MeshBasicMaterial, MeshPhongMaterial, SphereGeometry } from "three";
import type { Theme } from "../../drawing/theme.ts";
import { type Marker, markerColour } from "../../scene/scene.ts";

const X_RAY = { transparent: true, opacity: 0.45, depthFunc: GreaterDepth, depthWrite: false };

/** Balls that show faintly through whatever hides them. */
export class MarkerMesh extends Group {
  private readonly sphere: SphereGeometry;
  private readonly balls: Mesh<SphereGeometry, MeshPhongMaterial | MeshBasicMaterial>[][] = [];

  constructor(
    radius: number,
    private readonly theme: Theme,
  ) {
    super();
    this.sphere = new SphereGeometry(radius, 20, 12);
  }

  set(markers: Marker[]): void {
    while (this.balls.length < markers.length) {
      const lit = Object.assign(new Mesh(this.sphere, new MeshPhongMaterial({ shininess: 60 })), {
        castShadow: true,
      });
      const pair = [lit, new Mesh(this.sphere, new MeshBasicMaterial(X_RAY))];
      this.balls.push(pair);
      this.add(...pair);
    }
    for (const [i, pair] of this.balls.entries()) {
      for (const ball of pair) {
        ball.visible = i < markers.length;
        if (!ball.visible) continue;
        ball.position.set(...markers[i].at).addScalar(0.5);
        ball.material.color.set(markerColour(markers[i], this.theme));
      }
    }
  }
}
