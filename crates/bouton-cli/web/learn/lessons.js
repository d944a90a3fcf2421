// The lessons. Every verdict in a picture comes from the engine, and a test wins each challenge.

/**
 * A paragraph, a heading, or a live picture with its caption.
 * @typedef {string
 *   | { heading: string }
 *   | { caption: string, sandbox: import("../types.js").GameRecord }
 *   | { caption: string, ladder: { rules: string, from?: number, to: number, misere?: boolean } }
 *   | { caption: string, machine: string }
 *   | { link: string, to: string }} Block
 */

/**
 * @typedef {object} Lesson
 * @property {string} key
 * @property {string} title
 * @property {string} summary
 * @property {Block[]} blocks
 * @property {{ task: string, position: string, misere?: boolean, count_up?: boolean, isSecond?: boolean }} challenge
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    key: "bachet",
    title: "Bachet's game",
    summary: "One heap, a few counters at a time, and a trick that is five hundred years old.",
    blocks: [
      "There is a heap of counters. Two players take turns, and each takes 1, 2 or 3 of them. Whoever takes the last counter wins.",
      "Luca Pacioli wrote down a game like this around the year 1500. It is named after Claude-Gaspard Bachet, who put it into a book of puzzles in 1612. In his game, two players count up to 100, and each may add at most 10 at a time.",
      { heading: "Start from the end" },
      "If it is your turn and there are 1, 2 or 3 counters, you take them all and win. Those heaps are good to get. A heap of 4 is bad to get: whatever you take, the other player takes the rest.",
      "That gives a way to work out any heap. It is good if you can leave a bad one, and it is bad if you cannot.",
      { caption: "Which heaps are bad to get?", ladder: { rules: "bachet:3", from: 1, to: 12 } },
      { heading: "The rule" },
      "The bad heaps are 4, 8, 12, and so on. So put the counters into groups of 4, and take the ones that are left over. After that, finish each group that the other player starts: answer 1 with 3, 2 with 2, and 3 with 1.",
      { caption: "Move for both players, and watch the groups.", sandbox: { position: "bachet:3 10" } },
      "If a move may take more, the groups are larger. They always have one more than the most that you may take.",
    ],
    challenge: { task: "This time a move takes up to 4. How large are the groups?", position: "bachet:4 23" },
  },
  {
    key: "misere",
    title: "When the last move loses",
    summary: "Misère play turns the ending round, and changes less than you might think.",
    blocks: [
      "Keep the same moves, taking 1, 2 or 3, but turn the ending round: whoever takes the last counter loses. This is called misère play, from the French word for misery.",
      "Now a single counter is bad to get, because you have to take it. Work upwards from there, just as before.",
      { caption: "Which heaps are bad to get now?", ladder: { rules: "bachet:3", from: 1, to: 13, misere: true } },
      { heading: "Save one for the other player" },
      "The bad heaps are 1, 5, 9, 13, and so on. Put one counter aside, and play the ordinary game with the rest. If you take the last of those, the other player has to take the one that you saved.",
      { caption: "Leave whole groups of 4, and one more.", sandbox: { position: "bachet:3 11", misere: true } },
      "The party game of 21 is played this way, and 21 is a bad heap. So let your friend start!",
      "With several heaps, misère play can be much harder than ordinary play. For many games, nobody has found a rule.",
    ],
    challenge: { task: "Take 1, 2 or 3, and make the computer take the last.", position: "bachet:3 19", misere: true },
  },
  {
    key: "subtraction",
    title: "Subtraction sets",
    summary: "Allow only some numbers, and find the pattern that always appears.",
    blocks: [
      "Suppose that you may take 1, 3 or 4 counters, but never 2. The list of the takes that are allowed is called the subtraction set. Whoever takes the last counter wins.",
      "Groups no longer work, but starting from the end still does. A heap of 0 is bad to get, since you have lost already. A heap of 1 is good. A heap of 2 is bad, because you can only take 1.",
      { caption: "Go on until you see the pattern.", ladder: { rules: "subtract:1,3,4", to: 16 } },
      { heading: "The pattern repeats" },
      "The bad heaps are 0, 2, 7, 9, 14, 16, and so on. The pattern repeats after every 7 heaps, and 7 is called its period.",
      "Here is why some pattern has to come. Whether a heap is bad depends only on the four heaps before it. Each of those is good or bad, so four heaps in a row can make only 2 × 2 × 2 × 2 = 16 patterns. Sooner or later, one of the patterns must come again. From then on, everything repeats.",
      { caption: "Only the bright counters can be picked.", sandbox: { position: "subtract:1,3,4 12" } },
      { link: "Find the period of a set of your own", to: "#explore?tab=values&rules=subtract:2,5,7&to=60&outcomes=1" },
    ],
    challenge: { task: "Take 1, 3 or 4. Which bad heap can you leave?", position: "subtract:1,3,4 17" },
  },
  {
    key: "nim",
    title: "Nim and the nim-sum",
    summary: "Several heaps, and the most famous rule of all.",
    blocks: [
      "In Nim there are several heaps. On your turn, choose one heap and take as many from it as you like. Whoever takes the last counter wins.",
      { heading: "Two heaps" },
      "If two heaps are the same size, they are bad to get. Whatever you take from one, the other player takes from the other, and so never runs out of moves.",
      { caption: "Make the heaps the same, and then copy.", sandbox: { position: "nim 3 5" } },
      { heading: "Any number of heaps" },
      "In 1901, Charles Bouton published the rule for any number of heaps. Split each heap into bundles of 1, 2, 4, 8 and so on, making the biggest bundles first. So 5 is 4 and 1, and 7 is 4, 2 and 1.",
      "Now pair off the bundles of equal size. What is left without a partner adds up to the nim-sum. The position is bad to get exactly when the nim-sum is 0.",
      { caption: "Each 1 in the table is a bundle. Give them all partners.", sandbox: { position: "nim 3 5 7" } },
      "To find your move, look for the biggest bundle that has no partner. Choose a heap that has a bundle of that size, and cut that heap down until every bundle has a partner. Any move by the other player then spoils the pairs, and you can mend them again.",
    ],
    challenge: { task: "Leave a nim-sum of 0, every time.", position: "nim 3 6 7" },
  },
  {
    key: "fibonacci",
    title: "Fibonacci Nim",
    summary: "The more you take, the more the other player may take.",
    blocks: [
      "There is one heap. The first player may take any number of counters, but not all of them. After that, you may take at most twice as many as the other player has just taken. Whoever takes the last counter wins.",
      "So greed is punished: take a third of the heap or more, and the other player takes all the rest.",
      { caption: "Which heaps are bad to start on?", ladder: { rules: "fibonacci", from: 2, to: 13 } },
      { heading: "The Fibonacci numbers" },
      "The bad starts are 2, 3, 5, 8, 13, 21, and so on. Each is the sum of the two before it. With 1 in front, these are the Fibonacci numbers. Michael Whinihan published this in 1963.",
      "In your head, split the heap into piles whose sizes are Fibonacci numbers, making the biggest that fits each time. So 20 is 13, 5 and 2. Take the smallest of those piles. The next pile is more than twice as large, so the other player cannot take all of it.",
      { caption: "Take the smallest pile, if you are allowed to.", sandbox: { position: "fibonacci 12" } },
    ],
    challenge: { task: "Split the heap again before each of your moves.", position: "fibonacci 19" },
  },
  {
    key: "mnim",
    title: "mNIM",
    summary: "A pencil game in which a row can fall into two.",
    blocks: [
      "Draw rows of 1, 2, 3 and more bars. A move is one stroke through bars that stand next to each other in one row. A stroke may not pass over a bar that is crossed out. Whoever crosses out the last bar wins.",
      "A stroke in the middle cuts a row into two runs, which then have nothing to do with each other. Runs that match in pairs are bad to get, as in Nim, because the other player can copy every stroke.",
      {
        caption: "Drag across the long row. Can you leave runs that match in pairs?",
        sandbox: { position: "mnim 1 2 5" },
      },
      { heading: "It is Nim in disguise" },
      "Treat each run as a heap of Nim, and work out the nim-sum. Every move of Nim can still be made, by crossing out the end of a run.",
      "The new moves do not change who wins. Suppose that every bundle has a partner. A stroke removes some bars, so what is left of that run cannot make the same bundles again. Some bundle loses its partner, just as in Nim, and the other player can mend the pairs.",
      { caption: "Rows of 1, 2 and 3 are bad to get. Try to escape.", sandbox: { position: "mnim level=3" } },
    ],
    challenge: { task: "Here is a fourth row. Leave a nim-sum of 0.", position: "mnim level=4" },
  },
  {
    key: "sylver",
    title: "Sylver Coinage",
    summary: "A game of naming numbers, with a question that nobody has answered.",
    blocks: [
      "Two players take turns to invent coins. You may name any whole number that cannot be paid with the coins named so far, using as many of each as you like. The numbers that cannot be paid are called gaps. Whoever has to name 1 loses. The board here never offers 1, so whoever names the last of the other gaps wins.",
      "After 4 and 5, you can pay 8, 9, 10, and everything from 12 on. Only the gaps 1, 2, 3, 6, 7 and 11 are left. Never name 2 or 3 while both are gaps: the other player would name the other one, and leave you only 1.",
      {
        caption: "Point at a gap, or tap it once, to see what naming it removes.",
        sandbox: { position: "sylver 4 5" },
      },
      { heading: "Winning without knowing how" },
      "R. L. Hutchings proved that the player to move can always win after two numbers that have no common factor. The only exception is the pair 2 and 3. His proof does not say which move wins, and finding it can take a very long search.",
      "So 5, 7, 11 and every larger prime are winning first moves: whatever the other player names has no factor in common with your prime, and then it is your turn. The first moves 1, 2, 3, 4, 6, 8, 9 and 12 are known to lose.",
      { heading: "The open prize" },
      "John Conway invented the game, and named it after the mathematician J. J. Sylvester. He offered $1,000 for the answer to one question: who wins if the first move is 16? Nobody knows.",
      { link: "See what is known about each first move", to: "#explore?tab=openings" },
    ],
    challenge: { task: "The coins 4 and 7 have been named. Only one gap wins.", position: "sylver 4 7" },
  },
  {
    key: "matchboxes",
    title: "How matchboxes learn",
    summary: "A pile of boxes and beads that gets better with every game it loses.",
    blocks: [
      "In 1961, Donald Michie taught about three hundred matchboxes to play noughts and crosses. A year later, Martin Gardner described a much smaller machine that anyone could build.",
      "There is one box for each position, and in it one bead for each move. To move, the machine draws a bead without looking, and makes the move of that colour. So at first it plays at random.",
      { heading: "Learning from a loss" },
      "When the machine loses, take away the last bead that it drew. It can never make that mistake again. If it comes to an empty box, it gives up, and loses the bead that led it there.",
      { caption: "This machine starts with 5 counters, and a move takes 1 or 2.", machine: "bachet:2 5" },
      "In the end only good beads are left, and the boxes of the bad heaps are empty. The machine has started from the end, just as you did in the first lesson, without knowing anything about the game.",
      { link: "Train a larger machine, and print a kit to build it", to: "#matchboxes" },
      { heading: "Gardner's game" },
      "Gardner invented Hexapawn for his machine. It is played with three pawns on each side, and the second player can always win.",
    ],
    challenge: { task: "You play black. Do what the machine has to learn.", position: "hexapawn", isSecond: true },
  },
];
