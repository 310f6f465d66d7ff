import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type KeyInput, launch, type Page } from "puppeteer-core";
import { afterAll, expect, type TestContext } from "vitest";
import { needs } from "../../../../test/support/programs.ts";
import { workFolder } from "../../../../test/support/run.ts";
import { type AnyRecord, plotHtml } from "../index.ts";

export interface Screen {
  name: string;
  program: "chromium" | "firefox-esr";
  viewport: { width: number; height: number; hasTouch?: boolean };
}

export const DESKTOP: Screen = {
  name: "Chromium",
  program: "chromium",
  viewport: { width: 1280, height: 800 },
};
export const PHONE: Screen = {
  ...DESKTOP,
  name: "a phone",
  viewport: { width: 390, height: 720, hasTouch: true },
};
export const FIREFOX: Screen = { ...DESKTOP, name: "Firefox", program: "firefox-esr" };

type Point = [x: number, y: number];

const REST_MILLISECONDS = 200;

/** Animations wait for Play. Chromium's sandbox cannot start in a container. */
const SETTINGS = {
  chromium: { args: ["--force-prefers-reduced-motion", "--no-sandbox", "--enable-unsafe-swiftshader"] },
  "firefox-esr": { browser: "firefox", extraPrefsFirefox: { "ui.prefersReducedMotion": 1 } },
} satisfies Record<string, Parameters<typeof launch>[0]>;

/** A new tab costs more than most tests, so each browser has one. */
const tabs = new Map<string, Promise<Page>>();
afterAll(async () => {
  for (const tab of tabs.values()) await (await tab).browser().close();
});

function tabFor(context: TestContext, { program }: Screen): Promise<Page> {
  const options = { executablePath: needs(context, program), timeout: 0, ...SETTINGS[program] };
  const tab = tabs.get(program) ?? launch(options).then((browser) => browser.newPage());
  tabs.set(program, tab);
  return tab;
}

/** The selector of a control. */
export const named = (name: string): string => `[aria-label="${name}"]`;

/** A page as its reader has it: by mouse, or by touch where the screen has that. */
export class Reader {
  constructor(
    readonly page: Page,
    private readonly viewport: Screen["viewport"],
  ) {}

  async settle(): Promise<void> {
    await this.page.evaluate(async () => {
      while (!document.querySelector("main[aria-busy=false]")) await new Promise(requestAnimationFrame);
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    });
  }

  /** The middle of the first element that a selector finds. */
  middleOf(selector: string): Promise<Point> {
    return this.page.$eval(selector, (element): Point => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    });
  }

  async tap(selector: string): Promise<void> {
    const at = await this.middleOf(selector);
    await (this.viewport.hasTouch ? this.page.touchscreen.tap(...at) : this.page.mouse.click(...at));
    await this.settle();
  }

  /** Taps the button of this name. */
  press(name: string): Promise<void> {
    return this.tap(`::-p-xpath(//button[@aria-label="${name}" or text()="${name}"])`);
  }

  async key(key: KeyInput, selector?: string): Promise<void> {
    if (selector) await this.page.focus(selector);
    await this.page.keyboard.press(key);
    await this.settle();
  }

  /** Gives a list, a slider or a box a value, as a mouse or a finger would. */
  async set(name: string, value: string): Promise<void> {
    await this.page.$eval(
      named(name),
      (control, value) => {
        Object.assign(control as HTMLElement, { value }).focus();
        for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
      },
      value,
    );
    await this.settle();
  }

  value(name: string): Promise<string> {
    return this.page.$eval(named(name), (control) => (control as HTMLInputElement).value);
  }

  async drag(from: Point, ...path: Point[]): Promise<void> {
    const { mouse, touchscreen } = this.page;
    if (this.viewport.hasTouch) {
      const finger = await touchscreen.touchStart(...from);
      for (const point of path) await finger.move(...point);
      // A finger that leaves at speed starts a fling, and Chromium takes the next tap as its end.
      await setTimeout(REST_MILLISECONDS);
      await finger.end();
    } else {
      await mouse.move(...from);
      await mouse.down();
      for (const point of path) await mouse.move(...point);
      await mouse.up();
    }
    await this.settle();
  }

  /** Pinches about a point, with one finger still, or turns the wheel there. */
  async zoom([x, y]: Point, factor: number): Promise<void> {
    const { mouse, touchscreen } = this.page;
    if (this.viewport.hasTouch) {
      const still = await touchscreen.touchStart(x, y);
      const moving = await touchscreen.touchStart(x, y + 40);
      await moving.move(x, y + 40 * factor);
      await moving.end();
      await still.end();
    } else {
      await mouse.move(x, y);
      await mouse.wheel({ deltaY: Math.round(-300 * Math.log2(factor)) });
    }
    await this.settle();
  }

  /** A screenshot of the figure, to compare with another. */
  async picture(): Promise<string> {
    await this.settle();
    const clip = (await (await this.page.$("main"))?.boundingBox()) ?? undefined;
    return this.page.screenshot({
      clip,
      captureBeyondViewport: false,
      optimizeForSpeed: true,
      encoding: "base64",
    });
  }

  /** The text and the box of each element that a selector finds. */
  boxes(selector = "main svg text"): Promise<(DOMRect & { text: string })[]> {
    return this.page.$$eval(selector, (all) =>
      all.map((element) => ({ text: element.textContent, ...element.getBoundingClientRect().toJSON() })),
    );
  }

  async texts(selector?: string): Promise<string[]> {
    return (await this.boxes(selector)).map(({ text }) => text);
  }

  /** The texts that are too small, off the side of the screen, or over another. */
  async illegible(selector?: string): Promise<string[]> {
    const boxes = await this.boxes(selector);
    const overlap = (a: DOMRect, b: DOMRect): boolean =>
      a !== b && a.left + 4 < b.right && b.left + 4 < a.right && a.top + 6 < b.bottom && b.top + 6 < a.bottom;
    const isOff = ({ left, right }: DOMRect): boolean => left < 0 || right > this.viewport.width;
    return boxes
      .filter((a) => a.height < 11 || isOff(a) || boxes.some((b) => overlap(a, b)))
      .map(({ text }) => text);
  }
}

/** Opens records' page from a file. The test fails if the page logs an error or makes a request. */
export async function open(
  context: TestContext,
  screen: Screen,
  records: AnyRecord[],
  { webgl = true } = {},
): Promise<Reader> {
  const page = await tabFor(context, screen);
  const path = join(workFolder(), "plot.html");
  writeFileSync(path, await plotHtml(records));
  const url = pathToFileURL(path).href;
  const complaints: unknown[] = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error));
  page.on("request", (request) => [url, "data:,"].includes(request.url()) || complaints.push(request.url()));
  const setUp = await page.evaluateOnNewDocument((webgl) => {
    if (!webgl) HTMLCanvasElement.prototype.getContext = (): null => null;
  }, webgl);
  context.onTestFinished(async () => {
    for (const event of ["console", "pageerror", "request"] as const) page.off(event);
    await page.removeScriptToEvaluateOnNewDocument(setUp.identifier);
    await page.goto("about:blank");
    expect(complaints).toEqual([]);
  });
  await page.setViewport(screen.viewport);
  await page.goto(url, { timeout: 0 });
  const reader = new Reader(page, screen.viewport);
  await reader.settle();
  return reader;
}
