// The page's own types. Those of requests and results are generated, in types.d.ts.

import type { GameRecord, Point, Working } from "./types.js";

/** A game as the page holds it, with its moves always listed. */
export type Game = GameRecord & { misere: boolean; moves: string[] };

/** A point of the learning curve that the page draws and keeps. */
export type CurvePoint = Pick<Point, "games" | "loss_chance">;

export type NimSum = Extract<Working, { kind: "nim-sum" }>;
export type Residue = Extract<Working, { kind: "residue" }>;
export type Terms = Extract<Working, { kind: "terms" }>;

/** Builds a view from the address. The signal says when the view is left. */
export type View = (params: URLSearchParams, left: AbortSignal) => HTMLElement;
