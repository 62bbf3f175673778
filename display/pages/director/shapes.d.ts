export interface Health {
  connected: boolean;
  trip_ms: number | null;
  heard_at: number | null;
  waiting: number;
}

export type Screen = Health & { name: string };

export interface Check {
  name: string;
  ok: boolean;
  words: string;
  advice: string;
  page: string;
}

export interface Start {
  kind: "round" | "heat";
  id: string;
  name: string;
  checks: Check[];
}

export interface Survey {
  waiting: { about: string; text: string; link: string; overdue: boolean }[];
  starts: Start[];
  cameras: { desk: number; state: "clear" | "covered" | "lost" | "off" }[];
}

export interface Card {
  competitor: number;
  hands: { hand_ms: number; correct: boolean | null }[];
}
