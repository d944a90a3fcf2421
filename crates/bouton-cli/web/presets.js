// Generated from `bouton-api` by `UPDATE=1 cargo test --test page_files`. Do not edit.

/** @type {import("./types.js").Presets} */
export const PRESETS = {"games":[
  {"name":"Nim","position":"nim 3 5 7","misere":false,"count_up":false},
  {"name":"Marienbad","position":"nim 1 3 5 7","misere":true,"count_up":false},
  {"name":"mNIM","position":"mnim level=5","misere":false,"count_up":false},
  {"name":"Chomp","position":"chomp 4x7","misere":false,"count_up":false},
  {"name":"Bachet's game","position":"bachet:4 22","misere":false,"count_up":false},
  {"name":"21","position":"bachet:3 21","misere":true,"count_up":false},
  {"name":"Race to 100","position":"bachet:10 100","misere":false,"count_up":true},
  {"name":"Fibonacci Nim","position":"fibonacci 20","misere":false,"count_up":false},
  {"name":"Sylver Coinage","position":"sylver","misere":false,"count_up":false},
  {"name":"Kayles","position":"kayles 11","misere":false,"count_up":false},
  {"name":"Wythoff","position":"wythoff 7 10","misere":false,"count_up":false},
  {"name":"Take at most half","position":"rule:{n -> n-k for k in 1..n/2} 20","misere":false,"count_up":false},
  {"name":"Sprouts","position":"sprouts 3","misere":false,"count_up":false},
  {"name":"Cram","position":"cram 4x5","misere":false,"count_up":false},
  {"name":"Node Kayles","position":"node-kayles petersen:7,2","misere":false,"count_up":false},
  {"name":"Arc Kayles","position":"arc-kayles grid:3x4","misere":false,"count_up":false},
  {"name":"Hackenbush","position":"hackenbush 0-1 1-2 1-3 2-3 3-4 0-5 5-6 6-7 6-8 0-9 9-10 10-11 11-9","misere":false,"count_up":false},
  {"name":"Token","position":"token 1-2 1-3 1-4 2-5 3-5 3-6 4-6 4-7 5-8 6-8 6-9 7-9 8-9 at=1","misere":false,"count_up":false},
  {"name":"Mock Turtles","position":"coins:3 THHTHTHH","misere":false,"count_up":false},
  {"name":"Ruler","position":"ruler HTHHTHHT","misere":false,"count_up":false},
  {"name":"Bridg-It","position":"bridgit 4","misere":false,"count_up":false},
  {"name":"Noughts","position":"noughts","misere":false,"count_up":false},
  {"name":"Hexapawn","position":"hexapawn","misere":false,"count_up":false}],"machines":[
  {"name":"mNIM","design":{"game":"mnim level=3","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"remove-last","beads":"1","empty":"resign"}},
  {"name":"Bachet's game","design":{"game":"bachet:3 8","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"remove-last","beads":"1","empty":"resign"}},
  {"name":"Chomp","design":{"game":"chomp 3x4","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"remove-last","beads":"1","empty":"resign"}},
  {"name":"Hexapawn","design":{"game":"hexapawn","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"remove-last","beads":"1","empty":"resign"}},
  {"name":"Bridg-It","design":{"game":"bridgit 2","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"remove-last","beads":"1","empty":"resign"}},
  {"name":"MENACE","design":{"game":"noughts","misere":false,"boxes_for":null,"side":"winning","preset":null,"rewards":"3,1,-1","beads":"4,3,2,1","empty":"refill"}}]};

export const PLAY_ROUTES = ["play", "appraise", "review"];
