// Appraises a game's position, and never forgets what a long search has proved.

import { ask } from "./api.js";
import { LONG_WORK, keepResults, recallResult } from "./results.js";

/** @import { Game } from "./page.js" */
/** @import { Kept } from "./results.js" */
/** @import { Appraised, GameView } from "./types.js" */
/** @typedef {Pick<Appraised, "score" | "verdict" | "reason">} Verdict */

/** @param {Appraised} appraisal */
const knowledge = ({ score, complete, best }) => (score ? 1 : 0) + (complete ? 1 : 0) + best.length;

/**
 * All that two appraisals of one position know between them.
 * @param {Appraised} fresh
 * @param {Appraised} kept
 */
function merged(fresh, kept) {
  const byMove = new Map(fresh.prospects.map((prospect) => [prospect.move, prospect]));
  for (const prospect of kept.prospects) if (!byMove.get(prospect.move)?.score) byMove.set(prospect.move, prospect);
  const fuller = knowledge(kept) > knowledge(fresh) ? kept : fresh;
  return { ...fuller, prospects: [...byMove.values()], unlisted: fresh.unlisted && kept.unlisted };
}

/**
 * The rules say which convention is played, even where the text of the position has chosen it.
 * @param {GameView} played
 * @param {string} position
 */
const verdictKey = ({ rules }, position) => ["verdict", rules, position];

/**
 * A verdict holds however its position is reached, and each winning move leads to a lost one.
 * @param {GameView} played
 * @param {Appraised} appraisal
 * @returns {Generator<Kept>}
 */
function* verdicts(played, { score, verdict, reason, prospects }) {
  if (score) yield [verdictKey(played, played.position), { score, verdict, reason }];
  for (const { move, to } of prospects.filter((prospect) => prospect.score === "win").slice(0, 20)) {
    const reason = `An earlier search proved that \`${move}\` wins from \`${played.position}\`, and it leads here.`;
    yield [verdictKey(played, to), { score: "loss", verdict: "Against best play, every move loses.", reason }];
  }
}

/**
 * @param {Appraised} appraisal
 * @param {Verdict} verdict
 * @returns {Appraised}
 */
function withVerdict(appraisal, verdict) {
  const { score } = verdict;
  const prospects = appraisal.prospects.map((prospect) => (score === "loss" ? { ...prospect, score } : prospect));
  return { ...appraisal, ...verdict, prospects, hints: [verdict.verdict] };
}

/**
 * @param {Game} game
 * @param {GameView} played how that game stands
 * @param {{ prospects?: number, thorough?: boolean }} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Appraised>}
 */
export async function appraise(game, played, { prospects = 0, thorough = false }, signal) {
  const key = ["appraisal", game.position, game.misere, game.count_up ?? false, game.moves];
  /** @type {{ listed: number, appraisal: Appraised } | undefined} */
  let kept = await recallResult(key);
  signal.throwIfAborted();
  let appraisal = kept?.appraisal;
  if (!appraisal || thorough || prospects > (kept?.listed ?? 0)) {
    const started = performance.now();
    const fresh = await ask("appraise", { game, prospects, thorough }, signal);
    // Another search of this position, as in another tab, may have ended meanwhile.
    kept = (await recallResult(key)) ?? kept;
    appraisal = kept ? merged(fresh, kept.appraisal) : fresh;
    const knowsSomething = appraisal.score || appraisal.prospects.some((prospect) => prospect.score);
    if (knowsSomething && (thorough || performance.now() - started > LONG_WORK)) {
      const listed = Math.max(prospects, kept?.listed ?? 0);
      await keepResults([[key, { listed, appraisal }], ...verdicts(played, appraisal)]);
    }
  }
  const verdict = appraisal.score ? undefined : await recallResult(verdictKey(played, played.position));
  signal.throwIfAborted();
  return verdict ? withVerdict(appraisal, verdict) : appraisal;
}
