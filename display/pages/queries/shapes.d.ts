// What display/views/queries.py and display/views/trace.py send.

import type { Console } from "../parts/console.js";
import type { View } from "../wire/views.js";

export type Desk = Console<View>;

export interface Step {
  text: string;
  by: string;
  at: number;
}

export interface Query {
  number: number;
  round: string;
  entrant: number;
  item: number | null;
  about: string;
  stage: "raised" | "rejected" | "supported" | "appealed" | "upheld" | "dismissed" | "withdrawn";
  open: boolean;
  steps: (Step & { stage: Query["stage"] })[];
}

export interface Round {
  id: string;
  name: string;
  teams: boolean;
  finalised: boolean;
  returned: boolean;
  closes_at: number | null;
  minor: boolean;
}

export interface Entrant {
  number: number;
  name: string;
  is_team: boolean;
}

export interface Overview {
  rounds: Round[];
  entrants: Entrant[];
  queries: Query[];
  corrections: (Step & { number: number; about: string; undone: boolean })[];
  captains: { team: number; name: string; grant: number | null }[];
}

export interface Item {
  item: number;
  title: string;
  worth: number;
  mark: "right" | "wrong" | "minor" | "minor_proposed" | null;
  ruling: "void" | "credited" | null;
  scans: { picture: string; at: number; caption: string }[];
  reading: string | null;
  solution: string | null;
  steps: Step[];
}

export interface Booklet {
  round: string;
  entrant: number;
  name: string;
  score: { points: string; bonus: string; floor_bonus: string; total: string };
  finished_ms: number | null;
  notes: string[];
  items: Item[];
}

export interface Preview {
  seal: string;
  marks: { name: string; before: string | null; after: string | null }[];
  moves: { name: string; total: string[]; rank: (number | null)[]; official: (number | null)[] }[];
  unsure: string[];
  warnings: string[];
}
