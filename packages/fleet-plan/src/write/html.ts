import type { Fleet, FleetRoute, FleetStep } from "@karakuri/core/records/fleet";
import { durationText, timeText } from "@karakuri/core/records/fleet-wording";
import { oneLine } from "@karakuri/places";
import { headingKey } from "@karakuri/table";
import { STYLE } from "./html-style.ts";
import { DEFAULT_LINK_STOPS, directionsLink, type MapApp, MOST_LINK_STOPS } from "./links.ts";
import { balanceText, isStop, loadsText, numbered, planFacts, routeFacts, windowsText } from "./steps.ts";

/** The sheet's columns that a driver needs, by their headings' keys. */
const ADDRESS = /(?<!mail|ip)address|^(?:street|city|town|post(?:al)?code|zip(?:code)?|住所|郵便番号)/;
const PHONE = /phone|^(?:tel|mobile|cell|電話)/;
const NOTES =
  /notes?$|instructions?$|^(?:comments?|remarks?|contact(?:name)?|order(?:id|no|number)?|備考|メモ)$/;

const VERBS: Partial<Record<FleetStep["kind"], string>> = {
  start: "Leave",
  reload: "Reload at",
  end: "End at",
};

export interface SheetStyle {
  maps?: MapApp;
  /** How many stops one link leads through, up to 10. */
  linkStops?: number;
}

type Numbered = ReturnType<typeof numbered>;

function escaped(text: string): string {
  return oneLine(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** An element round some text, or nothing if there is no text. */
function element(tag: string, text: string | undefined, className?: string): string {
  return text ? `<${tag}${className ? ` class="${className}"` : ""}>${escaped(text)}</${tag}>` : "";
}

function link(href: string, text: string): string {
  return `<a href="${escaped(href)}">${escaped(text)}</a>`;
}

/** One page that needs no network and runs no script: an overview, then a sheet for each driver. */
export function toHtml(fleet: Fleet, style: SheetStyle = {}): string {
  const title = fleet.name ? `Routes for ${fleet.name.replace(/^.*[/\\]/, "")}` : "Routes";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="referrer" content="no-referrer">
${element("title", title)}
<style>${STYLE}</style>
</head>
<body${fleet.clock === "unix" ? ' class="dated"' : ""}>
${element("h1", title)}
${overview(fleet)}
${fleet.routes.map((route, i) => `<section id="route-${i + 1}">\n${driverSheet(route, fleet, style)}\n</section>`).join("\n")}
</body>
</html>
`;
}

function overview(fleet: Fleet): string {
  const list = (title: string, items: string[]): string =>
    items.length > 0
      ? `${element("h3", title, "fault")}<ul class="index">${items.map((item) => `\n<li>${item}</li>`).join("")}</ul>`
      : "";
  const routes = fleet.routes.map(
    (route, i) =>
      `\n<li>${link(`#route-${i + 1}`, route.vehicle)}${element("p", routeFacts(route, fleet).join(" · "), "quiet")}</li>`,
  );
  return [
    element("p", planFacts(fleet).join(" · ")),
    element("p", balanceText(fleet), "quiet"),
    smallPrint(fleet),
    `<ul class="index">${routes.join("")}</ul>`,
    list(
      "Not served",
      fleet.unserved.map(({ name, detail }) => element("b", name) + element("p", detail)),
    ),
    list(
      "Broken limits",
      (fleet.violations ?? []).map(({ detail }) => escaped(detail)),
    ),
  ].join("");
}

function smallPrint({ estimated, credit }: Fleet): string {
  return element("p", estimated ? "Times are estimates, made without a street map." : credit, "quiet");
}

function driverSheet(
  route: FleetRoute,
  fleet: Fleet,
  { maps = "google", linkStops = DEFAULT_LINK_STOPS }: SheetStyle,
): string {
  const steps = numbered(route);
  const targets = steps.filter(({ step }) => step.kind !== "start" && step.lat !== undefined);
  const runLength = Math.max(1, Math.min(MOST_LINK_STOPS, Math.floor(linkStops)));
  const runs = new Map<FleetStep, Numbered>();
  for (let i = 0; i < targets.length; i += runLength)
    runs.set(targets[i].step, targets.slice(i, i + runLength));
  const items = steps.map(
    ({ step, number }) => runItem(runs.get(step) ?? [], maps) + stepItem(step, number, fleet, maps),
  );
  return [
    element("h2", route.vehicle),
    element("p", routeFacts(route, fleet).join(" · ")),
    smallPrint(fleet),
    `<ol>\n${items.join("\n")}\n</ol>`,
    ...loadingLists(steps, fleet),
  ].join("\n");
}

function runItem(run: Numbered, maps: MapApp): string {
  if (run.length < 2) return "";
  const [first, last] = [run[0], run[run.length - 1]].map(({ step, number }) => number ?? step.name);
  const href = directionsLink(
    run.map(({ step }) => step),
    maps,
  );
  return `<li class="run">${link(href, `Directions: ${first} to ${last}`)}</li>\n`;
}

function cellsHeaded({ properties = {}, name }: FleetStep, heading: RegExp): string[] {
  return Object.entries(properties)
    .filter(([field]) => heading.test(headingKey(field)))
    .map(([, value]) => String(value ?? "").trim())
    .filter((cell) => cell !== "" && cell !== name);
}

function phoneLink(cell: string): string {
  const number = cell.normalize("NFKC").replace(/\(0\)|[\s().-]/g, "");
  return `<p>${/^\+?\d{3,15}$/.test(number) ? link(`tel:${number}`, cell) : escaped(cell)}</p>`;
}

function stepItem(step: FleetStep, number: number | undefined, fleet: Fleet, maps: MapApp): string {
  const { kind, name, wait, service } = step;
  const tick = number === undefined ? "<span></span>" : `<label><input type="checkbox">${number}</label>`;
  const window = windowsText(step, fleet);
  const who = [
    element("b", [VERBS[kind], name].filter(Boolean).join(" ")),
    element("p", cellsHeaded(step, ADDRESS).join(", ")),
    ...cellsHeaded(step, PHONE).map(phoneLink),
    ...cellsHeaded(step, NOTES).map((note) => element("p", note, "quiet")),
  ];
  const [unloaded, loaded, onBoard] = [step.delivery, step.pickup, step.load].map((amounts) =>
    loadsText(amounts, fleet),
  );
  const stay = [
    wait > 0 && `wait ${durationText(wait, fleet)}`,
    service > 0 && `takes ${durationText(service, fleet)}`,
    step.ferry && "by ferry",
  ];
  const what = [
    element("p", window && `Window ${window}`),
    element("p", unloaded && `Deliver ${unloaded}`),
    element("p", loaded || kind === "pickup" ? `Pick up ${loaded}` : ""),
    element("p", step.shipment && `Shipment ${step.shipment}`),
    element("p", VERBS[kind] && onBoard && `On board ${onBoard}`),
    element("p", stay.filter(Boolean).join(", "), "quiet"),
  ];
  const map = step.lat === undefined ? "" : link(directionsLink([step], maps), "Map");
  const time = element("b", timeText(step.arrival, fleet).replace("T", " "), "time");
  return `<li class="step${isStop(step) ? "" : " other"}">${tick}${time}<div>${who.join("")}</div><div>${what.join("")}</div><div class="links">${map}</div></li>`;
}

/** For each trip, what comes from the depot, with the last stop's goods first. */
function loadingLists(steps: Numbered, fleet: Fleet): string[] {
  const trips: Numbered[] = [];
  for (const item of steps) {
    const { kind, shipment } = item.step;
    if (kind === "start" || kind === "reload") trips.push([]);
    else if (kind === "delivery" && shipment === undefined) trips[trips.length - 1].unshift(item);
  }
  return trips.map((trip, i) => {
    if (trip.length === 0) return "";
    const items = trip.map(
      ({ step, number }) =>
        `<li><label><input type="checkbox"><b>${number}</b>${element("span", step.name)}${element("span", loadsText(step.delivery, fleet), "quiet")}</label></li>`,
    );
    const title = `Loading list${trips.length > 1 ? ` for trip ${i + 1}` : ""}: last stop first`;
    return `${element("h3", title)}<ol class="loading">\n${items.join("\n")}\n</ol>`;
  });
}
