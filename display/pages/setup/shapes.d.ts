import type { Console } from "../parts/console.js";
import type { View } from "../wire/views.js";

export type Desk = Console<View>;

export interface Puzzle {
  name: string;
  is_link: boolean;
  number: number | null;
  revision: number | null;
  title: string;
  given_title: string | null;
  author: string | null;
  genre: string | null;
  points: (number | null)[];
  waived: boolean;
}

export interface Settings {
  name: string;
  minutes?: number;
  starts?: string | null;
  teams?: boolean;
  bonus_per_minute?: number;
  best_seed?: number;
  finishers?: number;
  minute_s?: number;
  countdown_s?: number;
  time_limit_s?: number | null;
  confirm_correct?: boolean;
  competitors?: number[] | null;
  stagger?: { reference_place: number; spread_s: number } | null;
}

/** A round, a heat or a stage of the play-off. */
export interface List {
  at: string;
  kind: "rounds" | "heats" | "playoff.heats";
  id: string;
  set_up: boolean;
  started: boolean;
  printed: "no" | "stale" | "yes";
  own_booklet: boolean;
  settings: Settings;
  puzzles: Puzzle[];
}

export interface PlayoffSettings {
  format: "ladder" | "bracket" | "heat";
  qualifiers: number;
  /** How many heats a ladder has. */
  rungs: number | null;
  spread_s: number;
  reference_place: number | null;
  best_rounds: number | null;
  replacement: "move-up" | "none";
  minute_s: number;
  countdown_s: number;
  confirm_correct: boolean;
}

export interface Outline {
  name: string;
  roster: string | null;
  people: { number: number; name: string }[];
  competitors: number;
  teams: number;
  lists: List[];
  playoff: { settings: PlayoffSettings; drawn: boolean; started: boolean } | null;
  /** The heats that a draw made. */
  drawn: List[];
}

export interface Overview {
  problems: string[];
  event: Outline | null;
  genres?: string[];
}

export interface Answer {
  problems: string[];
  notices?: string[];
  files?: { name: string; advice: string }[];
}
