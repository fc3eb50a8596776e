import type { Fields, Json } from "./json.js";

type Integer = number | bigint;

export interface ZoneRow {
  zone: string;
  map: string;
  players: number;
  npcs: number;
}

export interface Thing {
  name: string;
  kind: string;
  id: number;
  x: number;
  y: number;
}

export interface ZoneMap {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Tiles along the side of each character of `walls`. */
  cell: number;
  walls: string;
  /** An orthogonal map has none. */
  grid?: { orientation: "isometric" | "staggered" | "hexagonal"; stagger_x: boolean; stagger_even: boolean };
  objects: Thing[];
  unlisted: number;
}

export interface PoolPage {
  holds: string;
  capacity: number;
  live: number;
  released: number;
}

/** What the page acts on is named here. The rest is shown as it comes. */
export type Inspected = Fields & {
  name: string;
  kind: string;
  zone: string;
  x?: number;
  y?: number;
  /** Only of a player who is in no zone. */
  online?: boolean;
  banned?: string;
  muted?: string;
  bag?: { item: string }[];
};

export interface Player {
  name: string;
  account: Integer;
  online: boolean;
  role: string;
  banned: boolean;
  muted: boolean;
}

export interface LedgerLine {
  time: string;
  item: string;
  count: Integer;
  id: Integer | null;
  from: string | null;
  to: string | null;
  /** Of a holder that is a character. */
  from_name: string | null;
  to_name: string | null;
  cause: string;
  in: string;
}

export type Row = Fields & { key: Json; version: Integer; expires: number; items: Fields[] };

export type ActName = "mute" | "unmute" | "kick" | "ban" | "unban" | "give" | "take" | "put-row" | "delete-row";

/** By command. */
export interface Answers extends Record<ActName, { message: string }> {
  status: { status: string; build: string; uptime_s: number; players: number; recording: boolean; zones: ZoneRow[] };
  map: ZoneMap;
  phases: { ticks: number; rate: number; phases: { phase: string; total_ms: number }[] };
  pool: { page_bytes: number; budget: number; pages: PoolPage[] };
  profile: { cost_per_tick: number; lines: { cost_per_tick: number; line: string; source: string }[] };
  faults: { faults: { time: string; text: string }[] };
  inspect: { objects: Inspected[] };
  object: { object: Inspected };
  players: { players: Player[]; next?: string };
  items: { items: { item: string; name: string }[] };
  moves: { lines: LedgerLine[]; next?: string };
  ledger: { message: string; totals: Record<string, Integer> };
  tables: { tables: { table: string; indexes: string[] }[] };
  rows: { rows: Row[]; next?: string };
  row: { row: Row };
}
