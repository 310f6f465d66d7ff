import { type LabelPlacer, middleOf } from "../drawing/labels.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import {
  type Area,
  circle,
  dots,
  type Pixel,
  polyline,
  rectangle,
  type Size,
  stroke,
} from "../drawing/shapes.ts";
import { label, textWidth } from "../drawing/text.ts";
import { inkOn, type Theme } from "../drawing/theme.ts";
import { labelsOf, markOf, type Pin, pinColour } from "./route-map.ts";

/** A pin that is in sight. Its `at` is in pixels. */
export interface ShownPin extends Pin {
  index: number;
  /** It has the first choice of room, and its name shows whatever it covers. */
  leads: boolean;
  /** Its name is worth the room, if there is any. */
  isNamed: boolean;
}

const BADGE = { height: 18, size: 11, padding: 7 };
/** How far from its stop a badge may stand when another is in its way. */
const BADGE_GAPS = [6, 14, 24];
const NAME_GAP = 2;

/** A dot for each stop, in its colour. */
export function drawDots(pins: ShownPin[], radius: number, theme: Theme): Markup {
  const byColour = new Map<string, Pixel[]>();
  for (const pin of pins) {
    const colour = pinColour(pin, theme);
    if (!byColour.has(colour)) byColour.set(colour, []);
    byColour.get(colour)?.push(pin.at);
  }
  return group(
    [...byColour].map(([colour, points]) => [
      dots(points, radius + 1, theme.paper),
      dots(points, radius, colour),
    ]),
  );
}

function badgeSize(pin: Pin): Size {
  return {
    width: Math.max(BADGE.height, textWidth(markOf(pin), BADGE.size) + BADGE.padding),
    height: BADGE.height,
  };
}

/** As many badges as can stand on their stops. The others stand beside theirs, if there is room. */
function placeBadges(pins: ShownPin[], placer: LabelPlacer): [ShownPin, Area][] {
  return pins
    .map((pin) => placer.placeOn(badgeSize(pin), pin.at))
    .flatMap((onStop, i): [ShownPin, Area][] => {
      const pin = pins[i];
      const area = onStop ?? placer.placeBeside(badgeSize(pin), pin.at, BADGE_GAPS, pin.leads);
      return area ? [[pin, area]] : [];
    });
}

function drawBadge(pin: ShownPin, area: Area, isFocused: boolean, theme: Theme): Markup {
  const colour = pinColour(pin, theme);
  const middle = middleOf(area);
  const isHollow = pin.kind === "missed" || (pin.kind === "stop" && pin.route === undefined);
  const paint = isHollow ? { fill: theme.paper, stroke: colour } : { fill: colour, stroke: theme.paper };
  const ink = isHollow ? colour : inkOn(colour);
  return element(
    "g",
    { "data-pin": pin.index },
    isFocused && circle(middle, area.width / 2 + 7, { fill: colour, "fill-opacity": 0.25, class: "focus" }),
    rectangle(area, { ...paint, "stroke-width": 1.3, rx: pin.kind === "start" ? 3 : BADGE.height / 2 }),
    label(markOf(pin), middle, { fill: ink, size: BADGE.size, bold: true, anchor: "middle" }),
  );
}

/** Numbers and then names the stops, as far as there is room. */
export function drawPins(
  pins: ShownPin[],
  focus: number | undefined,
  placer: LabelPlacer,
  theme: Theme,
): Markup {
  const labels = labelsOf(pins);
  const labelOf = new Map(pins.map((pin, i) => [pin, labels[i]]));
  const drawName = ([pin, badge]: [ShownPin, Area]): Markup | undefined => {
    const text = labelOf.get(pin) ?? "";
    const at = placer.placeText(text, middleOf(badge), badge.width / 2 + NAME_GAP, pin.leads);
    const fill = pin.kind === "missed" ? theme.alert : theme.ink;
    return at && label(text, at, { fill, halo: theme.paper, anchor: "middle", bold: pin.leads });
  };
  const leading = placeBadges(
    pins.filter(({ leads }) => leads),
    placer,
  );
  const leadingNames = leading.map(drawName);
  const others = placeBadges(
    pins.filter(({ leads }) => !leads),
    placer,
  );
  const named = others.filter(([{ isNamed }]) => isNamed);
  const badges = [...others, ...leading];
  return group(
    stroke(badges.map(([{ at }, area]) => polyline([at, middleOf(area)])).join(""), theme.muted, 1),
    badges.map(([pin, area]) => drawBadge(pin, area, pin.index === focus, theme)),
    named.map(drawName),
    leadingNames,
  );
}
