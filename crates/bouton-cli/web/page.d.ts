// The page's own types. Those of requests and results are generated, in types.d.ts.

import type { GameRecord, Progress, Refused, Working } from "./types.js";

/** A game as the page holds it, with its moves always listed. */
export type Game = GameRecord & { misere: boolean; moves: string[] };

/** The last line of the engine's answer. */
export type Line = { result: unknown } | Refused;

/** Sends a request to the engine, wherever that runs. What it gives once the signal has aborted means nothing. */
export type Send = (
  route: string,
  body: string,
  signal: AbortSignal,
  report: (progress: Progress) => void,
) => Promise<Line>;

export type NimSum = Extract<Working, { kind: "nim-sum" }>;
export type Residue = Extract<Working, { kind: "residue" }>;
export type Terms = Extract<Working, { kind: "terms" }>;

/** Builds a view from the address. The signal says when the view is left. */
export type View = (params: URLSearchParams, left: AbortSignal) => HTMLElement;
