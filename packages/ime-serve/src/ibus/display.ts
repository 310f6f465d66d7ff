import { Message, type MessageBus } from "@jellybrick/dbus-next";
import { textOf } from "@karakuri/ime";
import type { Menu, Preedit, Screen } from "../session/screen.ts";
import type { Display } from "./engine.ts";
import { lookupTable, modeProperty, preeditText, propertyList, text } from "./objects.ts";

/** `IBUS_ENGINE_PREEDIT_COMMIT`: when the focus leaves or the user clicks, the preedit becomes text. */
const COMMIT_ON_LEAVING = 1;

/** The candidate window opens at the cursor, so that stands before the segment in focus. */
function cursorOf({ segments, focus, cursor }: Preedit): number {
  return focus === undefined ? cursor : [...textOf(segments.slice(0, focus))].length;
}

/** Draws through the signals of one engine. */
export class BusDisplay implements Display {
  private showsMenu = false;

  constructor(
    private readonly bus: MessageBus,
    private readonly path: string,
  ) {}

  show({ committed, preedit, menu }: Screen): void {
    if (committed) {
      // Should the application move the focus on a commit, a preedit that was still there would be typed twice.
      this.clearPreedit();
      this.emit("CommitText", "v", text(committed));
    }
    if (preedit)
      this.emit(
        "UpdatePreeditText",
        "vubu",
        preeditText(preedit),
        cursorOf(preedit),
        true,
        COMMIT_ON_LEAVING,
      );
    else if (!committed) this.clearPreedit();
    this.showMenu(menu);
  }

  showMode(isOn: boolean): void {
    // IBus forgets the properties whenever the focus moves, and GNOME redraws only on an update.
    this.emit("RegisterProperties", "v", propertyList([modeProperty(isOn)]));
    this.emit("UpdateProperty", "v", modeProperty(isOn));
  }

  /** Asks the application to tell of the text round its cursor from now on. */
  requireSurroundingText(): void {
    this.emit("RequireSurroundingText");
  }

  private clearPreedit(): void {
    this.emit("UpdatePreeditText", "vubu", text(""), 0, false, 0);
  }

  private showMenu(menu: Menu | undefined): void {
    if (menu) {
      const footer = menu.focus === undefined ? "Tabで選択" : `${menu.focus + 1} / ${menu.size}`;
      this.emit("UpdateLookupTable", "vb", lookupTable(menu), true);
      this.emit("UpdateAuxiliaryText", "vb", text(footer), true);
    } else if (this.showsMenu) {
      this.emit("HideLookupTable");
      this.emit("HideAuxiliaryText");
    }
    this.showsMenu = menu !== undefined;
  }

  private emit(name: string, signature = "", ...body: unknown[]): void {
    this.bus.send(Message.newSignal(this.path, "org.freedesktop.IBus.Engine", name, signature, body));
  }
}
