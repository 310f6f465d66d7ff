import type { Run } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { type Costs, straightCosts } from "../costs/costs.ts";
import { matchCosts } from "../costs/match.ts";
import { fetchCosts, tableService } from "../costs/osrm.ts";
import type { Network } from "../network.ts";
import { toMatrixCsv } from "../write/matrix.ts";
import { checkMapOptions, costsOnMap } from "./map-options.ts";
import type { CostOptions } from "./options.ts";
import { readNetworkInput } from "./read-input.ts";

const SOURCES = ["map", "distance", "osrm", "matrix"] as const;

/** The source of costs that a command line names, for all the inputs of one run. */
export class CostSource {
  private readonly options: CostOptions;
  private readonly matrix: Network | undefined;
  private hasSaved = false;

  private constructor(options: CostOptions, matrix: Network | undefined) {
    this.options = options;
    this.matrix = matrix;
  }

  /** Checks the options against each other, and reads the matrix that they name. */
  static async open(options: CostOptions): Promise<CostSource> {
    const [first, second] = SOURCES.filter((name) => options[name] !== undefined);
    if (second) throw new InputError(`--${first} and --${second} both set the costs; give one`);
    checkMapOptions(options);
    // Checked here, since the message for a bad option repeats its value, which may hold a password.
    if (options.osrm !== undefined) tableService(options.osrm);
    const { delimiter, decimal } = options;
    const matrix = await options.matrix?.read((input) =>
      readNetworkInput(input, { inputFormat: "matrix", delimiter, decimal }),
    );
    return new CostSource(options, matrix);
  }

  /** Whether any option names a source. If none does, an input keeps its own costs. */
  get isNamed(): boolean {
    return SOURCES.some((name) => this.options[name] !== undefined);
  }

  /** Whether costs take a while to get, which a search's time limit should not pay for. */
  get isSlow(): boolean {
    return this.options.osrm !== undefined || this.options.map !== undefined;
  }

  /** The costs of an input's places. They are saved too, if the options ask for it. */
  async costsFor(network: Network, run: Run): Promise<Costs> {
    if (this.hasSaved) throw new InputError("--save-matrix keeps the costs of one input; give only one");
    const costs = await this.find(network, run);
    if (this.options.saveMatrix !== undefined) {
      await run.writeFile(this.options.saveMatrix, toMatrixCsv({ places: network.places, costs }));
      this.hasSaved = true;
    }
    return costs;
  }

  private async find({ places, costs }: Network, run: Run): Promise<Costs> {
    const { map, distance, osrm, osrmTimeout } = this.options;
    if (map) return costsOnMap(places, map, this.options, run);
    if (this.matrix) return matchCosts(places, this.matrix);
    if (distance) return straightCosts(places, distance);
    if (!osrm) return costs;
    return fetchCosts(places, osrm, {
      timeout: osrmTimeout,
      onProgress: (fraction) => run.progress(fraction, "driving times"),
      onWarning: (message) => run.warn(message),
    });
  }
}
