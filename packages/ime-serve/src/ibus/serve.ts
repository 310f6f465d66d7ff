import { Message, type MessageBus, NameFlag, RequestNameReply, type Variant } from "@jellybrick/dbus-next";
import { InputError } from "@karakuri/core";
import type { Account } from "../converter/paths.ts";
import type { Settings } from "../converter/protocol.ts";
import { loadService } from "../converter/service.ts";
import { connectToIbus } from "./bus.ts";
import { COMPONENT } from "./component.ts";
import { BusDisplay } from "./display.ts";
import { Engine } from "./engine.ts";
import { keyOf } from "./keys.ts";
import { component, stringOf } from "./objects.ts";

const IBUS = "org.freedesktop.IBus";
const IBUS_PATH = "/org/freedesktop/IBus";

export interface IbusOptions extends Settings {
  account: Account;
  /** The name of a key that turns kana on and off, such as `ctrl-space`. */
  toggleKey: string;
  /** Called when the history cannot be saved, once for each cause. */
  onWarning(message: string): void;
}

/** The signature and the body of a reply. */
type Reply = [signature?: string, body?: unknown[]];

/** Obeys a call of `org.freedesktop.IBus.Engine`. Those that mean nothing here get an empty reply. */
function obey(engine: Engine, display: BusDisplay, { member, body }: Message): Reply {
  switch (member) {
    case "ProcessKeyEvent": {
      const [keysym, , state] = body as number[];
      const key = keyOf(keysym, state);
      return ["b", [key !== undefined && engine.press(key)]];
    }
    case "FocusIn":
      engine.focus();
      display.requireSurroundingText();
      break;
    case "FocusOut":
    case "Reset":
    case "Disable":
      engine.reset();
      break;
    case "SetSurroundingText": {
      // Typing replaces a selection, so the text ends where that begins.
      const [text, cursor, anchor] = body as [Variant, number, number];
      engine.setTextBefore([...stringOf(text)].slice(0, Math.min(cursor, anchor)).join(""));
      break;
    }
    case "CandidateClicked":
      engine.click(body[0] as number);
      break;
    case "PageUp":
    case "PageDown":
      engine.pressButton(member.toLowerCase());
      break;
    case "CursorUp":
    case "CursorDown":
      engine.pressButton(member === "CursorUp" ? "up" : "down");
      break;
    case "PropertyActivate":
      engine.toggle();
      break;
    // The one property, ContentType, can only be set.
    case "Set":
      if (body[1] === "ContentType") engine.setContentType(...(body[2] as Variant<[number, number]>).value);
      break;
    case "GetAll":
      return ["a{sv}", [{}]];
  }
  return [];
}

/** Answers IBus's calls to the factory, and to each engine that it has made. */
function exportFactory(bus: MessageBus, createEngine: (display: BusDisplay) => Engine): void {
  const engines = new Map<string, [Engine, BusDisplay]>();
  let count = 0;
  const replyTo = (call: Message): Reply | undefined => {
    if (call.member === "CreateEngine") {
      const path = `${IBUS_PATH}/Engine/${++count}`;
      const display = new BusDisplay(bus, path);
      engines.set(path, [createEngine(display), display]);
      return ["o", [path]];
    }
    const found = engines.get(call.path);
    if (call.member === "Destroy") engines.delete(call.path);
    // IBus asks for optional properties, and takes an error for "no".
    return found && call.member !== "Get" ? obey(...found, call) : undefined;
  };
  bus.addMethodHandler((call) => {
    const reply = replyTo(call);
    if (reply) bus.send(Message.newMethodReturn(call, ...reply));
    return reply !== undefined;
  });
}

/** Is an input method of IBus until that ends. It converts in this process, which saves the memory of a second. */
export async function serveIbus(options: IbusOptions): Promise<void> {
  const service = loadService(options);
  const { bus, closed } = await connectToIbus(options.account);
  exportFactory(bus, (display) => new Engine(service, display, options.toggleKey));
  let lastWarning: string | undefined;
  bus.on("message", () => {
    const warning = service.history?.fault;
    if (warning && warning !== lastWarning) options.onWarning(warning);
    lastWarning = warning;
  });
  // An IBus that has started us waits for the name. Any other learns of us from the component.
  if ((await bus.requestName(COMPONENT.name, NameFlag.DO_NOT_QUEUE)) !== RequestNameReply.PRIMARY_OWNER) {
    bus.disconnect();
    throw new InputError("another ime-serve --ibus is running; ibus restart ends it");
  }
  const target = { destination: IBUS, path: IBUS_PATH, interface: IBUS };
  await bus.call(
    new Message({ ...target, member: "RegisterComponent", signature: "v", body: [component()] }),
  );
  await closed;
}
