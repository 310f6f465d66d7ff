/** The tools by subject, in the order in which `karakuri` and the demo show them. */
const SUBJECTS: Record<string, string[]> = {
  "Rounds and fleets": ["tsp-ga", "fleet-plan", "road-matrix"],
  Audio: ["wave-level", "wave-rms"],
  Japanese: ["ime-convert", "ime-serve", "ime-train"],
  "Cables and 3D models": ["route-3d", "model-import", "model-decode", "model-encode"],
  Nanobots: ["model-solve", "trace-encode", "trace-decode", "trace-sim"],
  Games: ["pacman-astar", "shiritori-solve", "fossil-dig", "ltg-play", "ltg-judge"],
  Numbers: ["matrix-mul", "bayes-infer"],
  "For all of them": ["record-plot", "batch-run", "karakuri"],
};

export function subjectOf(tool: string): string {
  const subject = Object.keys(SUBJECTS).find((key) => SUBJECTS[key].includes(tool));
  if (!subject) throw new Error(`${tool} has no subject in ${import.meta.filename}`);
  return subject;
}

export function bySubject<Named extends { name: string }>(tools: Named[]): Named[] {
  const order = Object.values(SUBJECTS).flat();
  return tools.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
}
