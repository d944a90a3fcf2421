//! Sprouts, against published outcomes and a plain solver that knows no canonical form.

use std::collections::{BTreeSet, HashMap};

use bouton::{Answer, Context, Convention, Game, Outcome, Position, Question, Wanted, conformance};

fn read(text: &str) -> Position {
    format!("sprouts {text}").parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn solve(text: &str, question: Question) -> Answer {
    read(text).solve(&question, &Context::default()).unwrap()
}

fn outcome_only() -> Question {
    Question::default().with_moves(Wanted::None)
}

/// Lemoine and Viennot: the first player wins when the spots leave 3, 4 or 5 on division by 6, with value 1.
#[test]
fn published_outcomes_and_values() {
    for spots in 0..=12 {
        let expected = if spots % 6 >= 3 { Outcome::N } else { Outcome::P };
        assert_eq!(solve(&spots.to_string(), outcome_only()).outcome, expected, "{spots}");
    }
    for spots in 0..=10u8 {
        let value = solve(&spots.to_string(), outcome_only().with_grundy(true)).grundy;
        assert_eq!(value, Some(u8::from(spots % 6 >= 3).into()), "{spots}");
    }
    // OEIS A164950.
    let misere =
        (1..=11).map(|spots| solve(&spots.to_string(), outcome_only().with_convention(Convention::Misere)));
    let wins: Vec<bool> = misere.map(|answer| answer.outcome == Outcome::N).collect();
    assert_eq!(wins, [true, false, false, false, true, true, false, false, false, true, true]);
}

#[test]
#[ignore = "slow"]
fn more_published_outcomes() {
    let outcomes = ["13", "14", "17"].map(|spots| solve(spots, outcome_only()).outcome);
    assert_eq!(outcomes, [Outcome::P, Outcome::P, Outcome::N]);
    assert_eq!(solve("12", outcome_only().with_convention(Convention::Misere)).outcome, Outcome::N);
}

type Key = Vec<Vec<Vec<(usize, u8)>>>;

/// The drawing itself: regions of boundaries of spots, dead ones too. A spot has a corner for each of its lines.
struct Plain {
    regions: Vec<Vec<Vec<u8>>>,
    lines: Vec<u8>,
}

impl Plain {
    fn of(spots: u8) -> Self {
        Self { regions: vec![(0..spots).map(|spot| vec![spot]).collect()], lines: vec![0; spots.into()] }
    }

    /// The walk round a boundary from one corner back to it.
    fn round(&self, boundary: &[u8], corner: usize) -> Vec<u8> {
        let again = usize::from(self.lines[usize::from(boundary[corner])] > 0);
        [&boundary[corner..], &boundary[..corner + again]].concat()
    }

    fn moves(&self) -> Vec<Self> {
        let (mut moves, new) = (Vec::new(), self.lines.len() as u8);
        for (index, region) in self.regions.iter().enumerate() {
            let corners: Vec<(usize, usize)> = (0..region.len())
                .flat_map(|ring| (0..region[ring].len()).map(move |at| (ring, at)))
                .collect();
            for (&(one, from), &(other, to)) in
                corners.iter().flat_map(|a| corners.iter().map(move |b| (a, b)))
            {
                let mut lines = [&self.lines[..], &[2]].concat();
                lines[usize::from(region[one][from])] += 1;
                lines[usize::from(region[other][to])] += 1;
                if (one, from) > (other, to) || lines.iter().any(|&lines| lines > 3) {
                    continue;
                }
                let mut add = |replacing: Vec<Vec<Vec<u8>>>| {
                    let mut regions = self.regions.clone();
                    regions.splice(index..=index, replacing);
                    moves.push(Self { regions, lines: lines.clone() });
                };
                let rest = (0..region.len())
                    .filter(|&ring| ring != one && ring != other)
                    .map(|ring| region[ring].clone());
                let round = self.round(&region[one], from);
                if one != other {
                    add(vec![
                        rest.chain([[round, vec![new], self.round(&region[other], to), vec![new]].concat()])
                            .collect(),
                    ]);
                    continue;
                }
                for sides in 0..1 << (region.len() - 1) {
                    let mut halves =
                        [&round[..=to - from], &round[to - from..]].map(|half| vec![[half, &[new]].concat()]);
                    rest.clone().enumerate().for_each(|(bit, ring)| halves[sides >> bit & 1].push(ring));
                    add(halves.into());
                }
            }
        }
        moves
    }

    /// For remembering it: the living spots, numbered as they are met, each with its lines.
    fn key(&self) -> Key {
        let mut numbers = HashMap::new();
        let mut boundary = |spots: &Vec<u8>| {
            let mut number = |spot: u8| {
                let next = numbers.len();
                (*numbers.entry(spot).or_insert(next), self.lines[usize::from(spot)])
            };
            let living = spots.iter().filter(|&&spot| self.lines[usize::from(spot)] < 3);
            Some(living.map(|&spot| number(spot)).collect::<Vec<_>>()).filter(|living| !living.is_empty())
        };
        let regions =
            self.regions.iter().map(|region| region.iter().filter_map(&mut boundary).collect::<Vec<_>>());
        regions.filter(|region| !region.is_empty()).collect()
    }

    fn text(&self) -> String {
        let boundary = |spots: &Vec<u8>| {
            spots.iter().map(|spot| char::from(b'A' + spot)).chain(['.']).collect::<String>()
        };
        self.regions
            .iter()
            .map(|region| region.iter().map(boundary).collect::<String>() + "}")
            .collect::<String>()
            + "!"
    }
}

/// Numbers game trees, so that equal numbers mean the same game under any convention and in any sum.
#[derive(Default)]
struct Trees {
    numbers: HashMap<BTreeSet<usize>, usize>,
    ours: HashMap<Position, usize>,
    plain: HashMap<Key, usize>,
}

impl Trees {
    fn number(&mut self, options: BTreeSet<usize>) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(options).or_insert(next)
    }

    fn of_ours(&mut self, position: &Position) -> usize {
        self.ours.get(position).copied().unwrap_or_else(|| {
            let options = position.moves().map(|(_, to)| self.of_ours(&to)).collect();
            let tree = self.number(options);
            *self.ours.entry(position.clone()).or_insert(tree)
        })
    }

    /// Also holds the canonical form of each drawing on the way to the same tree.
    fn of_plain(&mut self, drawing: &Plain) -> usize {
        self.plain.get(&drawing.key()).copied().unwrap_or_else(|| {
            let options = drawing.moves().iter().map(|to| self.of_plain(to)).collect();
            let tree = self.number(options);
            assert_eq!(self.of_ours(&read(&drawing.text())), tree, "{}", drawing.text());
            *self.plain.entry(drawing.key()).or_insert(tree)
        })
    }
}

#[test]
fn canonical_forms_keep_the_game_tree_of_every_drawing() {
    let mut trees = Trees::default();
    trees.of_plain(&Plain::of(2));
    trees.of_plain(&Plain::of(3));
    assert!(trees.plain.len() > 10 * trees.ours.len());
    // The ends of seeded games from more spots, which have longer boundaries and more regions.
    let mut seed = 7usize;
    for spots in (4..=7).cycle().take(100) {
        let mut drawing = Plain::of(spots);
        let lives = |drawing: &Plain| drawing.lines.iter().map(|lines| 3 - lines).sum::<u8>();
        while let Some(mut moves) =
            Some(drawing.moves()).filter(|moves| !moves.is_empty() && lives(&drawing) > 9)
        {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            drawing = moves.swap_remove((seed >> 8) % moves.len());
        }
        trees.of_plain(&drawing);
    }
}

#[test]
#[ignore = "slow"]
fn and_of_every_drawing_from_four_spots() {
    let mut trees = Trees::default();
    assert_eq!(trees.of_plain(&Plain::of(4)), trees.of_ours(&read("4")));
}

#[test]
fn small_positions_conform() {
    let mut positions = vec![read("3")];
    let mut checked = 0;
    while let Some(position) = positions.get(checked).cloned() {
        conformance::check_notation(&position).and_then(|()| conformance::check(&position)).unwrap();
        positions.extend(
            position.moves().map(|(_, to)| to).filter(|to| !positions.contains(to)).collect::<Vec<_>>(),
        );
        checked += 1;
    }
    for text in ["4", "0*2.AB|0.AB", "2 + nim 2", "1 + sprouts 12.}] + chomp 2x2"] {
        conformance::check(&read(text)).unwrap();
    }
}

#[test]
fn the_winning_moves_of_a_large_game_are_those_to_lost_positions() {
    let [all, one] =
        [Wanted::All, Wanted::One].map(|wanted| solve("9", Question::default().with_moves(wanted)));
    let is_lost =
        |to: &Position| to.solve(&outcome_only(), &Context::default()).unwrap().outcome == Outcome::P;
    let wins: Vec<String> = read("9").moves().filter(|(_, to)| is_lost(to)).map(|(name, _)| name).collect();
    assert_eq!(all.winning_moves.iter().map(|win| win.name.clone()).collect::<Vec<_>>(), wins);
    assert!(all.complete && all.winning_moves.contains(&one.winning_moves[0]));
}

/// Its 2^26 ways to split a region leave only some dozen positions.
#[test]
fn a_position_with_much_symmetry_keeps_to_its_limits() {
    let letters = || ('A'..='Z').map(String::from);
    let text = format!(
        "0.{}|1{}",
        letters().collect::<Vec<_>>().join("."),
        letters().collect::<Vec<_>>().join("|1")
    );
    let hurried = Context::default().with_time(std::time::Duration::from_millis(50));
    assert_eq!(read(&text).solve(&outcome_only(), &hurried).unwrap().stopped, Some(bouton::Stop::Time));
}

#[test]
fn equal_parts_of_a_sum_are_searched_once() {
    let (sum, context) = (read(&vec!["3"; 1_001].join(" + sprouts ")), Context::default());
    let alone = Context::default();
    read("3").solve(&outcome_only(), &alone).unwrap();
    assert_eq!(sum.solve(&outcome_only(), &context).unwrap().outcome, Outcome::N);
    assert!(context.spent() < 2 * alone.spent());
}

#[test]
fn strings_are_read_in_each_style() {
    for alike in [
        &["3", "0.0.0.}]!", "0*3", "A.B.C.}!"][..],
        &["0.AB.}AB.}]!", "AB|0.BA", "AC.}AC.B.}!"],
        &["0", "!", "2.}]!", "0*0"],
        // The example in Glop's manual, before and after its reductions.
        &["1aa.AB.}AB.}]0.aaABC.}0.1ab1bcDca.ACB.}D.}]!", "12.AB.}AB.}]0.2ABC.}0.1ab1bc2ca.ACB.}]!"],
    ] {
        assert!(alike.iter().all(|text| read(text) == read(alike[0])), "{alike:?}");
    }
    assert_eq!(read("22+12").to_string(), "sprouts 12.}]22.}]!");
    for (text, cause) in [
        ("", "needs a position"),
        ("41", "up to 40"),
        ("0*40.1", "120 lives"),
        ("01.", "a boundary of its own"),
        ("1a1", "stands twice"),
        ("A1.A1", "two boundaries of one region"),
        ("a1b1a1b1", "cannot be drawn"),
        ("A1|A1|A1|A1", "three times"),
        ("3 4", "no spaces"),
    ] {
        let error = format!("sprouts {text}").parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_long_game_reads_back_at_every_move() {
    let (mut position, mut has_many_letters) = (read("40"), false);
    while let Some(to) = position.moves().take(40).map(|(_, to)| to).max_by_key(|to| to.to_string().len()) {
        assert_eq!(to.to_string().parse::<Position>().unwrap(), to);
        has_many_letters |= to.to_string().contains('~');
        position = to;
    }
    assert!(has_many_letters);
}

#[test]
fn a_move_is_its_number_or_any_line_that_leaves_the_same() {
    let position = read("3");
    let names: Vec<String> = position.moves().map(|(name, _)| name).collect();
    assert_eq!(names, ["join 1 to 1", "join 1 to 1 around 2", "join 1 to 2"]);
    for (typed, listed) in [("2", 1), ("join 3 to 2", 2), ("2 2 1 3", 0), ("Join 2 to 2 around 3", 1)] {
        assert_eq!(position.read_move(typed).unwrap().0.name, names[listed]);
    }
    for (text, typed, cause) in [
        ("3", "4", "no such move"),
        ("3", "join 1 to 4", "no such spot"),
        ("3", "join 1 to 2 around 3", "closes a loop"),
        ("22+22", "join 1 to 3", "not in one region"),
        ("22.", "join 1 to 1", "one life"),
        ("3", "jump", "no move"),
    ] {
        assert!(read(text).read_move(typed).unwrap_err().to_string().contains(cause), "{typed}");
    }
}

#[test]
fn a_position_that_cannot_be_drawn_is_refused() {
    // K5, a torus, two boundaries of one region that hang together, and two drawings that lie within each other.
    for text in ["ABCD}AEFG}BEHI}CFHJ}DGIJ", "ABCD}ACBD", "A.B}AB", "A.B}A.B"] {
        let refusal = format!("sprouts {text}").parse::<bouton::Position>().unwrap_err().to_string();
        assert!(refusal.contains("cannot be drawn on paper"), "{text}: {refusal}");
    }
    assert!(
        "sprouts ABCD}ADCB".parse::<bouton::Position>().is_ok()
            && "sprouts ABCD}ABCD".parse::<bouton::Position>().is_ok()
    );
}

#[test]
fn a_drawn_line_is_named_by_its_spots_and_never_misread() {
    let board = bouton::Board::read("sprouts 3", bouton::Convention::Normal).unwrap();
    let played = |board: &bouton::Board, text: &str| {
        board.play(text).map(|(made, _)| made.name).map_err(|error| error.to_string())
    };
    assert_eq!(played(&board, "join 3 to 2").unwrap(), "2-3");
    assert_eq!(played(&board, "2 2 around 3").unwrap(), "2-2 around 3");
    let (_, later) = board.play("2-3").unwrap();
    assert!(played(&later, "4-4").unwrap_err().contains("at most three lines"));
    assert!(played(&later, "join 1 to 3").unwrap_err().contains("either of two lines"));
    assert_eq!(played(&later, "corners 1 to 3").unwrap(), "1-4");
}
