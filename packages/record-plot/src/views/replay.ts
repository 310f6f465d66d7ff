import { InputError } from "@karakuri/core";
import { type ReplayRecord, replaySchema } from "@karakuri/core/records/replay";
import { describeFault } from "@karakuri/nanobot";
import { ReplayPlayer, unpackEvents } from "@karakuri/nanobot/replay";
import { type Box, modelFromRecord, type Point } from "@karakuri/voxel";
import { MARGIN } from "../drawing/chart.ts";
import { group, type Markup } from "../drawing/markup.ts";
import { label, showNumber } from "../drawing/text.ts";
import { drawScene } from "../scene/isometric.ts";
import { Playback } from "../scene/playback.ts";
import { boundsOf, type Marker, type Scene, sidesOf, volumeOf } from "../scene/scene.ts";
import { type Canvas, type Caption, defineView, type Fact, type Stage } from "../view.ts";

interface Replay extends ReplayRecord {
  /** Holds the models and everything that is built on the way. */
  bounds: Box;
  /** The step that a still picture shows. */
  highlight: number;
}

/** A still picture shows a run when this share of its building and clearing is done. */
const HIGHLIGHT_SHARE = 0.62;

const misfit = (what: string): InputError =>
  new InputError(`replay record: ${what}; expected what trace-sim writes`);

/** Plays the events through, growing `bounds`. Returns how many voxels were worked on by the end of each step. */
function survey(events: Int8Array, resolution: number, bounds: Box): number[] {
  const player = new ReplayPlayer(events);
  const progress = [0];
  let worked = 0;
  const note = (box: Box): void => {
    for (let axis = 0; axis < 3; axis++) {
      if (box.min[axis] < 0 || box.max[axis] >= resolution) throw misfit("events reach outside the cube");
      bounds.min[axis] = Math.min(bounds.min[axis], box.min[axis]);
      bounds.max[axis] = Math.max(bounds.max[axis], box.max[axis]);
    }
    const [width, height, depth] = sidesOf(box);
    worked += width * height * depth;
  };
  while (player.advance(note)) progress.push(worked);
  return progress;
}

async function prepare([record]: ReplayRecord[]): Promise<Replay> {
  const { source, target, resolution, steps, fault } = record;
  if (source.resolution !== resolution || target.resolution !== resolution) {
    throw misfit("its models differ from it in resolution");
  }
  const bounds = boundsOf(modelFromRecord(source), modelFromRecord(target));
  const progress = survey(await unpackEvents(record.events), resolution, bounds);
  if (progress.length - 1 !== steps)
    throw misfit(`events has ${progress.length - 1} steps, and steps is ${steps}`);
  const highlight = fault
    ? steps
    : progress.findIndex((worked) => worked >= HIGHLIGHT_SHARE * progress[steps]);
  return { ...record, bounds, highlight };
}

function caption({ name = "Replay", valid, energy, exactEnergy, steps, maxBots, fault }: Replay): Caption {
  return {
    title: name,
    facts: [
      ["trace", valid ? "valid" : "invalid"],
      ["energy", exactEnergy ?? energy],
      ["steps", steps],
      ["most bots", maxBots],
    ],
    alert: fault && describeFault(fault),
  };
}

function markersOf({ fault, steps, resolution }: Replay, playback: Playback, fraction?: number): Marker[] {
  const markers = playback.bots(fraction).map((at): Marker => ({ at, kind: "bot" }));
  if (fault?.voxel && playback.step === steps) markers.push({ at: fault.voxel, kind: "fault" });
  const nearCube = (at: Point): Point =>
    at.map((value) => Math.min(Math.max(value, -1), resolution)) as Point;
  return markers.map(({ at, kind }) => ({ at: nearCube(at), kind }));
}

async function begin(replay: Replay): Promise<{ playback: Playback; scene: Scene }> {
  const playback = new Playback(replay.source, await unpackEvents(replay.events));
  const ghost = volumeOf(modelFromRecord(replay.target));
  return { playback, scene: { bounds: replay.bounds, matter: volumeOf(playback.grid), ghost } };
}

const showEnergy = ({ energy }: Playback): string => energy.toLocaleString("en-US");

async function draw(replay: Replay, canvas: Canvas): Promise<Markup> {
  const { playback, scene } = await begin(replay);
  playback.seek(canvas.step ?? replay.highlight);
  const moment = `step ${showNumber(playback.step)}, energy ${showEnergy(playback)}`;
  return group(
    drawScene({ ...scene, markers: markersOf(replay, playback) }, canvas),
    canvas.captioned && label(moment, [MARGIN, canvas.height - MARGIN], { fill: canvas.theme.muted }),
  );
}

async function perform(replay: Replay, stage: Stage): Promise<void> {
  const { playback, scene } = await begin(replay);
  const space = stage.space(scene);
  playback.onChange = (box): void => space.touch(box);
  const seek = (time: number): Fact[] => {
    playback.seek(Math.ceil(time));
    space.setMarkers(markersOf(replay, playback, 1 - (playback.step - time)));
    return [
      ["step", playback.step],
      ["energy", showEnergy(playback)],
      ["bots", playback.bots().length],
      ["harmonics", playback.high ? "High" : "Low"],
    ];
  };
  stage.timeline({ steps: replay.steps, seek });
}

export const replayView = defineView({ schema: replaySchema, solid: true, prepare, caption, draw, perform });
