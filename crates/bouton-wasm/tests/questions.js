// Requests that the engine in the browser must answer as the command does. Many have numbers beyond its 32 bits.

const solve = (position, more) => ["solve", { position, moves: "all", ...more }];

export const QUESTIONS = [
  solve("nim 2^32 2^32+5 10^40"),
  solve("kayles 2^32+71 10^18", { moves: "least" }),
  solve("subtract:1,3,4 2^32+2 2^40"),
  solve("subtract:primes 5000"),
  solve("bachet:2^32 2^34+3", { misere: true }),
  solve("fibonacci 10^15", { moves: "least" }),
  solve("wythoff 2^33 2^34"),
  solve("sylver 11 12"),
  solve("sylver 1000036000099", { moves: "one" }),
  solve("sylver 8 14"),
  solve("chomp 6x9"),
  solve("chomp 4294967298 1 1"),
  solve("allbut:1,4294967298 100"),
  solve("sprouts 5", { moves: "none" }),
  solve("kayles 9 + nim 3", { misere: true }),
  solve("rule:{n -> n-2^32 if n > 0; n/2^16 if n > 0} 2^36+1"),
  ["period", { rules: "0.16" }],
  ["semigroup", { numbers: "7 4294967297 8589934595" }],
  ["summary", { rules: "0.07", from: "2^32", to: "2^40" }],
  ["list", { rules: "kayles", from: "2^32-3", to: "2^32+20" }],
  ["list", { rules: "0.6", from: 30000, to: 30050 }],
  ["table", { table: "nim n 2*n 3*n for n in 2^32..2^32+99", only: "P", brief: true }],
  ["semigroup", { numbers: "100003 100019 1900099", sums: "2^33" }],
  ["census", { to: 14 }],
  ["size", { game: "mnim level=7", boxes_for: "drawings" }],
  ["train", { design: { game: "hexapawn" }, training: { opponent: "slips", seed: "2^40" } }],
  ["play", { game: { position: "nim 9 9" }, then: { computer: "random" }, seed: 2 ** 40 }],
  ["print", { what: "worksheet", game: { position: "mnim level=4" }, seed: 7 }],
];
