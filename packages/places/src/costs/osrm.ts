import { checkLimit, InputError, quote } from "@karakuri/core";
import * as v from "valibot";
import { MOST_MATRIX_ROWS } from "../limits.ts";
import { degreesOf, listPlaces, type Places } from "../places.ts";
import { AXES, emptyMatrix } from "../weights.ts";
import type { Costs } from "./costs.ts";
import { plainDegrees } from "./earth.ts";

/** A server's default `--max-table-size`. Replies do not tell the real one. */
const FIRST_BLOCK_SIZE = 100;
const DEFAULT_TIMEOUT_SECONDS = 30;
const ATTEMPTS = 3;
const FIRST_PAUSE_SECONDS = 0.5;
const LONGEST_PAUSE_SECONDS = 10;
/** A server moves each place to its nearest road, however far. This far is suspect; the second is off its map. */
const SUSPECT_SNAP_METRES = 1_000;
const ABSURD_SNAP_METRES = 50_000;
/** Those of `table/v1/driving`. What comes before them, or in the query, may be a key. */
const SERVICE_SEGMENTS = 3;
const SHORTEST_KEY = 6;
const Status = { uriTooLong: 414, tooManyRequests: 429, firstServerFault: 500 } as const;

export interface OsrmOptions {
  /** Seconds to wait for each reply. The default is 30. */
  timeout?: number;
  signal?: AbortSignal;
  /** Called with the share of the table that has arrived. */
  onProgress?: (fraction: number) => void;
  onWarning?: (message: string) => void;
}

const rowsSchema = v.optional(v.array(v.array(v.nullable(v.pipe(v.number(), v.finite())))));

const replySchema = v.object({
  code: v.string(),
  message: v.optional(v.string()),
  durations: rowsSchema,
  distances: rowsSchema,
  sources: v.nullish(v.array(v.object({ distance: v.optional(v.number()) }))),
});
type Reply = v.InferOutput<typeof replySchema>;

/** The address of a server's table service, from its base or from the service's own address with a profile. */
export function tableService(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError("--osrm: expected an address such as http://localhost:5000, with no user name");
  }
  const path = url.pathname.split("/").filter(Boolean).join("/");
  url.pathname = /(^|\/)table\/v1\/[^/]+$/.test(path) ? path : `${path}/table/v1/driving`;
  return url;
}

/** An OSRM server's seconds between places, and its metres if it tells them. */
export async function fetchCosts(
  places: Places,
  address: string | URL,
  options: OsrmOptions = {},
): Promise<Costs> {
  const table = new DrivingTable(places, tableService(String(address)), options);
  await table.fetch();
  const { size, seconds, metres } = table;
  return {
    seconds: { metric: "matrix", matrix: seconds, size },
    metres: metres && { metric: "matrix", matrix: metres, size },
  };
}

/** `Retry-After` holds seconds or a date. */
function secondsToWait(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

/** Ends early on an abort, which the next request then throws. */
function sleep(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, 1000 * seconds);
    signal?.addEventListener("abort", wake);
  });
}

class DrivingTable {
  readonly size: number;
  readonly seconds: Float64Array;
  metres: Float64Array | undefined;
  private readonly places: Places;
  private readonly degrees: Float64Array;
  private readonly service: URL;
  private readonly options: OsrmOptions;
  private readonly farFromRoads = new Set<number>();

  constructor(places: Places, service: URL, options: OsrmOptions) {
    this.places = places;
    this.degrees = degreesOf(places, "--osrm");
    this.size = this.degrees.length / AXES;
    checkLimit(this.size, MOST_MATRIX_ROWS, "places for --osrm");
    this.seconds = emptyMatrix(this.size);
    this.metres = emptyMatrix(this.size);
    this.service = service;
    this.options = options;
  }

  async fetch(): Promise<void> {
    let blockSize = Math.min(FIRST_BLOCK_SIZE, this.size);
    while (!(await this.fetchInBlocks(blockSize))) {
      if (blockSize === 1) throw this.failure("refuses even a table of two places as too big");
      blockSize = Math.ceil(blockSize / 2);
    }
    if (this.farFromRoads.size === 0) return;
    const names = listPlaces(this.places, [...this.farFromRoads]);
    this.options.onWarning?.(`the OSRM server moved ${names} more than 1 km to reach a road`);
  }

  /** Returns false if the server finds the blocks too big. */
  private async fetchInBlocks(blockSize: number): Promise<boolean> {
    const places = Array.from({ length: this.size }, (_, place) => place);
    const blocks = Array.from({ length: Math.ceil(this.size / blockSize) }, (_, i) =>
      places.slice(i * blockSize, (i + 1) * blockSize),
    );
    let done = 0;
    for (const sources of blocks) {
      for (const destinations of blocks) {
        const isOnePlace = sources === destinations && sources.length === 1;
        if (!isOnePlace && !(await this.fetchBlock(sources, destinations))) return false;
        this.options.onProgress?.(++done / blocks.length ** 2);
      }
    }
    return true;
  }

  private async fetchBlock(sources: number[], destinations: number[]): Promise<boolean> {
    const points = sources === destinations ? sources : [...sources, ...destinations];
    const reply = await this.request(this.urlFor(points, sources.length));
    if (reply.code === "TooBig") return false;
    if (reply.code !== "Ok") throw this.refusal(reply, points);
    const { durations = [], distances = [] } = reply;
    const isWhole = (rows: unknown[][]): boolean =>
      rows.length === sources.length && rows.every((row) => row.length === destinations.length);
    if (!isWhole(distances)) this.metres = undefined;
    if (!isWhole(durations)) {
      throw this.failure(`did not send the ${sources.length} by ${destinations.length} durations asked for`);
    }
    for (const [i, from] of sources.entries()) {
      this.checkSnap(from, reply.sources?.[i]?.distance ?? 0);
      for (const [j, to] of destinations.entries()) {
        const seconds = durations[i][j] ?? Infinity;
        if (seconds < 0) throw this.failure(`sent a duration of ${seconds}; expected 0 or more`);
        if (from === to) continue;
        this.seconds[from * this.size + to] = seconds;
        // Between two places on one stretch of road, OSRM's rounding may leave a little less than 0.
        if (this.metres) this.metres[from * this.size + to] = Math.max(0, distances[i][j] ?? Infinity);
      }
    }
    return true;
  }

  private urlFor(points: number[], sourceCount: number): URL {
    const url = new URL(this.service);
    const lonLat = (place: number): string =>
      `${plainDegrees(this.degrees[AXES * place + 1])},${plainDegrees(this.degrees[AXES * place])}`;
    url.pathname += `/${points.map(lonLat).join(";")}`;
    const indices = [...points.keys()];
    const query = [url.search.slice(1), "annotations=duration,distance"];
    if (sourceCount < points.length) {
      query.push(`sources=${indices.slice(0, sourceCount).join(";")}`);
      query.push(`destinations=${indices.slice(sourceCount).join(";")}`);
    }
    url.search = query.filter(Boolean).join("&");
    return url;
  }

  /** Asks again only where that may help: after no reply, a fault of the server's, or a plea to slow down. */
  private async request(url: URL): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const outcome = await this.attempt(url);
      if ("code" in outcome) return outcome;
      if (attempt === ATTEMPTS) throw this.failure(`${outcome.fault} (tried ${ATTEMPTS} times)`);
      const pause = Math.min(LONGEST_PAUSE_SECONDS, outcome.pause ?? FIRST_PAUSE_SECONDS * attempt);
      await sleep(pause, this.options.signal);
    }
  }

  private async attempt(url: URL): Promise<Reply | { fault: string; pause?: number }> {
    const { timeout = DEFAULT_TIMEOUT_SECONDS, signal } = this.options;
    const deadline = AbortSignal.timeout(Math.ceil(1000 * timeout));
    let response: Response;
    let body: string;
    try {
      // A redirect would hand the places to a server that the user did not name.
      response = await fetch(url, {
        redirect: "manual",
        signal: AbortSignal.any([deadline, signal ?? deadline]),
      });
      body = await response.text();
    } catch (error) {
      signal?.throwIfAborted();
      const { cause } = error as { cause?: { code?: string; message?: string } };
      if (deadline.aborted) return { fault: `did not answer within ${timeout} s` };
      return { fault: `cannot be reached: ${cause?.code ?? cause?.message ?? error}` };
    }
    const { status } = response;
    if (status === Status.uriTooLong) return { code: "TooBig" };
    if (status === Status.tooManyRequests || status >= Status.firstServerFault) {
      return {
        fault: `answered HTTP ${status}`,
        pause: secondsToWait(response.headers.get("retry-after")),
      };
    }
    const reply = v.safeParse(v.pipe(v.string(), v.parseJson(), replySchema), body);
    if (reply.success) return reply.output;
    throw this.failure(
      `answered HTTP ${status} with ${quote(this.withoutKeys(body))}; expected an OSRM table`,
    );
  }

  private checkSnap(place: number, metres: number): void {
    if (metres > SUSPECT_SNAP_METRES) this.farFromRoads.add(place);
    if (metres <= ABSURD_SNAP_METRES) return;
    const name = listPlaces(this.places, [place]);
    throw this.failure(
      `has no road within ${Math.floor(metres / 1000)} km of ${name}; is it off the server's map?`,
    );
  }

  private refusal({ code, message = "" }: Reply, points: number[]): InputError {
    const place = code === "NoSegment" ? points[Number(/coordinate (\d+)/.exec(message)?.[1])] : undefined;
    if (place !== undefined)
      return this.failure(`finds no road near ${listPlaces(this.places, [place])} (NoSegment)`);
    return this.failure(
      `refused: ${JSON.stringify(this.withoutKeys(`${code} ${message}`).trim().slice(0, 200))}`,
    );
  }

  /** A server's complaint may repeat the address that it was asked for. */
  private withoutKeys(text: string): string {
    const { pathname, search, searchParams } = this.service;
    const parts = [
      ...pathname.split("/").slice(0, -SERVICE_SEGMENTS),
      search.slice(1),
      ...searchParams.values(),
    ];
    return parts
      .filter((part) => part.length >= SHORTEST_KEY)
      .reduce((so, key) => so.replaceAll(key, "…"), text);
  }

  /** Names only the origin: the rest of the address may hold a key. */
  private failure(what: string): InputError {
    return new InputError(`the OSRM server at ${this.service.origin} ${what}`);
  }
}
