import type { Player } from "../scheduler.ts";
import { adaptive } from "./adaptive/index.ts";
import { rush } from "./rush.ts";
import { sniper } from "./sniper.ts";

/** With no rules, every turn falls to the scheduler's idle move. */
const idle: Player = () => [];

/** The players that `--strategy` names. */
export const PLAYERS: Record<"adaptive" | "rush" | "sniper" | "idle", Player> = {
  adaptive,
  rush,
  sniper,
  idle,
};
