//! Misère canonical forms.

use std::collections::HashMap;
use std::fmt::{self, Display};

use bouton::{Born, Context, Convention, Form, FormAnswer, Game, Outcome, Position, Question, Wanted};

fn forms(texts: &[&str]) -> FormAnswer {
    let positions: Vec<Position> = texts.iter().map(|text| text.parse().unwrap()).collect();
    FormAnswer::of(&positions, &Context::default()).unwrap()
}

/// OEIS A047995.
#[test]
fn the_forms_born_by_each_day_are_as_many_as_published() {
    let counts = [0, 1, 2, 3, 4, 5].map(|day| Born::by(day, &Context::default()).unwrap().count);
    assert_eq!(counts, [1, 2, 3, 5, 22, 4_171_780]);
    assert_eq!(Born::by(3, &Context::default()).unwrap().forms, ["0", "*", "*2", "{*2}", "*3"]);
    assert!(Born::by(6, &Context::default()).is_err());
}

/// Conway, *On Numbers and Games*, ch. 12, and the rows of Kayles in *Winning Ways*, ch. 13.
#[test]
fn forms_are_the_published_ones() {
    for (text, form) in [
        ("nim 1 1", "0"),
        ("nim 4 1", "*5"),
        ("nim 2 2", "{*3, *2}"),
        ("kayles 3", "*3"),
        ("kayles 4", "*"),
        ("kayles 5", "{{*3, *2}, *3, *2, *}"),
        ("subtract:1,2 7", "*"),
    ] {
        assert_eq!(forms(&[text]).forms[0].form.as_deref(), Some(form), "{text}");
    }
    assert_eq!(forms(&["kayles 3", "nim 1 + nim 2", "kayles 5"]).equal, Some(false));
    assert_eq!(forms(&["kayles 3", "nim 1 + nim 2"]).equal, Some(true));
    let [rule, code] = ["rule:{n -> a & n-k-a for k in 1..2 for a in 0..n-k} 9", "kayles 9"]
        .map(|text| forms(&[text]).forms.remove(0));
    assert!(!code.definitions.is_empty());
    assert_eq!((rule.form, rule.definitions), (code.form, code.definitions));
}

/// A game that is given by its options.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Tree(Vec<Tree>);

impl Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Game for Tree {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = (usize, Self)> {
        self.0.iter().cloned().enumerate()
    }
}

fn subsets(trees: &[Tree]) -> Vec<Tree> {
    let subset = |set: usize| {
        Tree(
            trees
                .iter()
                .enumerate()
                .filter(|(at, _)| set >> at & 1 == 1)
                .map(|(_, tree)| tree.clone())
                .collect(),
        )
    };
    (0..1 << trees.len()).map(subset).collect()
}

fn is_lost<'a>(one: &'a Tree, other: &'a Tree, known: &mut HashMap<[*const Tree; 2], bool>) -> bool {
    let key = [one, other].map(std::ptr::from_ref);
    if let Some(&lost) = known.get(&key) {
        return lost;
    }
    let mut options = one
        .0
        .iter()
        .map(|option| (option, other))
        .chain(other.0.iter().map(|option| (one, option)))
        .peekable();
    let lost = options.peek().is_some() && options.all(|(one, other)| !is_lost(one, other, known));
    known.insert(key, lost);
    lost
}

/// Trees with one form must have one outcome beside every other tree, and search must find that outcome.
#[test]
fn equal_forms_play_alike() {
    let young = (0..3).fold(vec![Tree(Vec::new())], |trees, _| subsets(&trees));
    let trees: Vec<Tree> = subsets(&young)
        .into_iter()
        .enumerate()
        .filter(|(at, tree)| tree.0.len() <= 2 || at % 4099 == 0)
        .map(|(_, tree)| tree)
        .collect();
    let others: Vec<&Tree> = young.iter().chain(trees.iter().step_by(5)).collect();
    let (context, mut known, mut by_form) = (Context::default(), HashMap::new(), HashMap::new());
    let question = Question::default().with_convention(Convention::Misere).with_moves(Wanted::None);
    for (at, tree) in trees.iter().enumerate() {
        let Form { form, outcome, .. } =
            FormAnswer::of(&[Position::new(tree.clone())], &context).unwrap().forms.remove(0);
        let outcomes: Vec<bool> = others.iter().map(|other| is_lost(tree, other, &mut known)).collect();
        assert_eq!(outcome == Outcome::P, outcomes[0]);
        assert_eq!(*by_form.entry(form).or_insert(outcomes.clone()), outcomes, "{tree}");
        let other = 7 * at % others.len();
        let sum = Position::sum([tree, others[other]].map(|tree| Position::new(tree.clone()))).unwrap();
        assert_eq!(sum.solve(&question, &context).unwrap().outcome == Outcome::P, outcomes[other], "{sum}");
    }
    assert!((12..=22).contains(&by_form.len()), "{}", by_form.len());
}
