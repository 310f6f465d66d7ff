import { join } from "node:path";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Random } from "@karakuri/runtime";
import { expect, test } from "vitest";
import { workFolder } from "../../../../test/support/run.ts";
import { History } from "../history/history.ts";
import { HistoryFile } from "../history/history-file.ts";
import { LearningConverter } from "../history/learning-converter.ts";
import { temporaryUser } from "../testing/account.ts";
import { randomKeys } from "../testing/keys.ts";
import { loadService, SessionTable } from "./service.ts";

const SESSIONS = 6;
/** Some 60 bytes a key. What the optimising compiler keeps takes about a third of it. */
const MAX_GROWTH_BYTES = 700_000;

/** Live objects. Compiled code and the dictionary's unpacked rows are left out: they grow, but only to a bound. */
function liveBytes() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  const spaces = getHeapSpaceStatistics().filter(({ space_name }) =>
    /^(old|new|large_object)_space$/.test(space_name),
  );
  return spaces.reduce((sum, space) => sum + space.space_used_size, 0);
}

// In this process, where garbage can be collected before each measurement.
test("a long stream of random keys through several sessions leaves memory flat", () => {
  const service = loadService({});
  const file = new HistoryFile(join(workFolder(), "history.jsonl"));
  const history = new History(file, 200);
  const learner = new LearningConverter(service.learner.converter, history);
  // Suggestions take most of the time, so only one session has them.
  const [plain, suggesting] = [false, true].map(
    (suggests) => new SessionTable({ ...service, learner, suggests }),
  );
  const random = new Random(1);
  const hammer = (steps: number) => {
    for (let step = 0; step < steps; step++) {
      const session = random.below(SESSIONS);
      const sessions = session === 0 ? suggesting : plain;
      for (const key of randomKeys(random)) sessions.answer({ type: "press", session, key });
    }
    return liveBytes();
  };
  const warm = hammer(4000);
  expect(hammer(8000) - warm).toBeLessThan(MAX_GROWTH_BYTES);
  expect([history.fault, history.filter(() => true).length]).toEqual([undefined, 200]);
  file.close();
});

test("through the socket, random keys and kills give the screens of an undisturbed converter", async () => {
  const user = temporaryUser();
  const client = user.connect({ suggestions: false });
  const sessions = new SessionTable(loadService({ suggestions: false }));
  const random = new Random(2);
  for (let step = 1; step <= 900; step++) {
    if (step % 350 === 0) await user.killConverter();
    const session = random.below(SESSIONS);
    for (const key of randomKeys(random)) {
      expect(await client.press(session, key)).toEqual(sessions.answer({ type: "press", session, key }));
    }
  }
});
