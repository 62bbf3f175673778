// What GET /api/bulletin gives. docs/screens.md says what each field means.

export interface Entry {
  id: number;
  name: string;
  country: string;
  team: string;
  categories: string[];
  total: number;
  rounds: (number | null)[];
  rank: number | null;
  official: number | null;
  final: number | null;
}

export interface Seat {
  name: string;
  country: string;
  seed: number;
  stagger_ms: number;
  place: number | null;
  won: boolean;
}

export interface Match {
  id: string;
  name: string;
  feeders: string[];
  phase: "undrawn" | "bye" | "ready" | "running" | "paused" | "ended";
  seeds: number[];
  seats: Seat[];
  awaited: string[];
}

export interface Ladder {
  format: "ladder" | "heat" | "bracket";
  stages: { name: string; heats: Match[] }[];
}

export interface Bulletin {
  frozen: boolean;
  ladder: Ladder | null;
  tie_breaks: string;
  rounds: { id: string; name: string; teams: boolean; provisional: boolean }[];
  people: Entry[];
  teams: Entry[];
}

/** An entry with its place in one table. The disqualified have none. */
export interface Placed {
  place: number | null;
  entry: Entry;
}
