// Do not edit: `make types` writes this from the Python types, which have the comments.

export type Command =
  | { kind: "add_answer"; round: string; puzzle: number; digest: string;
      answer: Record<string, Record<string, number | string>> }
  | { kind: "adjust_totals"; entrants: number[]; points: number | string; reason: string }
  | { kind: "announce"; text: string; for_ms?: number | null }
  | { kind: "answer_query"; query: number; text: string; agree: boolean }
  | { kind: "appeal_query"; query: number; text: string }
  | { kind: "apply_referral"; referral: number }
  | { kind: "break_seeding_tie"; order: number[] }
  | { kind: "change_people"; competitors?: Competitor[]; teams?: Team[]; remove?: number[];
      new?: boolean }
  | { kind: "clear_announcement" }
  | { kind: "confirm_key"; puzzle: number; digest: string }
  | { kind: "correct_puzzle"; round: string; item: number; remedy: Remedy; reason: string;
      marks?: Record<number, Outcome>; like?: number | null; unsure?: number[];
      answer?: Record<string, Record<string, number | string>> | null; detail?: Detail | null }
  | { kind: "credit_time"; heat: string; competitor: number; credit_ms?: number | null;
      reason?: string }
  | { kind: "cue_scene"; screen?: string; scene: Scene; desks?: number[]; table?: string }
  | { kind: "decide_mark"; points?: number | string | null; solved?: number | number[] | null;
      blank?: boolean; sure?: boolean; round: string; entrant: number; item: number; mark: Outcome }
  | { kind: "decide_query"; query: number; text: string; uphold: boolean }
  | { kind: "decide_sheet"; attempt: number; correct: boolean }
  | { kind: "decide_tie"; heat: string; order: number[] }
  | { kind: "declare_finished"; round: string; entrant: number; tapped_at?: number | null }
  | { kind: "dismiss_referral"; referral: number }
  | { kind: "disqualify"; entrant: number; reason?: string }
  | { kind: "distrust_scanner"; round: string; puzzle: number; distrust?: boolean }
  | { kind: "draw_floor_final"; round: string; tie_order?: number[] }
  | { kind: "draw_playoff"; despite_warnings?: boolean }
  | { kind: "end"; heat?: string | null; round?: string | null; reason?: string }
  | { kind: "end_floor_session"; round: string; session: number }
  | { kind: "enter_finish_time"; round: string; entrant: number; time: string; left?: boolean }
  | { kind: "enter_marks"; round: string; entrant: number; marks: Record<number, Outcome>;
      points?: Record<number, number | string>; details?: Record<number, Detail>; second?: boolean }
  | { kind: "enter_stopwatch"; heat: string; cards: Card[]; over?: boolean }
  | { kind: "finalise_round"; round: string }
  | { kind: "freeze_standings" }
  | { kind: "give_spare"; spare: number; competitor: number }
  | { kind: "give_up_on_phone"; round: string; grant: number }
  | { kind: "hand_in_phase"; round: string; entrant: number; tapped_at?: number | null;
      phase: number }
  | { kind: "identify_page"; scan: number; alone?: boolean; entrant: number; puzzle: number;
      others?: number[]; was?: number | null }
  | { kind: "issue_copy"; heat: string; competitor: number }
  | { kind: "judge_floor_step"; round: string; entrant: number; step: number;
      correct?: boolean | null; cells?: string; tapped_at?: number | null }
  | { kind: "judge_screenful"; round: string; replies: Looked[] }
  | { kind: "make_cut"; round: string; despite_warnings?: boolean }
  | { kind: "move_list"; at: string; place?: number | null; renumber?: boolean }
  | { kind: "move_puzzle"; at: string; puzzle: number; place?: number | null }
  | { kind: "name_event"; name: string }
  | { kind: "name_marks"; round: string; puzzle: number; digest: string; marks: string }
  | { kind: "note_conduct"; round: string; entrant: number; conduct: Conduct; reason?: string }
  | { kind: "open_puzzles"; heat: string }
  | { kind: "overrule"; attempt: number; correct: boolean; reason?: string }
  | { kind: "pause"; heat?: string | null; round?: string | null }
  | { kind: "pick_puzzle"; turn: string; puzzle: number }
  | { kind: "raise_hand"; heat: string; competitor: number; tapped_at?: number | null;
      puzzle?: number | null }
  | { kind: "raise_query"; round: string; entrant: number; item?: number | null; text: string }
  | { kind: "record_hint"; round: string; entrant: number; item: number }
  | { kind: "remedy"; attempt: number; remedy: "solve_again" | "penalty" | "let_stand";
      penalty_ms?: number; reason?: string }
  | { kind: "remove_playoff" }
  | { kind: "reopen"; heat?: string | null; round?: string | null }
  | { kind: "reopen_marking"; round: string }
  | { kind: "resume"; heat?: string | null; round?: string | null }
  | { kind: "return_booklets"; round: string }
  | { kind: "reveal_place"; table: string; place: number }
  | { kind: "reveal_standings" }
  | { kind: "revoke_access"; grant: number }
  | { kind: "rule_on_agreement"; round: string; puzzle: number; digest: string; agreement: string;
      ruling: KeyRuling }
  | { kind: "set_extra_time"; heat?: string | null; round?: string | null; extra_ms: number }
  | { kind: "set_heat"; heat?: string | null; settings: ListedHeatSettings }
  | { kind: "set_page_aside"; scan: number; alone?: boolean; aside?: boolean }
  | { kind: "set_parts"; at: string; puzzle: number; parts?: Parts | null }
  | { kind: "set_playoff"; settings?: PlayoffSettings; rungs?: number | null;
      stages?: Record<string, StageSettings>; order?: string[] | null; written?: string | null }
  | { kind: "set_round"; round?: string | null; settings: RoundSettings }
  | { kind: "set_tie_breaks"; tie_breaks: string[] }
  | { kind: "set_totals"; settings: TotalSettings }
  | { kind: "settle_finish_time"; round: string; entrant: number; accept: boolean }
  | { kind: "settle_minor"; round: string; entrant: number; item: number; confirm: boolean }
  | { kind: "settle_outage"; heat?: string | null; round?: string | null; played_on: boolean;
      counted?: boolean }
  | { kind: "settle_tap"; attempt: number; accept: boolean }
  | { kind: "show_mistakes"; shown: boolean }
  | { kind: "start"; heat?: string | null; round?: string | null; countdown_ms?: number | null }
  | { kind: "start_floor_session"; round: string; session: number }
  | { kind: "stop_waiting"; heat: string }
  | { kind: "take_back_spare"; spare: number }
  | { kind: "time_floor_run"; round: string; entrant: number; time: string }
  | { kind: "type_score"; round: string; entrant: number; points: number | string | null;
      all_right?: boolean; sure?: boolean }
  | { kind: "undo"; step: string }
  | { kind: "use_reserve"; heat: string; puzzle: number; keep_solved?: boolean; reason?: string }
  | { kind: "withdraw"; heat: string; competitor: number; reason?: string }
  | { kind: "withdraw_qualifier"; competitor: number; reason?: string }
  | { kind: "withdraw_query"; query: number; text?: string }
export type CommandOf<K extends Command["kind"]> = Extract<Command, { kind: K }>;

// display.health
export type Health = { connected: boolean; trip_ms: number | null; heard_at: number | null;
  waiting: number };
export type Screen = Health & { name: string; shared: boolean };
// display.views.agreement
export type KeyQuestion = { case: "against" | "offered" | "confirms" | "trap" | "unread";
  item: number; puzzle: number; digest: string; agreement: string; text: string;
  answer: string | null; key: string | null; scans: string[]; marks: string };
// display.views.answer
export type TypedMark = { mark: Outcome; words: string; by: string; second: boolean };
export type SecondAnswer = { answer: Record<string, Record<string, number | string>>;
  digest: string; reading: string; scan: string };
export type Answer = { standing: Outcome | Gap; note: string; detail: string;
  proposal: Proposal | null; second: SecondAnswer | null; decision: Decision | null;
  entries: TypedMark[]; solution: string; scans: BookletScan[] };
// display.views.booklets
export type Leaf = { width: number; height: number; picture: string };
export type Region = { page: number; box: [number, number, number, number] };
export type DraftGrid = { box: [number, number, number, number]; rows: number; columns: number;
  walls: number[][] };
export type DraftMark = { site: number[]; value: number | string };
export type DraftLayer = { kind: Kind; need: string; marks: DraftMark[] };
export type Draft = { puzzle: number; digest: string; title: string; points: number | null;
  checked: "no_key" | "not_a_grid" | "unsure" | "sure" | "confirmed" | "by_eye" | "proved" | "example";
  doubts: string[]; area: Region | null; grid: DraftGrid | null; layers: DraftLayer[];
  unsure: number[][]; solution: Region | null; joined: number; attached: string };
export type BookletToCheck = { name: string; scored: boolean; started: boolean; pages: Leaf[];
  solutions: Leaf[]; drafts: Draft[]; step: string | null };
// display.views.bulletin
export type Column = { id: string; label: string; name: string; teams: boolean;
  provisional: boolean };
export type Standing = { id: number; name: string; country: string; team: string;
  categories: string[]; total: number; rounds: (number | null)[]; rank: number | null;
  official: number | null; final: number | null; counted?: (number | null)[]; remarks?: string };
export type Bulletin = { frozen: boolean; tie_breaks: string; rules?: string; rounds: Column[];
  people: Standing[]; teams: Standing[]; ladder: Ladder | null };
// display.views.commentary
export type Unsealed = { rules: string; aspect: number; clues: string; solution?: string };
export type RoundResult = { points: number; rank: number };
export type Result =
  { outcome: "solved" | "minor" | "wrong" | "unmarked" | "unfinished" | "frozen"; points?: number;
  finished_ms?: number | null; round?: RoundResult; solving_ms?: number; returns?: number };
export type Earlier = { where: string; title: string; points: number | null; provisional: boolean;
  field: number; solvers: number | null; results: Record<number, Result> };
// display.views.desks
export type Legibility = { id: number; status: "reading" | "readable" | "unreadable";
  reason: string };
export type StaffLane = { puzzle?: number | null; submission?: number | null; undo?: string | null;
  scan?: Legibility | null; referred?: boolean; credit_ms?: number };
// display.views.evidence
export type Doubt = { site: string; box: [number, number, number, number]; read: string };
export type Scan = { id: number; puzzle: number | null; sheet: number; aside: boolean;
  verdict: Verdict | "reading"; reason: string; notation: string; taught_by: number[];
  distance: number | null; photo: string; straightened: string | null; overlay: string | null;
  beside: string[]; doubts: Doubt[]; faults: string[] };
export type BookletScan = Scan & { source: string; owner: number | null; others: number[] };
// display.views.examples
export type Examples = { examples: Record<string, string>; problem: string };
// display.views.hall_clock
export type RoundClock = { id: string; name: string; phase: Phase; length_ms: number;
  extra_ms: number; leave_ms: number; ends_at: number | null; paused_at: number | null };
export type NextRound = { name: string; starts: string };
// display.views.history
export type HistoryLine = { step: string; at: number; by: string; text: string; why_not: string };
// display.views.ladder
export type Seat = { name: string; country: string; seed: number; stagger_ms: number;
  place: number | null; won: boolean; wins: number };
export type Match = { id: string; name: string; feeders: string[];
  phase: "undrawn" | "bye" | "ready" | "running" | "paused" | "ended"; seeds: number[];
  seats: Seat[]; awaited: string[]; open: string[]; stakes: string; best_of: number };
export type Stage = { name: string; heats: Match[] };
export type Placed = { place: number; name: string; country: string };
export type Ladder = { format: "ladder" | "heat" | "bracket" | "double-elimination" | "list";
  stages: Stage[]; ranking: Placed[] };
// display.views.marking
export type Decision = { mark: Outcome; by: string; undo: string | null };
export type Place = { entrant: number; item: number };
export type Queued = Place & { standing: Outcome | Gap };
export type RecentDecision = Place & Decision & {  };
export type MarkedItem = { puzzle: number; title: string; part: number | null; points: number;
  parts: CountedParts | null };
export type MarkedEntrant = { number: number; name: string; excused: string | null;
  absence: string | null; typists: number; typed: string | null; cells: (Outcome | Gap | null)[] };
export type RoundHeading = { id: string; label: string; name: string; finalised: boolean };
export type Trust = { unreviewed: number; checked: number; overturned: number; others: number;
  distrusted: boolean };
export type Tiles = { crops: number; wall: number; glance: number };
export type MarkedRound = RoundHeading & { open: boolean; minor: boolean; blanks: boolean;
  second_entry: boolean; items: MarkedItem[]; entrants: MarkedEntrant[];
  counts: Partial<Record<Outcome | Gap | "unknown", number>>; queue: Queued[]; tiles: Tiles;
  sample: Place[]; trust: Trust[]; keys: KeyQuestion[]; stale: number; unknown: number[];
  aside: number[]; recent: RecentDecision[]; obstacles: string[] };
export type Marking = { rounds: RoundHeading[]; round: MarkedRound | null };
export type Kept = { name: string; excused: string | null; disputed: number[];
  cells: (Outcome | Gap | null)[] | null; points: string | null; left_ms: number | null;
  doubt: string | null };
// display.views.parts
export type Proposal = { solved: number | number[]; words: string; doubts: string };
export type CountedParts = { of: string; steps: number[]; which: boolean };
// display.views.people
export type Person = { number: number; name: string; country: string; team: number | null;
  team_name: string; desk: number | null; official: boolean; categories: string[];
  points: string | null; position: number | null; change?: string };
export type TeamRow = { number: number; name: string; country: string; kind: string;
  captain: string; desk: number | null; change?: string };
export type People = { competitors: Person[]; teams: TeamRow[]; with_results: number[];
  disqualified: number[]; next_number: number; next_team: number };
// display.views.playoffs
export type Finalist = { competitor: number; name: string };
export type Ranked = Finalist & { place: number };
export type Qualifier = { rank: number; name: string; competitor: number | null; points: string;
  working: string; seed: number | null; withdrawn: boolean; undo: string | null };
export type DrawnLane = { desk: number; name: string; start: string; place: number | null };
export type Lineup = { id: string; name: string; phase: Phase | null; opened: boolean;
  complete: boolean; upset: boolean; lanes: DrawnLane[]; turn: string; puzzles: string[];
  decides: string };
export type Offered = { puzzle: number; title: string };
export type DuePick = { turn: string; name: string; picker: string; left: Offered[] };
export type MadePick = { name: string; title: string; undo: string | null };
export type Playoff = { format: "ladder" | "heat" | "bracket" | "double-elimination" | "list";
  drawn: boolean; begun: boolean; outdated: boolean; drawable: boolean; warnings: string[];
  changes: string[]; ties: Finalist[][]; table: Qualifier[]; heats: Lineup[]; ranking: Ranked[];
  picks: DuePick[]; picked: MadePick[] };
export type NoPlayoff = { format: null; listed: string[]; empty: string[] };
// display.views.preview
export type Move = { entrant: number; name: string; total: string[]; gain: string;
  rank: (number | null)[]; official: (number | null)[] };
export type Effects = { told: string[]; changes: string[]; moves: Move[]; warnings: string[];
  decisive: boolean };
// display.views.queries
export type QueryReply = Remark & { stage: QueryStage };
export type Query = { number: number; round: string; entrant: number; item: number | null;
  about: string; stage: QueryStage; open: boolean; steps: QueryReply[] };
export type QueriedRound = RoundHeading & { teams: boolean; minor: boolean; returned: boolean;
  undo_return: string | null; closes_at: number | null; cut: number[] };
export type Entrant = { number: number; name: string; is_team: boolean };
export type Correction = Remark & { number: number; about: string; undo: string | null };
export type Captain = { team: number; name: string; grant: number | null };
export type Queries = { rounds: QueriedRound[]; entrants: Entrant[]; queries: Query[];
  corrections: Correction[]; captains: Captain[]; may_query: boolean };
// display.views.questions
export type Choice = { label: string; command: Command };
export type Question = { text: string; answers: Choice[]; picture?: string };
// display.views.race
export type Released = { submission: number; puzzle: number; verdict: "correct" | "incorrect";
  at: number };
export type Lane = StaffLane & { competitor: number; name: string; country: string; seed: number;
  desk: number; stagger_ms: number; starts_at: number | null;
  status: "ready" | "solving" | "judging" | "finished" | "withdrawn" | "stopped"; solved: number;
  on: number; returns: number[]; splits: (number | null)[]; hand_at: number | null;
  release_at: number | null; last: Released | null; penalty_ms: number; finished_at: number | null;
  rank: number; place: number | null; provisional: boolean; tied: boolean };
export type HeatPuzzle = { title: string };
export type Heat = { id: string; name: string; phase: Phase; settled: boolean;
  started_at: number | null; paused_at: number | null; ends_at: number | null;
  ended_at: number | null; judging_ms: number; finishers: number; puzzles: HeatPuzzle[];
  lanes: Lane[] };
export type SideBySide = { name: string; heats: Heat[] };
// display.views.roles
export type Named = { name: string };
export type SharedView = { event: Named; heat: Heat | null; side_by_side?: SideBySide;
  round?: RoundClock | null; next_round?: NextRound | null; show: Show };
export type View = SharedView & { role: Role; change_count?: number };
export type JudgeView = View & { opened: boolean; sheets: Sheet[] };
export type ListedDevice = Health & { id: number; role: Role; label: string; desks: number[] };
export type DirectorView = JudgeView & { devices: ListedDevice[]; screens: Screen[];
  history: HistoryLine[]; undo_reveal: Record<string, string | null>; rulings: Rulings | null;
  rulings_beside: Record<string, Rulings>; earlier: EarlierHeat[]; questions: Question[] };
// display.views.rounds
export type DoubtedTime = { ms: number; why: string };
export type Note = { undo: string | null; conduct: Conduct; reason: string; by: string;
  round_ms: number };
export type GivenHint = { item: number; by: string; undo: string | null };
export type Sitter = { entrant: number; name: string; desk: number | null; phase: number;
  finished_ms: number | null; may_leave: boolean; doubted: DoubtedTime | null; absent: boolean;
  disqualified: boolean; notes: Note[]; hints: GivenHint[]; undo_finish: string | null;
  undo_hand_in: string | null; undo_disqualification: string | null };
export type FloorQualifier = { entrant: number; name: string; ms: number; tied: boolean };
export type Session = { session: number; started_at: number | null; over: boolean;
  undo: string | null };
export type Run = { entrant: number; name: string; session: number; steps: number;
  undo: string | null; failed: boolean; over: boolean; ms: number | null; place: number | null;
  bonus: number };
export type Floor = { steps: number; qualifiers: FloorQualifier[]; undecided: number;
  outdated: boolean; sessions: Session[]; runs: Run[] };
export type Round = RoundClock & { phases: number; hinted: number; down_guessed: boolean;
  sat: boolean; down_ms: number | null; undo_start: string | null; desks: Sitter[];
  floor: Floor | null };
export type ListedRound = RoundClock & { starts: string; teams: boolean };
export type Rounds = { schedule: ListedRound[]; round: Round | null };
// display.views.rulings
export type JudgedSheet = { submission: number; competitor: number; title: string;
  handed_in: string; verdict: "correct" | "incorrect" };
export type TimedHand = { hand_ms: number; correct: boolean | null };
export type LaneCard = { competitor: number; hands: TimedHand[]; lost_ms: number;
  credit_ms: number };
export type Rulings = { opened: boolean; sheets: JudgedSheet[]; cards: LaneCard[];
  start: string | null; extra_ms: number | null; withdrawals: Record<string, string | null>;
  puzzles: number[]; reserves: string[] };
export type EarlierHeat = { heat: Heat; rulings: Rulings };
// display.views.scanning
export type ScannedBooklet = { number: number; name: string; missing: number[]; again: number[] };
export type RoundToScan = { id: string; name: string };
export type ScannedRound = RoundToScan & { puzzles: number[]; booklets: ScannedBooklet[];
  unknown: number };
// display.views.screenful
export type Tile = { scan: number; part: number; crop: number; edition: number; entrant: number;
  item: number; picture: string; spot: ([number, number])[]; minor: boolean };
export type TileGroup = { heading: string; notation: string; tiles: Tile[] };
export type Screenful = { groups: TileGroup[]; by_eye: boolean; item: number | null;
  solution: string | null; missed: number; hold_ms: number };
// display.views.setup
export type Puzzle = { number: number; revision: number; title: string; genre: string;
  points: (number | null)[]; waived: boolean; reserve: boolean; given_title: string | null;
  author: string | null; rules: string | null; unconfirmed: number; digest: string; found: boolean;
  parts: Parts | null };
export type Printing = { printed: "no" | "stale" | "yes"; own_booklet: boolean };
export type Stated = { name: string; minutes?: number };
export type List = Printing & { at: string; kind: "rounds" | "heats" | "playoff.heats"; id: string;
  label: string; set_up: boolean; started: boolean; obstacle: string;
  settings: RoundSettings & ListedHeatSettings & StageSettings & Stated; puzzles: Puzzle[];
  to_check: number | null };
export type StatedPlayoff =
  { format: "ladder" | "heat" | "bracket" | "double-elimination" | "list"; qualifiers: number;
  rungs: number };
export type PlayoffOutline = { settings: PlayoffSettings & StatedPlayoff; drawn: boolean;
  started: boolean; written: string; matches: Record<string, number>;
  short: Record<string, number> };
export type Numbered = { number: number; name: string };
export type TotalsOutline = { settings: TotalSettings; rules: string[] };
export type Outline = { name: string; people: Numbered[]; teams: number; lists: List[];
  playoff: PlayoffOutline | null; totals: TotalsOutline; drawn: List[]; genres: string[];
  stale: string[]; trial: TrialReport | null; layouts: ("one-side" | "both-sides" | "folded")[] };
// display.views.sheets
export type SheetDecision = { verdict: "correct" | "incorrect"; by: string; device: number;
  undo: string | null };
export type Sheet = { submission: number; competitor: number; name: string; puzzle: number;
  title: string; attempt: number; hand_at: number; release_at: number; needs_judge: boolean;
  decision: SheetDecision | null; solution: string | null; scans: Scan[];
  taken: Record<string, string> };
// display.views.show
export type Cue = { screen: string; scene: Scene; desks: number[]; table: string };
export type Announcement = { text: string; at: number; until: number | null };
export type Winner = { id: number; name: string; country: string; points: number | null;
  was: number | null };
export type Revealed = { place: number; at: number; winners: Winner[] };
export type Award = { key: string; title: string; steps: Revealed[] };
export type Scheduled = NextRound & { id: string; length_ms: number; teams: boolean; phase: Phase };
export type Show = { cues: Cue[]; mistakes: boolean; announcement: Announcement | null;
  edition: string; frozen: boolean; playoff: boolean; tables: Award[]; schedule: Scheduled[] };
// display.views.standings
export type TableHeading = { key: string; title: string };
export type Table = TableHeading & { headings: string[]; provisional: string[];
  rows: ((string | number | null)[])[] };
export type StaffStandings = { role: Role; tie_breaks: string[]; choices: Record<string, string>;
  totals?: TotalsDesk };
export type Standings = { event: string; frozen: boolean; tie_breaks: string; rules: string;
  tables: TableHeading[]; table: Table; staff?: StaffStandings };
// display.views.totals
export type Adjustable = { number: number; name: string };
export type Adjusted = { who: string; points: string; reason: string; undo: string | null };
export type Cut = { round: string; name: string; places: number; through: number | null;
  outdated: boolean; obstacle: string; provisional: string[] };
export type TotalsDesk = { entrants: Adjustable[]; adjustments: Adjusted[]; cuts: Cut[] };
// display.views.trace
export type Remark = { at: number; by: string; text: string };
export type Exhibit = { picture: string | null; puzzle: string | null; at: number;
  caption: string };
export type Item = { item: number; title: string; worth: number; mark: Outcome | null;
  blank: boolean; parts: CountedParts | null; earned: string; ruling: Ruling | null;
  scans: Exhibit[]; reading: string | null; solution: string | null; steps: Remark[] };
export type Booklet = { round: string; entrant: number; name: string;
  score: Record<string, string>; typed: string | null; blanks: boolean; finished_ms: number | null;
  notes: string[]; steps: Remark[]; items: Item[] };
// display.views.trial
export type Tried = { name: string; standing: "will do" | "will not do" | "not judged";
  remarks: string[] };
export type TrialReport = { layout: "one-side" | "both-sides" | "folded"; passed: boolean;
  outcome: string; subjects: Tried[] };
// display.views.waiting
export type Task = { about: string; text: string; link: string; overdue: boolean };
// hall.folder.import_report
export type ImportedPerson = Person & { line: number };
export type ImportReport = { table: string; encoding: string; columns: Record<string, string>;
  ignored: string[]; notes: string[]; competitors: ImportedPerson[]; teams: TeamRow[];
  removed: string[]; changes: number };
// hall.server.consoles.booklets
export type Reading = { done: number; steps: number };
export type BookletAnswer = SetupAnswer & { at: string; preview: Preview | null };
// hall.server.consoles.commands
export type Preview = Effects & { id: string };
export type Confirmed = { stale: Preview | null };
// hall.server.consoles.commentary
export type Puzzles = { heat: string | null; puzzles: (Unsealed | null)[] };
export type Commentary = Puzzles & { form: Earlier[][] };
// hall.server.consoles.corrections
export type Wish = { round: string; item: number; remedy: Remedy; entrant?: number | null;
  mark?: Outcome | null };
// hall.server.consoles.devices
export type Device = { id: number; role: Role; label: string; desks: number[]; event?: number };
export type Link = { id: number; link: string; qr: string };
// hall.server.consoles.director
export type Check = { name: string; ok: boolean; words: string; advice: string; page: string };
export type Start = { kind: "round" | "heat"; id: string; name: string; checks: Check[] };
export type Camera = { desk: number; state: Sight };
export type Survey = { waiting: Task[]; starts: Start[]; cameras: Camera[] };
// hall.server.consoles.marking
export type Stack = { name: string; pages: number; read: number; done: boolean; summary: string;
  troubles: string[] };
export type MarkingDesk = Marking & { stacks: Stack[]; advice: string[] };
// hall.server.consoles.people
export type Problems = { problems: string[]; encodings: Record<string, string> };
export type Report = Problems & ImportReport & { preview: string };
// hall.server.consoles.setup
export type Pdf = { name: string; advice: string };
export type SetupAnswer = { problems: string[]; notices: string[]; files: Pdf[] };
// hall.server.refusals
export type Refusal = { error: string };
// hall.server.scans.cameras
export type FrameAnswer = { state: Sight; advice: string };
export type Offer = { frame: string | null; picture: string | null; advice: string };
// hall.server.scans.desk_feed
export type Desk = { type: "desk"; desk: number; competitor: number | null; puzzle: number | null;
  sheet?: number | null; state: Sight; progress: number | null;
  mistake: [number, number, number, number] | null };
export type DeskBeat = { type: "beat" };
// hall.server.scans.intake
export type ScanAnswer = { scan: number | null; readable: boolean; reason: string;
  competitor: number | null; advice?: string; booklet?: "filed" | "stored" | "again" | "nothing";
  shows?: string };
// hall.server.scans.stations
export type Scanning = { rounds: RoundToScan[]; round: ScannedRound | null; current: number | null;
  back_due: boolean; reading: number; troubles: string[]; advice: string[] };
// hall.server.scans.uploads
export type StationAnswer = ScanAnswer & { status: 200 };
export type StationRefusal = Refusal & { status: number };
// judge.engine.actors
export type Role = "public" | "audience" | "commentator" | "station" | "proctor" | "competitor"
  | "captain" | "judge" | "director" | "server";
// judge.engine.clock
export type Phase = "ready" | "running" | "paused" | "ended";
// judge.marking.corrections
export type Remedy = "rejudge" | "readings" | "answer" | "void" | "credit";
// judge.marking.keys
export type KeyRuling = "replace" | "add" | "uphold";
// judge.marking.marks
export type Detail = { points?: number | string | null; solved?: number | number[] | null;
  blank?: boolean; sure?: boolean };
// judge.marking.queries
export type QueryStage = "raised" | "rejected" | "supported" | "appealed" | "upheld" | "dismissed"
  | "withdrawn" | "reopened";
// judge.marking.screenfuls
export type Looked = { scan: number; part: number; crop: number; reply: Reply; edition?: number;
  minor_offered?: boolean };
// judge.marking.settling
export type Gap = "missing" | "doubtful" | "doubled" | "entered_once";
// judge.people.entrants
export type Competitor = { number: number; name: string; country?: string;
  points?: number | string | null; position?: number | null; team?: number | null;
  desk?: number | null; official?: boolean; categories?: string[] };
export type Team = { number: number; name: string; country?: string; kind?: "A" | "B" | "UN";
  captain?: string; desk?: number | null };
// judge.playoff.pairings
export type Pairing = { enters: (number | string)[]; places: (number | string)[];
  starts_as?: number[]; from_first?: boolean; rematch?: boolean };
// judge.playoff.plan
export type Contender = { name: string; points: number | string; rank: number;
  competitor?: number | null };
// judge.playoff.stopwatch
export type Line = { hand_ms: number; correct: boolean | null };
export type Card = { competitor: number; hands: Line[] };
// judge.puzzles.boards.layers
export type Kind = "number" | "letter" | "symbol" | "shade" | "colour" | "sticker" | "half"
  | "stroke" | "line" | "border";
// judge.results.show
export type Scene = "auto" | "race" | "clock" | "schedule" | "standings" | "teams" | "ladder"
  | "podium" | "desks";
// judge.rounds.booklet
export type Outcome = "right" | "wrong" | "minor_proposed" | "minor";
export type Conduct = "late" | "absent" | "left" | "warning" | "zero";
// judge.rounds.round
export type Ruling = "void" | "credited";
// judge.rounds.scoring
export type Parts =
  { of?: "parts" | "grids" | "regions" | "clues" | "words" | "cells" | "rows" | "columns" | "puzzles";
  count?: number | null; each?: number | null; points?: number[]; scale?: number[];
  scanned?: boolean };
// judge.setup.settings
export type RoundSettings = { bonus_per_minute?: number; minor_share?: number | string;
  minor_puzzles?: number; enough_right?: number; rounding?: "none" | "down" | "nearest" | "up";
  bonus_per_second?: number | string; second_minor_share?: number | string;
  second_minor_puzzles?: number; second_enough_right?: number;
  second_rounding?: "none" | "down" | "nearest" | "up"; bonus_by_order?: number[];
  order_minor_share?: number | string; order_minor_puzzles?: number; order_enough_right?: number;
  order_rounding?: "none" | "down" | "nearest" | "up"; wrong_points?: number | string;
  wrong_share?: number | string; hint_share?: number | string; below_zero?: boolean;
  leave_minutes?: number | string; query_minutes?: number | string; second_entry?: boolean;
  doubt_share?: number | string; late_tap_s?: number | string; outage_s?: number | string;
  name?: string | null; starts?: string | null; minutes?: number | string | null; teams?: boolean };
export type Stagger = { reference_place: number; spread_s: number;
  reference_points?: number | string | null; first_points?: number | string | null };
export type ListedHeatSettings = { minute_s?: number | string; countdown_s?: number | string;
  late_tap_s?: number | string; outage_s?: number | string; confirm_correct?: boolean;
  name?: string | null; competitors?: number[] | null; finishers?: number | null;
  time_limit_s?: number | string | null; stagger?: Stagger | null };
export type StageSettings = { name?: string | null; best_seed?: number; finishers?: number;
  time_limit_s?: number | string | null; matches?: Pairing[]; side_by_side?: boolean;
  best_of?: number; picked_by?: "best-seed" | "worst-seed" | null };
export type PlayoffSettings = { minute_s?: number | string; countdown_s?: number | string;
  late_tap_s?: number | string; outage_s?: number | string; confirm_correct?: boolean;
  format?: "ladder" | "heat" | "bracket" | "double-elimination" | "list" | null;
  qualifiers?: number | null; teams?: boolean; spread_s?: number; reference_place?: number | null;
  replacement?: "move-up" | "none"; best_rounds?: number | null; table?: Contender[] | null };
// judge.setup.totals
export type TotalSettings = { carried_in?: number | string; scale_to?: number | null;
  decimals?: number; weights?: Record<string, number | string>; best_rounds?: number | null;
  best_members?: number | null; cuts?: Record<string, number> };
// judge.verdicts.filming
export type Sight = "clear" | "covered" | "lost" | "off";
// judge.verdicts.triage
export type Reply = "right" | "wrong" | "minor" | "unsure";
// judge.verdicts.verdict
export type Verdict = "correct" | "incorrect" | "review" | "unreadable";
