// What a command line needs before any map is opened. It imports nothing, so that it costs no start-up time.

export const PROFILE_NAMES = ["car", "bike", "foot"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export const AVOIDABLE = ["ferry", "toll", "motorway"] as const;
export type Avoidable = (typeof AVOIDABLE)[number];

export const STREET_CLASSES = ["water", "ferry", "major", "minor", "service", "path"] as const;
export type StreetClass = (typeof STREET_CLASSES)[number];

export const DEFAULT_MAX_SNAP_METRES = 1000;
/** A place farther than this from its road deserves a warning. */
export const FAR_SNAP_METRES = 250;

export const OSM_CREDIT = "© OpenStreetMap contributors";
export const OSM_LICENCE_URL = "https://www.openstreetmap.org/copyright";

/** Who travels, and how. */
export interface Travel {
  profile: ProfileName;
  avoid: readonly Avoidable[];
  /** Multiplies every speed but a ferry's: 0.8 is slower. */
  speedFactor: number;
}

export interface Monitor {
  /** Each stage has its own label, and runs from 0 to 1. */
  onProgress?(fraction: number, label: string): void;
  /** When it aborts, the work rejects with its reason. */
  signal?: AbortSignal;
}

export interface RoadOptions extends Partial<Travel>, Monitor {
  maxSnapMetres?: number;
  /** By default every core. */
  threads?: number;
  /** Without one, nothing is cached. */
  cacheFolder?: string;
}
