/** Links that open directions on a phone. They have no origin, so the phone starts from where it is. */
export const MAP_APPS = ["google", "apple"] as const;

export type MapApp = (typeof MAP_APPS)[number];

/** Google takes 3 waypoints in a phone's browser, and 9 elsewhere. */
export const DEFAULT_LINK_STOPS = 4;
export const MOST_LINK_STOPS = 10;

export function directionsLink(stops: { lat?: number; lon?: number }[], app: MapApp): string {
  const waypoints = stops.map(
    ({ lat = 0, lon = 0 }) => `${Number(lat.toFixed(6))},${Number(lon.toFixed(6))}`,
  );
  const destination = `destination=${waypoints.pop()}`;
  if (app === "apple")
    return `https://maps.apple.com/directions?${[destination, ...waypoints.map((point) => `waypoint=${point}`)].join("&")}&mode=driving`;
  const via = waypoints.length > 0 ? `&waypoints=${waypoints.join("%7C")}` : "";
  return `https://www.google.com/maps/dir/?api=1&${destination}${via}&travelmode=driving`;
}
