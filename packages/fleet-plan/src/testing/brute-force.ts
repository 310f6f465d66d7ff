/** Small random problems in whole numbers, and their best plans, found by trying everything. */
import { fromMatrix } from "@karakuri/places";
import type { Random } from "@karakuri/runtime";
import type { Instance } from "../instance.ts";
import { NOWHERE } from "../metric.ts";
import { type Break, FREE, type Stop, stopWith, type Vehicle, vehicleWith, type Window } from "../problem.ts";
import { benchmarkInstance } from "../read/benchmark.ts";

const HORIZON = 80;
const RELOAD = -1;

export interface SmallCase {
  instance: Instance;
  matrix: number[][];
}

/** @param isWild Whether legs break the triangle rule, and some are impassable. */
export function randomCase(random: Random, count: number, isWild: boolean): SmallCase {
  const below = (limit: number): number => random.below(limit);
  /** A feature that a case has at all, it has on half of its stops or vehicles. */
  const feature = (): (<Value>(make: () => Value) => Value | undefined) => {
    const isOn = below(3) === 0;
    return (make) => (isOn && below(2) === 0 ? make() : undefined);
  };
  const [windows, twoWindows, pickups, setups, releases, skills, priorities, breaks, reloads] = Array.from(
    { length: 9 },
    feature,
  );
  const [shifts, hours, ranges, mostStops, ends, fixedCosts, paired] = Array.from({ length: 7 }, feature);
  const window = (): Window => {
    const open = below(HORIZON / 2);
    return [open, open + below(20)];
  };
  const points = Array.from({ length: count + 2 }, () => [below(8), below(8)]);
  const matrix = points.map(([x, y], from) =>
    points.map(([u, v], to) => {
      if (isWild && from !== to) return below(12) === 0 ? Infinity : below(15);
      return Math.abs(x - u) + 2 * Math.max(0, y - v) + Math.max(0, v - y);
    }),
  );
  const stops = Array.from({ length: count }, (_, i) =>
    stopWith(2, {
      place: setups(() => 2 + below(count)) ?? 2 + i,
      delivery: [below(5), below(3)],
      pickup: pickups(() => [below(6), 0]),
      windows: twoWindows(() => [window(), window()]) ?? windows(() => [window()]),
      service: [below(4)],
      setup: setups(() => [below(4)]),
      release: releases(() => below(20)),
      skills: skills(() => [below(2)]),
      priority: priorities(() => below(3)),
    }),
  );
  const pairs: [number, number][] = [];
  for (let i = 0; i + 1 < count; i += 2) {
    paired(() => {
      const amount = stops[i].delivery;
      Object.assign(stops[i], { delivery: [0, 0], pickup: amount, release: 0 });
      Object.assign(stops[i + 1], { delivery: amount, pickup: [0, 0], release: 0 });
      pairs.push([i, i + 1]);
    });
  }
  const vehicles = Array.from({ length: 1 + below(2) + Math.floor(count / 6) }, () =>
    vehicleWith(2, {
      start: ends(() => below(3) - 1) ?? 0,
      end: ends(() => below(3) - 1) ?? 0,
      capacity: [4 + below(10), 3 + below(8)],
      shift: shifts((): Window => [below(10), 30 + below(HORIZON - 30)]),
      breaks: breaks(() => [{ duration: 1 + below(5), windows: [window()], onlyOnDuty: below(2) === 0 }]),
      skills: below(2) === 0 ? [0, 1] : [below(2)],
      maxStops: mostStops(() => 1 + below(4)),
      maxDuration: hours(() => 15 + below(30)),
      maxDriving: ranges(() => 15 + below(25)),
      maxDistance: ranges(() => 15 + below(25)),
      reloadPlaces: reloads(() => [0]),
      reloadTime: below(3),
      rates: { ...FREE, fixed: fixedCosts(() => below(20)) ?? 0, distance: 1 + (fixedCosts(() => 1) ?? 0) },
    }),
  );
  const convention = { rounding: "exact", firstId: 0, isFleetUnlimited: false } as const;
  const problem = { dimensions: 2, stops, pairs, vehicles };
  const instance = benchmarkInstance(fromMatrix(matrix), problem, convention);
  // Stops may share a place here, which would otherwise name them.
  for (const [i, label] of instance.stops.entries()) label.name = `stop ${i}`;
  return { instance, matrix };
}

/** The greatest sum of priorities, then the most stops, then the least cost. */
export function bestByBruteForce({ instance: { problem }, matrix }: SmallCase): {
  priority: number;
  served: number;
  cost: number;
} {
  const { stops, vehicles } = problem;
  let costs = [0];
  for (const vehicle of vehicles) {
    const own = routeCosts(problem, vehicle, matrix);
    const next: number[] = [];
    costs.forEach((cost, served) => {
      own.forEach((more, set) => {
        if ((served & set) === 0) next[served | set] = Math.min(next[served | set] ?? Infinity, cost + more);
      });
    });
    costs = next;
  }
  const outcomes = costs.flatMap((cost, set) => {
    const served = stops.filter((_, stop) => set & (1 << stop));
    return [{ priority: served.reduce((sum, stop) => sum + stop.priority, 0), served: served.length, cost }];
  });
  return outcomes.sort((a, b) => b.priority - a.priority || b.served - a.served || a.cost - b.cost)[0];
}

/** For each set of stops that a vehicle can serve, the least that it costs. */
function routeCosts({ stops, pairs }: Instance["problem"], vehicle: Vehicle, matrix: number[][]): number[] {
  const costs = [0];
  const leg = (from: number, to: number): number =>
    from === NOWHERE || to === NOWHERE ? 0 : matrix[from][to];
  const isPaired = (stop: number): boolean => pairs.flat().includes(stop);

  function extend(visits: number[], set: number): void {
    const isWhole = pairs.every(
      ([pickup, delivery]) => visits.includes(pickup) === visits.includes(delivery),
    );
    if (set > 0 && isWhole) {
      const places = [vehicle.start, ...visits.map((visit) => stops[visit]?.place ?? 0), vehicle.end];
      const legs = places.slice(1).map((place, i) => leg(places[i], place));
      const length = legs.reduce((a, b) => a + b);
      const cost = vehicle.rates.fixed + vehicle.rates.distance * length;
      const isInRange = length <= Math.min(vehicle.maxDriving, vehicle.maxDistance);
      if (cost < (costs[set] ?? Infinity) && isInRange && fits(visits) && isOnTime(visits, places, legs))
        costs[set] = cost;
    }
    if (visits.filter((visit) => visit !== RELOAD).length >= vehicle.maxStops) return;
    for (const [stop, { skills }] of stops.entries()) {
      if (set & (1 << stop) || !skills.every((skill) => vehicle.skills.includes(skill))) continue;
      if (pairs.some(([pickup, delivery]) => delivery === stop && !visits.includes(pickup))) continue;
      extend([...visits, stop], set | (1 << stop));
      if (set > 0 && vehicle.reloadPlaces.length > 0) extend([...visits, RELOAD, stop], set | (1 << stop));
    }
  }

  /** The stops of the trip that a leg is on, before it and after it. */
  function tripAround(visits: number[], leg: number): [Stop[], Stop[]] {
    const before = visits.slice(visits.slice(0, leg).lastIndexOf(RELOAD) + 1, leg);
    const after = visits.slice(leg, [...visits, RELOAD].indexOf(RELOAD, leg));
    const alone = (part: number[]): Stop[] =>
      part.filter((stop) => !isPaired(stop)).map((stop) => stops[stop]);
    return [alone(before), alone(after)];
  }

  function fits(visits: number[]): boolean {
    return [...visits.keys(), visits.length].every((leg) => {
      const [before, after] = tripAround(visits, leg);
      const shipped = pairs.filter(
        ([pickup, delivery]) => visits.slice(0, leg).includes(pickup) && visits.slice(leg).includes(delivery),
      );
      const onBoard = [
        ...before.map((stop) => stop.pickup),
        ...after.map((stop) => stop.delivery),
        ...shipped.map(([pickup]) => stops[pickup].pickup),
      ];
      return vehicle.capacity.every((most, d) => onBoard.reduce((sum, amount) => sum + amount[d], 0) <= most);
    });
  }

  function isOnTime(visits: number[], places: number[], legs: number[]): boolean {
    const releaseAt = (leg: number): number =>
      Math.max(0, ...tripAround(visits, leg)[1].map((stop) => stop.release));
    const rest: Break | undefined = vehicle.breaks[0];
    const [open, close] = rest?.windows[0] ?? [0, 0];

    function endOf(departure: number, breakLeg: number): number {
      let time = departure;
      for (const [i, length] of legs.entries()) {
        if (i === breakLeg && time > close) return Infinity;
        time = i === breakLeg ? Math.max(time + length, open) + (rest?.duration ?? 0) : time + length;
        if (visits[i] === RELOAD) time = Math.max(time, releaseAt(i + 1)) + vehicle.reloadTime;
        const stop = stops[visits[i]];
        if (!stop) continue;
        const window = stop.windows.find((each) => time <= each[1]);
        if (!window) return Infinity;
        time = Math.max(time, window[0]) + stop.service[0] + (places[i] === stop.place ? 0 : stop.setup[0]);
      }
      return time;
    }

    for (let departure = Math.max(vehicle.shift[0], releaseAt(0)); departure <= HORIZON; departure++) {
      for (let breakLeg = -1; breakLeg < (rest ? legs.length : 0); breakLeg++) {
        const end = endOf(departure, breakLeg);
        const mayGoWithout =
          !rest || (rest.onlyOnDuty && (end <= open || departure >= close + rest.duration));
        const isInTime = end < Infinity && end <= vehicle.shift[1] && end - departure <= vehicle.maxDuration;
        if (isInTime && (breakLeg >= 0 || mayGoWithout)) return true;
      }
    }
    return false;
  }

  extend([], 0);
  return costs;
}
