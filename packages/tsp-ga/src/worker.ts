import { serveTasks } from "@karakuri/runtime";
import { Hand, type Workshop } from "./engine/shifts.ts";

export const tasks = { serve: (workshop: Workshop): never => new Hand(workshop).serve() };

serveTasks(tasks);
