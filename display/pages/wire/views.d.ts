// What the server sends. docs/feed.md says what each field means.

export type Command = Record<string, unknown>;
export type Verdict = "correct" | "incorrect";

export interface Lane {
  competitor: number;
  name: string;
  country: string;
  seed: number;
  desk: number;
  stagger_ms: number;
  starts_at: number | null;
  status: "ready" | "solving" | "judging" | "finished" | "withdrawn" | "stopped";
  solved: number;
  on: number;
  returns: number[];
  splits: (number | null)[];
  penalty_ms: number;
  hand_at: number | null;
  release_at: number | null;
  last: { submission: number; puzzle: number; verdict: Verdict; at: number } | null;
  finished_at: number | null;
  rank: number;
  place: number | null;
  provisional: boolean;
  tied: boolean;
  /** Staff only. */
  puzzle?: number | null;
  submission?: number | null;
  scan?: { id: number; status: "reading" | "readable" | "unreadable"; reason: string } | null;
  /** The director only. */
  lost_ms?: number;
  credit_ms?: number;
}

export interface Heat {
  id: string;
  name: string;
  phase: "ready" | "running" | "paused" | "ended";
  settled: boolean;
  started_at: number | null;
  paused_at: number | null;
  ends_at: number | null;
  ended_at: number | null;
  judging_ms: number;
  finishers: number;
  puzzles: { title: string }[];
  lanes: Lane[];
}

export interface RoundClock {
  id: string;
  name: string;
  phase: "ready" | "running" | "paused" | "ended";
  length_ms: number;
  extra_ms: number;
  leave_ms: number;
  ends_at: number | null;
  paused_at: number | null;
}

export interface Cue {
  screen: string;
  scene: string;
  desks: number[];
  table: string;
}

export interface Step {
  place: number;
  at: number;
  winners: {
    id: number;
    name: string;
    country: string;
    points: number | null;
    was: number | null;
  }[];
}

export interface Slot {
  id: string;
  name: string;
  starts: string;
  length_ms: number;
  teams: boolean;
  phase: RoundClock["phase"];
}

export interface Show {
  cues: Cue[];
  mistakes: boolean;
  announcement: { text: string; at: number; until: number | null } | null;
  edition: string;
  frozen: boolean;
  playoff: boolean;
  tables: { key: string; title: string; steps: Step[] }[];
  schedule: Slot[];
}

export interface View {
  role: string;
  event: { name: string };
  heat: Heat | null;
  show: Show;
  /** Only in an event with rounds. */
  round?: RoundClock | null;
  next_round?: { name: string; starts: string } | null;
}

export interface Doubt {
  site: string;
  box: [number, number, number, number];
}

export interface Scan {
  id: number;
  verdict: Verdict | "reading" | "review" | "unreadable";
  reason: string;
  /** How the marks were taken. Empty for the usual way. */
  notation: string;
  photo: string;
  straightened: string | null;
  overlay: string | null;
  /** Pages that were not read, and may hold this answer drawn again. */
  beside: string[];
  doubts: Doubt[];
  faults: string[];
}

export interface Sheet {
  submission: number;
  competitor: number;
  name: string;
  puzzle: number;
  title: string;
  attempt: number;
  hand_at: number;
  release_at: number;
  needs_judge: boolean;
  decision: { verdict: Verdict; by: string } | null;
  solution: string | null;
  scans: Scan[];
}

export interface JudgeView extends View {
  opened: boolean;
  sheets: Sheet[];
}

export interface Device {
  id: number;
  role: string;
  label: string;
  desks: number[];
  connected: boolean;
}

export interface DirectorView extends JudgeView {
  devices: Device[];
  history: { seq: number; at: number; by: string; text: string; undo: Command | null }[];
  rulings: {
    sheets: {
      submission: number;
      competitor: number;
      title: string;
      handed_in: string;
      verdict: Verdict;
    }[];
    puzzles: number[];
    reserves: string[];
  } | null;
  questions: { text: string; answers: { label: string; command: Command }[] }[];
}
