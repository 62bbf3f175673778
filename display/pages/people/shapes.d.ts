// What /api/people and /api/people/import answer. display/views/people.py builds them.

import type { Console } from "../parts/console.js";
import type { View } from "../wire/views.js";

export type Desk = Console<View>;

export interface Person {
  number: number;
  name: string;
  country: string;
  team: number | null;
  team_name: string;
  desk: number | null;
  official: boolean;
  categories: string[];
  points: string | null;
  position: number | null;
  change?: string;
}

export interface Team {
  number: number;
  name: string;
  country: string;
  kind: string;
  captain: string;
  desk: number | null;
  change?: string;
}

export interface People {
  competitors: Person[];
  teams: Team[];
  with_results: number[];
  disqualified: number[];
  next_number: number;
  next_team: number;
}

/** With any problems, it has nothing else. */
export interface Report {
  problems: string[];
  digest: string;
  applied: boolean;
  columns: Record<string, string>;
  ignored: string[];
  notes: string[];
  competitors: Person[];
  teams: Team[];
  removed: string[];
  changes: number;
}
