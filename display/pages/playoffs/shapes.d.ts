// What GET /api/playoffs sends. display/views/playoffs.py builds it.

export interface Person {
  competitor: number;
  name: string;
}

export interface Contender {
  rank: number;
  name: string;
  competitor: number | null;
  points: string;
  seed: number | null;
  withdrawn: boolean;
}

export interface Lineup {
  id: string;
  name: string;
  phase: "ready" | "running" | "paused" | "ended" | null;
  opened: boolean;
  complete: boolean;
  upset: boolean;
  lanes: { desk: number; name: string; start: string; place: number | null }[];
}

export interface Playoff {
  format: string | null;
  drawn: boolean;
  begun: boolean;
  outdated: boolean;
  drawable: boolean;
  warnings: string[];
  changes: string[];
  ties: Person[][];
  table: Contender[];
  heats: Lineup[];
  ranking: (Person & { place: number })[];
}
