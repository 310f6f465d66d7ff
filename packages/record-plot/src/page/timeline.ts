import { counted } from "@karakuri/core";
import type { Timeline } from "../view.ts";
import { chooser, factList, iconButton, make, oncePerFrame, setIcon, slider } from "./dom.ts";
import { watchKeys } from "./input.ts";
import type { Mount } from "./mount.ts";

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5];
const SLOWEST_DEFAULT_SPEED = 5;
/** The default speed plays it all within this time. */
const PLAYING_SECONDS = 40;
/** A slow frame slows the play, where catching up would make the next one slower still. */
const LONGEST_FRAME_SECONDS = 0.25;

/** Adds play and pause, a scrubber, a choice of speed and a description of the moment. */
export function addTimeline({ steps, seek }: Timeline, { controls, signal, step }: Mount): void {
  let time = Math.min(step ?? 0, steps);
  let isPlaying = false;
  let lastFrameAt = 0;
  const button = iconButton("play", "Play", () => setPlaying(!isPlaying));
  const scrubber = slider("Step", 0, steps, time);
  const speeds = SPEEDS.filter((speed) => speed <= Math.max(steps, 20));
  const speed = chooser(
    "Speed",
    speeds.map((value) => `${counted(value, "step")}/s`),
  );
  const wanted = Math.min(
    Math.max(steps / PLAYING_SECONDS, SLOWEST_DEFAULT_SPEED),
    speeds[speeds.length - 1],
  );
  speed.selectedIndex = speeds.findIndex((value) => value >= wanted);
  const moment = make("output", { className: "facts", ariaLive: "off" });

  const update = oncePerFrame(() => {
    if (isPlaying) advance();
    scrubber.value = `${Math.ceil(time)}`;
    moment.replaceChildren(...factList(seek(time)));
    if (isPlaying) update();
  }, signal);

  function advance(): void {
    const seconds = Math.min((performance.now() - lastFrameAt) / 1000, LONGEST_FRAME_SECONDS);
    lastFrameAt = performance.now();
    time = Math.min(time + seconds * speeds[speed.selectedIndex], steps);
    if (time === steps) setPlaying(false);
  }

  function setPlaying(plays: boolean): void {
    isPlaying = plays;
    time = plays && time === steps ? 0 : Math.ceil(time);
    lastFrameAt = performance.now();
    setIcon(button, plays ? "pause" : "play", plays ? "Pause" : "Play");
    update();
  }

  scrubber.oninput = (): void => {
    time = scrubber.valueAsNumber;
    setPlaying(false);
  };
  watchKeys((key) => {
    if (key === " ") setPlaying(!isPlaying);
    return key === " ";
  }, signal);
  controls.prepend(make("div", { className: "row" }, button, scrubber, speed), moment);
  setPlaying(step === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches);
}
