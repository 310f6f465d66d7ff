import { counted, InputError } from "@karakuri/core";
import { type Actor, type Play, playSchema } from "@karakuri/core/records/play";
import { MARGIN } from "../drawing/chart.ts";
import { element, group, type Markup, shifted, tooltip } from "../drawing/markup.ts";
import { circle, dots, extent, fitted, inset, type Pixel, stroke } from "../drawing/shapes.ts";
import { label, showNumber } from "../drawing/text.ts";
import { mix, SHADOW, type Theme } from "../drawing/theme.ts";
import { type Canvas, type Caption, defineView, type Fact, type Stage } from "../view.ts";

/** A game, with each actor's cell before every step and after the last. */
interface Game {
  play: Play;
  tracks: Pixel[][];
  /** Each dot, and the step in which it is eaten. */
  food: { at: Pixel; step: number }[];
  /** Path data through the centres of the walls. */
  walls: string;
}

const MOVES: Record<string, Pixel> = { h: [-1, 0], l: [1, 0], k: [0, -1], j: [0, 1], ".": [0, 0] };
const ENEMY_COLOURS: Record<string, number> = { V: 3, H: 4, L: 2, R: 5, J: 6 };
const PAC_MAN = "#ffc61a";
const GHOST_BODY = "M-.42 .42V0a.42 .42 0 0 1 .84 0V.42l-.14-.13-.14.13-.14-.13-.14.13-.14-.13z";
const TRAIL_STEPS = 14;
/** A still picture shows a won game at this share of its steps, while there is still something to see. */
const HIGHLIGHT_SHARE = 0.4;

const columnsOf = ({ maze }: Play): number => Math.max(extent(maze.map((row) => row.length))[1], 1);

function trackOf({ x, y, moves }: Actor): Pixel[] {
  const track: Pixel[] = [[x, y]];
  for (const [i, move] of [...moves].entries()) {
    track.push([track[i][0] + MOVES[move][0], track[i][1] + MOVES[move][1]]);
  }
  return track;
}

function gameOf(play: Play): Game {
  const { maze, actors, steps, outcome } = play;
  const tracks = actors.map(trackOf);
  const visits = new Map<string, number>();
  for (let step = outcome === "caught" ? steps - 1 : steps; step > 0; step--)
    visits.set(`${tracks[0][step]}`, step);
  const cellsOf = (mark: string): Pixel[] =>
    maze.flatMap((row, y) => row.split("").flatMap((cell, x): Pixel[] => (cell === mark ? [[x, y]] : [])));
  const walls = cellsOf("#").map(([x, y]) => {
    const [right, below] = [maze[y][x + 1] === "#", maze[y + 1]?.[x] === "#"];
    if (right && below && maze[y + 1][x + 1] === "#") return `M${x} ${y}h1v1h-1z`;
    return `M${x} ${y}h${right ? 1 : 0.01}${below ? `M${x} ${y}v1` : ""}`;
  });
  const food = cellsOf(".").map((at) => ({ at, step: visits.get(`${at}`) ?? Infinity }));
  return { play, tracks, food, walls: walls.join("") };
}

/** Where an actor is at a time, and the way that it last moved. */
function poseAt(track: Pixel[], time: number): { at: Pixel; heading: Pixel } {
  const next = Math.ceil(time);
  const moved = (step: number): Pixel => [
    track[step][0] - track[step - 1][0],
    track[step][1] - track[step - 1][1],
  ];
  let latest = next;
  while (latest > 0 && moved(latest).every((delta) => delta === 0)) latest--;
  const [dx, dy] = next > 0 ? moved(next) : [0, 0];
  const at: Pixel = [track[next][0] - dx * (next - time), track[next][1] - dy * (next - time)];
  return { at, heading: latest > 0 ? moved(latest) : [1, 0] };
}

function drawPacMan(track: Pixel[], time: number): Markup {
  const { at, heading } = poseAt(track, time);
  const gape = 0.1 + 0.6 * Math.abs(Math.cos(Math.PI * time));
  const lip = (side: number): string => {
    const angle = Math.atan2(heading[1], heading[0]) + side * gape;
    return `${(0.46 * Math.cos(angle)).toFixed(3)} ${(0.46 * Math.sin(angle)).toFixed(3)}`;
  };
  const trail = Array.from({ length: TRAIL_STEPS }, (_, age) => {
    const points = track.slice(Math.max(0, Math.floor(time) - age), Math.floor(time) + 1);
    return stroke(`M${[...points, at].join(" ")}`, PAC_MAN, 0.34, { opacity: 0.06 });
  });
  const body = stroke(`M0 0L${lip(1)}A.46 .46 0 1 1 ${lip(-1)}z`, mix(PAC_MAN, SHADOW, 0.2), 0.03, {
    fill: PAC_MAN,
  });
  return group(trail, shifted(...at, body));
}

function drawEnemy({ kind }: Actor, track: Pixel[], time: number, theme: Theme): Markup {
  const { at, heading } = poseAt(track, time);
  const eyes = [-0.16, 0.16].map((x) => [
    circle([x, -0.06], 0.125, { fill: "#ffffff" }),
    circle([x + 0.05 * heading[0], -0.06 + 0.05 * heading[1]], 0.07, { fill: SHADOW }),
  ]);
  const fill = theme.series[ENEMY_COLOURS[kind] ?? 0];
  return shifted(...at, tooltip(`enemy ${kind}`), element("path", { d: GHOST_BODY, fill }), eyes);
}

function drawMoment({ play, tracks, food, walls }: Game, time: number, canvas: Canvas): Markup {
  const { theme } = canvas;
  const outline = theme.series[0];
  const body = mix(outline, theme.paper, 0.84);
  const left = food.filter(({ step }) => step > time + 0.4).map(({ at }) => at);
  return fitted(
    { x: -0.5, y: -0.5, width: columnsOf(play), height: play.maze.length },
    inset(canvas, MARGIN),
    stroke(walls, outline, 0.62, { fill: outline }),
    stroke(walls, body, 0.48, { fill: body }),
    dots(left, 0.11, theme.series[1]),
    drawPacMan(tracks[0], time),
    play.actors.map((actor, i) => i > 0 && drawEnemy(actor, tracks[i], time, theme)),
  );
}

/** The score, and once the maze is cleared, what it is made of. */
function scoreAt({ play, food }: Game, step: number): string {
  if (step < play.steps) return showNumber(food.filter((dot) => dot.step <= step).length);
  const [score, bonus] = [showNumber(play.score), play.score - play.eaten];
  if (bonus <= 0) return score;
  return `${score} (${counted(play.eaten, "dot")} + a bonus for ${counted(bonus, "unused step")})`;
}

function prepare([play]: Play[]): Play {
  if (play.actors.length === 0) throw new InputError("play record: actors is empty; expected Pac-Man first");
  const odd = play.actors.findIndex(({ moves }) => moves.length !== play.steps);
  if (odd < 0) return play;
  const found = play.actors[odd].moves.length;
  throw new InputError(`play record: actors.${odd} has ${found} moves; expected ${play.steps}, one a step`);
}

function caption({ name = "Pac-Man", outcome, score, steps, maxSteps, eaten, dots, fault }: Play): Caption {
  return {
    title: name,
    facts: [
      ["outcome", outcome],
      ["score", score],
      ["steps", `${showNumber(steps)} of ${showNumber(maxSteps)}`],
      ["dots", `${showNumber(eaten)} of ${showNumber(dots)}`],
      ["bonus for unused steps", score > eaten ? score - eaten : undefined],
    ],
    alert: fault,
  };
}

function height(play: Play, width: number): number {
  return (width - 2 * MARGIN) * Math.min(play.maze.length / columnsOf(play), 1) + 2 * MARGIN;
}

function draw(play: Play, canvas: Canvas): Markup {
  const game = gameOf(play);
  const step = Math.min(
    canvas.step ?? Math.round(play.steps * (play.cleared ? HIGHLIGHT_SHARE : 1)),
    play.steps,
  );
  const moment = `step ${showNumber(step)}, score ${scoreAt(game, step)}`;
  return group(
    drawMoment(game, step, canvas),
    canvas.captioned &&
      label(moment, [MARGIN, canvas.height - 0.6 * MARGIN], {
        fill: canvas.theme.muted,
        maxWidth: canvas.width - MARGIN,
      }),
  );
}

function perform(play: Play, stage: Stage): void {
  const game = gameOf(play);
  let now = 0;
  const redraw = stage.drawing({ draw: (canvas) => drawMoment(game, now, canvas) });
  const seek = (time: number): Fact[] => {
    now = time;
    redraw();
    return [
      ["step", Math.floor(time)],
      ["score", scoreAt(game, Math.floor(time))],
    ];
  };
  stage.timeline({ steps: play.steps, seek });
}

export const playView = defineView({ schema: playSchema, prepare, caption, height, draw, perform });
