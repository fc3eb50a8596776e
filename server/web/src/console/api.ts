export interface ZoneRow {
  zone: string;
  map: string;
  players: number;
  npcs: number;
  items: number;
  fibers: number;
  ticks_given_up: number;
}

export interface Thing {
  name: string;
  kind: string;
  x: number;
  y: number;
}

export interface PoolPage {
  page: number;
  holds: string;
  segment_bytes: number;
  capacity: number;
  live: number;
  released: number;
}

/** By command. */
export interface Answers {
  status: { status: string; build: string; uptime_s: number; players: number; recording: boolean; zones: ZoneRow[] };
  map: { x: number; y: number; width: number; height: number; cell: number; walls: string; objects: Thing[] };
  phases: { ticks: number; rate: number; phases: { phase: string; total_ms: number }[] };
  pool: { page_bytes: number; budget: number; pages: PoolPage[] };
  profile: { cost_per_tick: number; lines: { cost_per_tick: number; line: string; source: string }[] };
  faults: { faults: { time: string; text: string }[] };
  inspect: { objects: unknown[] };
}

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export class Api {
  constructor(private readonly token: string) {}

  async ask<Name extends keyof Answers>(name: Name, fields: Record<string, string> = {}): Promise<Answers[Name]> {
    const headers = { Authorization: `Bearer ${this.token}` };
    const response = await fetch(`v1/${name}`, { method: "POST", headers, body: JSON.stringify(fields) });
    const answer = await response.json();
    if (!response.ok) throw new ApiError(answer.error.code, answer.error.message);
    return answer;
  }
}
