// How the times, lengths and loads of a `fleet` record are put to people.
import type { Fleet } from "./fleet.ts";

type Units = Pick<Fleet, "clock" | "unit">;

function pad(value: number): string {
  return String(value).padStart(2, "0");
}

/** `9:05`, or `25:00` on the next day. A minute that has begun is not counted, as on a clock. */
export function clockTime(time: number, withSeconds = false): string {
  const seconds = Math.round(time);
  const minutes = `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}`;
  return withSeconds ? `${minutes}:${pad(seconds % 60)}` : minutes;
}

export function figure(value: number, decimals = 2): string {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

export function timeText(time: number, { clock }: Units, withSeconds = false): string {
  if (clock === "none") return figure(time);
  if (clock === "day") return clockTime(time, withSeconds);
  return `${new Date(1000 * Math.round(time)).toISOString().slice(0, withSeconds ? 19 : 16)}Z`;
}

export function spanText([open, close]: [number, number | null], units: Units): string {
  if (close === null) return `from ${timeText(open, units)}`;
  return open === 0 ? `by ${timeText(close, units)}` : `${timeText(open, units)}–${timeText(close, units)}`;
}

/** `40 s`, `25 min`, `7 h 05 min`. */
export function durationText(duration: number, { clock }: Units): string {
  if (clock === "none") return figure(duration);
  if (duration > 0 && duration < 59.5) return `${Math.max(1, Math.round(duration))} s`;
  const minutes = Math.round(duration / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${pad(minutes % 60)} min`;
}

export function distanceText(distance: number, { clock }: Units): string {
  if (clock === "none") return figure(distance);
  return distance < 1000 ? `${figure(distance, 0)} m` : `${figure(distance / 1000, 1)} km`;
}

export function costText(cost: number, units: Units): string {
  if (units.unit === "cost") return figure(cost);
  return units.unit === "s" ? durationText(cost, units) : distanceText(cost, units);
}

/** `40 kg` under the heading `kg` or `Weight (kg)`; `3 boxes`; and a bare `40` under a heading such as `load`. */
export function loadText(amount: number, load: string): string {
  const unit = /[([](.+)[)\]]\s*$/.exec(load)?.[1] ?? load;
  return /^(?:load|demand|quantity|qty|amount)$/i.test(unit)
    ? figure(amount, 3)
    : `${figure(amount, 3)} ${unit}`;
}
