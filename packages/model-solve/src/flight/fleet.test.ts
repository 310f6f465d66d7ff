import { expect, test } from "vitest";
import { UNMETERED } from "../meter.ts";
import { Buffers, Site } from "../site.ts";
import { modelWhere } from "../testing/models.ts";
import { Fleet, Patience } from "./fleet.ts";
import { goalAt } from "./router.ts";

test("a bot finds its way from under a large ball to the top", () => {
  const ball = modelWhere(250, (x, y, z) => Math.hypot(x - 125, y - 122, z - 125) < 123);
  const site = new Site(new Buffers(250), ball);
  const fleet = new Fleet(site.freshAirspace(UNMETERED), site.router, UNMETERED);
  const top = site.lattice.cell(121, 246, 128);
  const moves = fleet.route(fleet.place(site.lattice.cell(103, 0, 131), 0), goalAt(top), Patience.long);
  expect(moves?.at(-1)?.to).toBe(top);
  expect(moves?.length).toBeLessThan(45);
});
