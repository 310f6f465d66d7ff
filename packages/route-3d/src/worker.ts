import { serveTasks } from "@karakuri/runtime";
import { type Connection, type ConnectJob, connect } from "./connect/connect.ts";
import type { Paths } from "./lattice.ts";
import { Negotiation, type NegotiationJob } from "./pack/negotiation.ts";
import { joinBudget, type Posted, type Returned } from "./search.ts";

export const tasks = {
  async negotiate(posted: Posted<NegotiationJob>, notify: (score: number) => void): Promise<Returned<Paths>> {
    const budget = joinBudget(posted);
    const result = await new Negotiation(posted.job, budget).run(notify);
    return { result, elapsed: budget.elapsed };
  },

  async connect(posted: Posted<ConnectJob>, notify: (best: string) => void): Promise<Returned<Connection>> {
    const budget = joinBudget(posted);
    const result = await connect(posted.job, budget, notify);
    return { result, elapsed: budget.elapsed };
  },
};

serveTasks(tasks);
