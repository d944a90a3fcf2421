// The static page: what it fetches and how long it takes before the first move, and its engine beside the command.
//
// It needs `scripts/site target/page` and `cargo build --release`, with `BOUTON` naming that program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { SITE, fileHost, server } from "../../bouton-cli/web/tests/hosts.js";
import { askIn, named, open, sees } from "../../bouton-cli/web/tests/support.js";

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const LINK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 1e6 / 8 };
const TASKS = [
  ["solve", { position: "sylver 16 23 36" }, "outcome"],
  ["summary", { rules: "0.6", to: "2^19" }, "largest"],
  ["summary", { rules: "0.76", to: 40000 }, "largest"],
  ["solve", { position: "chomp 13x15", moves: "all" }, "winning_moves"],
  ["solve", { position: "sprouts 12", moves: "none" }, "outcome"],
  ["summary", { rules: "rule:{n -> n-d for d in 1..n-1 if n%d == 0}", to: 20000 }, "largest"],
  ["table", { table: "nim n 2*n 3*n for n in 1..2^23", only: "P", count: true }, "count"],
  ["census", { to: 26 }, "rows"],
  ["train", { design: { game: "mnim level=5", side: "winning" }, training: { runs: 300 } }, "median_games"],
];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { seconds: (performance.now() - started) / 1000, result };
}

const fetched = new Set();
const site = await open(await fileHost((name, bytes) => fetched.add(name) && bytes));

const starts = [];
for (let round = 0; round < ROUNDS; round += 1) {
  const use = async (page) => {
    const fresh = await (await page.context().browser().newContext()).newPage();
    await (await fresh.context().newCDPSession(fresh)).send("Network.emulateNetworkConditions", LINK);
    const { seconds } = await timed(async () => {
      await fresh.goto(`${site.address}/`, { waitUntil: "commit" });
      await named(fresh, "counter 3 in row 1").click();
      await sees(fresh, "You took 1");
    });
    await fresh.context().close();
    return seconds;
  };
  starts.push(await site.visit("", use));
}
const first = [...fetched].filter((name) => !/^(engine-all|LICENSE|site-files|service-worker)/.test(name));
const bytes = first.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
console.log(
  `The first move is made after ${median(starts).toFixed(2)} s and ${(bytes / 1e6).toFixed(2)} MB gzipped.\n`,
);

// The server keeps nothing between requests, and each round has a new worker, so neither goes on from earlier work.
const native = await open(await server());
const run = (host, route, request) =>
  host.visit("#learn", async (page) => {
    await askIn(page, "games", {});
    return timed(() => askIn(page, route, request));
  });
const ratios = [];
console.log("| Request | Native | WebAssembly | Ratio |\n|---|--:|--:|--:|");
for (const [route, request, field] of TASKS) {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    const [hosted, served] = [await run(site, route, request), await run(native, route, request)];
    assert.deepEqual(hosted.result[field], served.result[field]);
    ours.push(hosted.seconds);
    theirs.push(served.seconds);
  }
  ratios.push(median(ours) / median(theirs));
  const times = [theirs, ours].map((seconds) => `${median(seconds).toFixed(2)} s`).join(" | ");
  console.log(`| ${route} ${JSON.stringify(request)} | ${times} | ${ratios.at(-1).toFixed(1)} |`);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`| Geometric mean | | | ${mean.toFixed(1)} |`);
await Promise.all([site.stop(), native.stop()]);
