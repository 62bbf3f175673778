// What /api/marking sends. display/views/marking.py builds it.

import type { Scan } from "../wire/views.js";

export type Mark = "right" | "wrong" | "minor_proposed" | "minor";
export type Standing = Mark | "missing" | "doubtful" | "doubled" | "entered_once";

export interface Place {
  entrant: number;
  item: number;
}
export interface Entrant {
  number: number;
  name: string;
  excused: string | null;
  /** The number of the note that says that they were absent. */
  absence: number | null;
  cells: (Standing | null)[];
}
export interface Round {
  id: string;
  name: string;
  open: boolean;
  finalised: boolean;
  minor: boolean;
  second_entry: boolean;
  items: { puzzle: number; title: string; part: number | null; points: number }[];
  entrants: Entrant[];
  counts: Partial<Record<Standing | "unknown", number>>;
  queue: (Place & { standing: Standing })[];
  unknown: number[];
  aside: number[];
  recent: (Place & { mark: Mark; by: string })[];
  obstacles: string[];
}
export interface Stack {
  name: string;
  pages: number;
  read: number;
  done: boolean;
  summary: string;
  troubles: string[];
}
export interface Desk {
  rounds: { id: string; name: string; finalised: boolean }[];
  round: Round | null;
  stacks: Stack[];
  advice: string[];
}
export interface Paper extends Scan {
  source: string;
  puzzle: number | null;
  sheet: number;
  aside: boolean;
  distance: number | null;
}
export interface Answer {
  standing: Standing;
  decision: { mark: Mark; by: string } | null;
  entries: { mark: Mark; by: string; second: boolean }[];
  solution: string;
  scans: Paper[];
}
