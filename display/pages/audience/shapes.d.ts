// What /api/audience and /api/commentary send. docs/audience.md says what each field means.

export interface Unsealed {
  rules: string;
  aspect: number;
  clues: string;
  /** The commentator only. */
  solution?: string;
}

export interface Puzzles {
  heat: string | null;
  /** Null until a finalist reaches it. */
  puzzles: (Unsealed | null)[];
}

export interface Result {
  outcome: "solved" | "minor" | "wrong" | "unmarked" | "unfinished" | "frozen";
  /** In a round. */
  points?: number;
  finished_ms?: number | null;
  round?: { points: number; rank: number };
  /** In a heat. */
  solving_ms?: number;
  returns?: number;
}

export interface Earlier {
  where: string;
  title: string;
  points: number | null;
  provisional: boolean;
  field: number;
  solvers: number | null;
  results: Record<number, Result>;
}

export interface Commentary extends Puzzles {
  form: Earlier[][];
}
