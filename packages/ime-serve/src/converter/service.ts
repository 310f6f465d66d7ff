import { InputError } from "@karakuri/core";
import { Converter, defaultRomajiTable, RomajiTable, readModel, readUserDictionary } from "@karakuri/ime";
import { History } from "../history/history.ts";
import { HistoryFile } from "../history/history-file.ts";
import { LearningConverter } from "../history/learning-converter.ts";
import { MAX_OPEN_INPUTS } from "../limits.ts";
import { type Resources, Session } from "../session/session.ts";
import { completeReading, lookUpKey } from "../skk/dictionary.ts";
import type { SessionRequest, Settings } from "./protocol.ts";

export interface Service extends Resources {
  history: History | undefined;
}

export function loadService(settings: Settings): Service {
  const { userDictionaries = [], model, romajiTable, historyFile, suggestions = true } = settings;
  const converter = new Converter({
    userWords: userDictionaries.flatMap((source) => readUserDictionary(source)),
    model: model === undefined ? undefined : readModel(model),
  });
  const history = historyFile === undefined ? undefined : new History(new HistoryFile(historyFile));
  const table = romajiTable === undefined ? defaultRomajiTable() : new RomajiTable(romajiTable);
  return { learner: new LearningConverter(converter, history), table, suggests: suggestions, history };
}

/** Answers one client, whose sessions no other can reach. */
export class SessionTable {
  /** Only those with an input open. */
  private readonly sessions = new Map<number, Session>();

  constructor(private readonly resources: Resources) {}

  answer(request: SessionRequest): unknown {
    const { converter } = this.resources.learner;
    switch (request.type) {
      case "press":
        return this.withSession(request.session, (session) => session.press(request.key, request.context));
      case "replay":
        return this.withSession(request.session, (session) => session.replay(request.key, request.context));
      case "restore":
        return this.withSession(request.session, (session) => session.restore(request.shown));
      case "close":
        return void this.sessions.delete(request.session);
      case "lookUp":
        return lookUpKey(converter, request.word);
      case "complete":
        return completeReading(converter, request.word);
    }
  }

  /** A session whose job throws is dropped, since its state cannot be trusted. */
  private withSession<T>(id: number, job: (session: Session) => T): T {
    const session = this.sessions.get(id) ?? new Session(this.resources);
    this.sessions.delete(id);
    if (this.sessions.size >= MAX_OPEN_INPUTS) {
      throw new InputError(`${MAX_OPEN_INPUTS} sessions have unfinished input, which is the limit`);
    }
    const result = job(session);
    if (!session.isIdle) this.sessions.set(id, session);
    return result;
  }
}
