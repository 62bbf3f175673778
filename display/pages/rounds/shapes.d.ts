// What GET /api/rounds sends.

import type { Console } from "../parts/console.js";
import type { Command, RoundClock, View } from "../wire/views.js";

export interface Seat {
  entrant: number;
  name: string;
  desk: number | null;
  phase: number;
  finished_ms: number | null;
  may_leave: boolean;
  doubted: { ms: number; why: string } | null;
  absent: boolean;
  disqualified: boolean;
  notes: { note: number; conduct: string; reason: string; by: string; round_ms: number }[];
}

export interface Run {
  entrant: number;
  name: string;
  session: number;
  steps: number;
  failed: boolean;
  over: boolean;
  ms: number | null;
  place: number | null;
  bonus: number;
}

export interface Floor {
  steps: number;
  qualifiers: { entrant: number; name: string; ms: number; tied: boolean }[];
  undecided: number;
  outdated: boolean;
  sessions: { session: number; started_at: number | null; over: boolean }[];
  runs: Run[];
}

export interface Round extends RoundClock {
  phases: number;
  down_ms: number | null;
  desks: Seat[];
  floor: Floor | null;
}

export interface Rounds {
  schedule: (RoundClock & { starts: string; teams: boolean })[];
  round: Round | null;
}

export interface Desk extends Console<View> {
  round: Round;
  directs: boolean;
  /** Gives a command about the round on show. */
  send: (command: Command) => Promise<unknown>;
}
