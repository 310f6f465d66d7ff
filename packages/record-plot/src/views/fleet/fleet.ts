import { counted } from "@karakuri/core";
import { type Fleet, fleetSchema } from "@karakuri/core/records/fleet";
import { costText, distanceText, durationText } from "@karakuri/core/records/fleet-wording";
import { group, type Markup } from "../../drawing/markup.ts";
import { pane } from "../../drawing/shapes.ts";
import { drawMap } from "../../map/draw.ts";
import { mapHeight } from "../../map/viewport.ts";
import { type Canvas, type Caption, defineView, type Panel, type Stage } from "../../view.ts";
import { mapOf, type Plan, planOf, stopCount } from "./plan.ts";
import { drawTimelines, timelinesHeight } from "./timelines.ts";

/** In a picture, the timelines take at most this share of the height. */
const TIMELINES_SHARE = 0.5;

function caption(plan: Plan): Caption {
  const { name = "Fleet", routes, distance, driving, duration, cost, unit, unserved, violations } = plan;
  const problems = [
    unserved.length > 0 && `${counted(unserved.length, "stop")} not served`,
    violations.length > 0 && `${counted(violations.length, "limit")} broken`,
  ];
  const isTimed = plan.clock !== "none";
  return {
    title: name,
    facts: [
      ["vehicles", routes.length],
      ["stops", stopCount(plan)],
      ["distance", distance && distanceText(distance, plan)],
      [plan.estimated ? "driving, estimated" : "driving", isTimed ? durationText(driving, plan) : undefined],
      ["on duty", isTimed ? durationText(duration, plan) : undefined],
      ["cost", unit === "cost" && cost !== distance ? costText(cost, plan) : undefined],
    ],
    alert: problems.filter(Boolean).join("; ") || undefined,
  };
}

function height(plan: Plan, width: number): number {
  const timelines = timelinesHeight(plan, width);
  if (!plan.chart) return timelines;
  const map = mapHeight(plan.chart, width);
  return map + Math.min(timelines, (map * TIMELINES_SHARE) / (1 - TIMELINES_SHARE));
}

function draw(plan: Plan, canvas: Canvas): Markup {
  if (!plan.chart) return drawTimelines(plan, canvas);
  const { width } = canvas;
  const below = Math.min(timelinesHeight(plan, width), TIMELINES_SHARE * canvas.height);
  const above = canvas.height - below;
  return group(
    pane(
      { x: 0, y: 0, width, height: above },
      drawMap(mapOf(plan, plan.chart), { ...canvas, height: above }),
    ),
    pane({ x: 0, y: above, width, height: below }, drawTimelines(plan, { ...canvas, height: below })),
  );
}

function perform(plan: Plan, stage: Stage): void {
  const timelines: Panel = {
    height: (width) => timelinesHeight(plan, width),
    draw: (canvas) => drawTimelines(plan, canvas),
  };
  if (plan.chart) stage.map(mapOf(plan, plan.chart), timelines);
  else stage.drawing(timelines);
}

export const fleetView = defineView<Fleet, Plan>({
  schema: fleetSchema,
  prepare: ([fleet], assets) => planOf(fleet, assets),
  caption,
  height,
  draw,
  perform,
});
