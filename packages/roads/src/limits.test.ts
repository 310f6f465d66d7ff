import { expect, test, vi } from "vitest";
import { openRoads } from "./index.ts";
import { checkMapSize } from "./limits.ts";
import { sketch } from "./testing/maps.ts";

const totalmem = vi.hoisted(() => vi.fn());
vi.mock("node:os", async (original) => ({ ...(await original()), totalmem }));

test("a map that would not fit in memory is refused", async () => {
  totalmem.mockReturnValue(50);
  const map = sketch("A-1-2-B", { AB: {} });
  await expect(openRoads(map.path, map.places("12"))).rejects.toThrow("than fit in this machine's memory");
});

test("the limit holds on any machine", () => {
  totalmem.mockReturnValue(1e12);
  expect(() => checkMapSize(5_000_001, "stretches of street")).toThrow("than the limit of 5,000,000");
});
