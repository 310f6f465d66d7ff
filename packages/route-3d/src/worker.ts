import { Budget, defineWorker, type SharedBudget } from "@karakuri/runtime";
import { type Connection, type ConnectJob, connect } from "./connect/connect.ts";
import type { Paths } from "./grid/lattice.ts";
import { type DenseJob, negotiateDense } from "./pack/dense.ts";
import { Negotiation, type NegotiationJob } from "./pack/negotiation.ts";

/** A job for a worker, with the clock to carry on from. */
interface Posted<Job> {
  job: Job;
  shared: SharedBudget;
  elapsed: number;
}

export interface Returned<Result> {
  result: Result;
  elapsed: number;
}

export default defineWorker(import.meta, () => ({
  async negotiate(posted: Posted<NegotiationJob>, notify: (score: number) => void): Promise<Returned<Paths>> {
    const budget = new Budget(posted.shared, posted.elapsed);
    const result = await new Negotiation(posted.job, budget).run(notify);
    return { result, elapsed: budget.elapsed };
  },

  async negotiateDense(posted: Posted<DenseJob>, notify: (score: number) => void): Promise<Returned<Paths>> {
    const budget = new Budget(posted.shared, posted.elapsed);
    const result = await negotiateDense(posted.job, budget, notify);
    return { result, elapsed: budget.elapsed };
  },

  async connect(posted: Posted<ConnectJob>, notify: (best: string) => void): Promise<Returned<Connection>> {
    const budget = new Budget(posted.shared, posted.elapsed);
    const result = await connect(posted.job, budget, notify);
    return { result, elapsed: budget.elapsed };
  },
}));
