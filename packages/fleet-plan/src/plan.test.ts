import { Random } from "@karakuri/runtime";
import { describe, expect, test } from "vitest";
import {
  evaluatePlan,
  fromStops,
  fromVroom,
  planFleet,
  readInstance,
  toCsv,
  toSol,
  toVroom,
} from "./index.ts";
import { bestByBruteForce, randomCase } from "./testing/brute-force.ts";

const QUICK = { effort: 100, threads: 1 };
const isStop = ({ kind }) => kind === "delivery" || kind === "pickup";
const stopsOf = (fleet) => fleet.routes.flatMap((route) => route.steps).filter(isStop);
const namesOf = (route) => route.steps.map((step) => step.name);

/** Places a whole number of minutes east of the depot, at 60 km/h. */
const onLine = (header, rows, options) =>
  readInstance(
    `name,x,y,${header}\nDepot,0,0\n${rows.map(([name, minutes, ...cells]) => [name, 1000 * minutes, 0, ...cells]).join("\n")}\n`,
    options,
  );
const plan = (instance, options = {}) => planFleet(instance, { speed: 60, ...QUICK, ...options });

test("small cases agree with brute force", async () => {
  for (let seed = 0; seed < 80; seed++) {
    const small = randomCase(new Random(seed), 5, false);
    const fleet = await planFleet(small.instance, QUICK);
    const stops = stopsOf(fleet);
    const priority = stops.reduce((sum, stop) => sum + (stop.priority ?? 0), 0);
    expect({ seed, priority, served: stops.length, cost: fleet.cost }).toEqual({
      seed,
      ...bestByBruteForce(small),
    });
  }
});

test("no limit is broken, and no stop is left out that fits, whatever the legs", async () => {
  for (let seed = 0; seed < 24; seed++) {
    const { instance } = randomCase(new Random(seed), 14, true);
    const goal = {
      balance: [undefined, "hours", "stops", "load"][seed % 4],
      minimize: [undefined, "hours", "vehicles"][seed % 3],
    };
    const fleet = await planFleet(instance, { ...goal, effort: 5, threads: 1 });
    expect(stopsOf(fleet).length + fleet.unserved.length).toBe(14);
    expect((await evaluatePlan(instance, fleet)).violations).toEqual([]);
    const stop = fleet.unserved.find(({ shipment }) => shipment === undefined);
    for (const route of stop ? fleet.routes : []) {
      for (let at = 1; at <= route.steps.findLastIndex(isStop) + 1; at++) {
        const trial = { routes: [{ ...route, steps: route.steps.toSpliced(at, 0, stop) }] };
        expect((await evaluatePlan(instance, trial)).violations).not.toEqual([]);
      }
    }
  }
});

describe("times", () => {
  test("a route leaves as late as it can without ending later", async () => {
    const instance = onLine(
      "window,service",
      [
        ["A", 10, "9:00-9:30", 5],
        ["B", 20, "11:00-12:00", 5],
      ],
      { shift: "8:00-17:00" },
    );
    const [{ steps }] = (await plan(instance)).routes;
    expect(steps.map(({ arrival, wait }) => [arrival / 60, wait / 60])).toEqual([
      [560, 0],
      [570, 0],
      [585, 75],
      [685, 0],
    ]);
  });

  test("a later window is taken where the first would make the day too long", async () => {
    const instance = onLine(
      "window",
      [
        ["A", 10, "8-9; 14-15"],
        ["B", 20, "11-12; 15-16"],
      ],
      { vehicles: 1, maxHours: 1 },
    );
    expect(await plan(instance)).toMatchObject({ unserved: [], duration: 2400 });
  });

  test("a break cuts a long leg, and a short morning has none", async () => {
    const options = { shift: "8:00-20:00", break: "30@11:30-12:30" };
    const [long] = (await plan(onLine("service", [["Far", 300, 0]], options))).routes;
    expect(long.steps.map(({ kind, leg, distance }) => [kind, leg / 60, distance / 1000])).toEqual([
      ["start", 0, 0],
      ["break", 210, 210],
      ["delivery", 90, 90],
      ["end", 300, 300],
    ]);
    expect(namesOf((await plan(onLine("service", [["Near", 30, 0]], options))).routes[0])).toEqual([
      "Depot",
      "Near",
      "Depot",
    ]);
  });

  test("--window finish bounds the end of the work", async () => {
    const rows = [
      ["A", 50, "8:00-9:00", 20],
      ["B", 5, "8:00-8:10", 20],
    ];
    const fleet = await plan(onLine("window,service", rows, { shift: "8-17", window: "finish" }));
    expect(fleet.unserved.map(({ detail }) => detail)).toEqual([
      "closes 9:00; earliest finish 9:10",
      "takes 20 min, which is longer than its window",
    ]);
  });
});

describe("unserved stops", () => {
  test("each certain reason comes with its figures", async () => {
    const rows = [
      ["Heavy", 5, 900],
      ["Early", 84, 1, "by 9:00"],
      ["Far", 300, 1],
      ["Cold", 5, 1, "", "fridge"],
      ["Fine", 5, 1],
    ];
    const fleet = await plan(onLine("kg,window,skills", rows, { capacity: 800, shift: "8-17" }));
    expect(fleet.unserved.map(({ reason, certain, detail }) => [reason, certain, detail])).toEqual([
      ["capacity", true, "the load is 900 kg; the most that fits is 800 kg"],
      ["window", true, "closes 9:00; earliest arrival 9:24"],
      ["shift", true, "with no other stop, Van 1 would be done at 18:00, 1 h 00 min after its shift"],
      ["skills", true, "no vehicle has fridge"],
    ]);
    expect(stopsOf(fleet).map(({ name }) => name)).toEqual(["Fine"]);
  });

  test("a stop with no room has its nearest miss", async () => {
    const fleet = await plan(
      onLine(
        "kg",
        [
          ["A", 5, 500],
          ["B", 9, 340],
        ],
        { capacity: 800, vehicles: 1 },
      ),
    );
    expect(fleet.unserved).toMatchObject([
      { name: "B", reason: "no-room", certain: false, detail: "Van 1 would be 40 kg over its 800 kg" },
    ]);
  });

  test.each([
    [["critical", "high", "high", "high"], ["A"]],
    [
      [100, 40, 40, 40],
      ["B", "C", "D"],
    ],
  ])("priorities %j serve %j", async (priorities, served) => {
    const rows = [..."ABCD"].map((name, i) => [name, 5, i === 0 ? 3 : 1, priorities[i]]);
    const fleet = await plan(onLine("kg,priority", rows, { capacity: 3, vehicles: 1 }));
    expect(
      stopsOf(fleet)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(served);
  });
});

describe("objectives", () => {
  const random = new Random(5);
  const stops = Array.from({ length: 23 }, (_, i) => ({
    name: i === 0 ? "Depot" : `S${i}`,
    lat: 50 + random.float() / 10,
    lon: random.float() / 10,
    kg: 1 + random.below(9),
    service: 10,
  }));

  test.each(["stops", "hours", "load"])(
    "--balance %s uses every vehicle and evens them out",
    async (balance) => {
      const fleet = await planFleet(fromStops(stops, { vehicles: 4, capacity: 200 }), {
        balance,
        effort: 25,
        threads: 1,
      });
      const shareOf = (route) =>
        ({ stops: route.steps.length - 2, hours: route.duration, load: route.steps[0].load[0] })[balance];
      const shares = fleet.routes.map(shareOf).sort((a, b) => a - b);
      expect(shares).toHaveLength(4);
      expect(shares[0] / shares[3]).toBeGreaterThan(0.8);
      expect(fleet.balance.largest).toBe(shares[3]);
      expect(fleet.balance.unbalancedCost).toBeLessThan(fleet.cost);
    },
  );

  test("--minimize vehicles drives further to save one", async () => {
    const instance = onLine(
      "kg",
      [
        ["A", 50, 6],
        ["B", -50, 4],
        ["C", 51, 6],
        ["D", -51, 4],
      ],
      { capacity: 10 },
    );
    expect((await plan(instance)).routes).toHaveLength(3);
    expect((await plan(instance, { minimize: "vehicles" })).routes).toHaveLength(2);
  });

  test("--minimize hours sends a second vehicle rather than wait", async () => {
    const instance = onLine("window", [
      ["A", 10, "8:00-9:00"],
      ["B", 11, "15:00-16:00"],
    ]);
    expect((await plan(instance)).routes).toHaveLength(1);
    expect(await plan(instance, { minimize: "hours" })).toMatchObject({
      cost: 42 * 60,
      routes: { length: 2 },
    });
  });

  test("the same effort and seed give the same plan", async () => {
    const run = () => planFleet(fromStops(stops, { capacity: 30 }), { effort: 10, threads: 1 });
    expect(await run()).toEqual(await run());
  });
});

describe("evaluating", () => {
  const rows = [
    ["A", 10, 5, "8:00-8:15"],
    ["B", 20, 5, ""],
    ["C", -10, 5, ""],
  ];
  const instance = onLine("kg,window", rows, { capacity: 10, shift: "8-17" });

  test("every written form of a plan reads back", async () => {
    const fleet = await plan(instance);
    for (const written of [fleet, toCsv(fleet), toSol(fleet, instance), toVroom(fleet, instance)])
      expect(await evaluatePlan(instance, written, { speed: 60 })).toEqual({
        ...fleet,
        stopped: undefined,
        violations: [],
      });
  });

  test("a plan's CSV is a sheet that keeps each stop on its vehicle", async () => {
    const given = await evaluatePlan(instance, "vehicle,name\nAnn,A\nAnn,C\nBo,B\n", { speed: 60 });
    const again = await plan(readInstance(toCsv(given), { capacity: 10, shift: "8-17" }));
    expect(again.routes.map((route) => [route.vehicle, ...namesOf(route)])).toEqual([
      ["Ann", "Depot", "A", "C", "Depot"],
      ["Bo", "Depot", "B", "Depot"],
    ]);
    expect(toCsv(again).split("\n")[0]).toBe(toCsv(given).split("\n")[0]);
  });

  test("and so is that of a sheet with decimal commas", async () => {
    const sheet = "name;lat;lon;kg;price\nDepot;51,501;1;;\nA;51,515;1;1.250,5;9,95\n";
    const csv = toCsv(await plan(readInstance(sheet, { capacity: 2000 })));
    expect(readInstance(csv, { capacity: 2000 }).problem.stops).toMatchObject([{ delivery: [1250.5] }]);
  });

  test("each broken limit is listed", async () => {
    const fleet = await evaluatePlan(instance, "vehicle,name\nVan 1,B\nVan 1,A\nVan 1,B\n", { speed: 60 });
    expect(fleet.violations.map(({ detail }) => detail)).toEqual([
      "Van 1 is at B, which is served already",
      "Van 1 is 5 kg over its 10 kg",
      "Van 1 is 15 min late at A",
    ]);
    expect(fleet.unserved).toMatchObject([{ name: "C", reason: "omitted" }]);
  });

  test("an unknown stop is an error", async () => {
    await expect(evaluatePlan(instance, "vehicle,name\nVan 1,Z\n")).rejects.toThrow(
      '"Z" is no stop of the input',
    );
  });
});

describe("VROOM", () => {
  const matrix = [
    [0, 100, 200],
    [100, 0, 100],
    [200, 100, 0],
  ];
  const reply = async (request) => {
    const instance = fromVroom({ matrix, ...request });
    return toVroom(await planFleet(instance, QUICK), instance);
  };

  test("setup is paid once a place, and times go by the vehicle's type and speed", async () => {
    const job = { location_index: 1, setup: 30, service: 10, service_per_type: { bike: 7 } };
    const { summary, routes } = await reply({
      vehicles: [
        {
          id: 9,
          start_index: 0,
          type: "bike",
          speed_factor: 0.5,
          costs: { fixed: 1000, per_hour: 7200, per_task_hour: 3600 },
        },
      ],
      jobs: [
        { id: 1, ...job },
        { id: 2, ...job },
      ],
    });
    expect(summary).toMatchObject({ setup: 30, service: 14, duration: 200, cost: 1000 + 400 + 44 });
    expect(routes[0].steps.at(-1)).toMatchObject({ type: "end", location_index: 1, arrival: 244 });
  });

  test("a break waits until the load allows it", async () => {
    const { routes } = await reply({
      vehicles: [
        {
          id: 1,
          start_index: 0,
          end_index: 0,
          capacity: [5],
          breaks: [{ id: 4, service: 60, max_load: [0] }],
        },
      ],
      jobs: [
        { id: 1, location_index: 1, amount: [2] },
        { id: 2, location_index: 2, pickup: [2] },
      ],
    });
    expect(routes[0].steps.map(({ type, id }) => `${type} ${id ?? ""}`.trim())).toEqual([
      "start",
      "job 1",
      "break 4",
      "job 2",
      "end",
    ]);
  });

  test("a job and a shipment may share an id, and unassigned tasks are listed", async () => {
    const { unassigned, routes } = await reply({
      vehicles: [{ id: 1, end_index: 0, steps: [{ type: "job", id: 1 }] }],
      jobs: [{ id: 1, location_index: 2 }],
      shipments: [
        {
          skills: [3],
          pickup: { id: 1, location_index: 1 },
          delivery: { id: 1, location_index: 2, description: "x" },
        },
      ],
    });
    expect(unassigned).toEqual([
      { type: "pickup", id: 1, location_index: 1 },
      { type: "delivery", id: 1, location_index: 2, description: "x" },
    ]);
    expect(routes[0].steps[0]).toMatchObject({ type: "start", location_index: 2 });
  });
});
