import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type LonLat = [lon: number, lat: number];

export interface MockOptions {
  seconds?: (from: LonLat, to: LonLat) => number | null;
  maxTableSize?: number;
  snapMetres?: (point: LonLat) => number;
  /** Takes over the request with this number, from 0, by returning true. */
  intercept?: (response: ServerResponse, index: number) => boolean;
}

/** Going east costs double, so the table is directed. */
export const drivingSeconds = ([lon1, lat1]: LonLat, [lon2, lat2]: LonLat): number =>
  Math.round(1e4 * (Math.abs(lat1 - lat2) + Math.abs(lon1 - lon2) * (lon2 > lon1 ? 2 : 1))) / 10;

export function sendJson(response: ServerResponse, status: number, body: unknown): true {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  return true;
}

/** OSRM's table service, as its HTTP API document describes it, on loopback until the test ends. */
export async function mockOsrm(options: MockOptions = {}): Promise<{ url: string; requests: string[] }> {
  const { seconds = drivingSeconds, maxTableSize = 100, snapMetres = (): number => 3 } = options;
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    if (options.intercept?.(response, requests.length - 1)) return;
    const [path, query] = url.split("?");
    const list = /\/table\/v1\/\w+\/((?:-?[\d.]+,-?[\d.]+;?){2,})$/.exec(path)?.[1];
    if (!list) return void sendJson(response, 400, { code: "InvalidUrl", message: "URL string malformed" });
    const points = list.split(";").map((pair) => pair.split(",").map(Number) as LonLat);
    const pick = (name: string): LonLat[] =>
      new URLSearchParams(query)
        .get(name)
        ?.split(";")
        .map((index) => points[Number(index)]) ?? points;
    const [sources, destinations] = [pick("sources"), pick("destinations")];
    if (sources.length * destinations.length > maxTableSize ** 2) {
      return void sendJson(response, 400, { code: "TooBig", message: "Too many table coordinates" });
    }
    const waypoint = (location: LonLat): object => ({ name: "", location, distance: snapMetres(location) });
    sendJson(response, 200, {
      code: "Ok",
      durations: sources.map((from) => destinations.map((to) => seconds(from, to))),
      distances: sources.map((from) => destinations.map((to) => 10 * (seconds(from, to) ?? Number.NaN))),
      sources: sources.map(waypoint),
      destinations: destinations.map(waypoint),
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
