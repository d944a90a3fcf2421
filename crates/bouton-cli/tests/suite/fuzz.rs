//! Batch files and lists of values with random bytes changed are answered or refused, and never crash.

use crate::support::{command, feed};

const SLIPS: &[u8] = b"\0\r\n\t ,;\"'#-+.0919eE^x\xff\xfe\xef\xc3";

/// Seeded copies of a file, each with a few bytes changed, added or dropped.
fn slipped(sample: &[u8], copies: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut seed = 1u64;
    let mut below = move |end: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    };
    (0..copies).map(move |_| {
        let mut bytes = sample.to_vec();
        for _ in 0..=below(4) {
            let at = below(bytes.len());
            let slip = (below(4) > 0).then(|| SLIPS[below(SLIPS.len())]);
            bytes.splice(at..at + below(2), slip);
        }
        bytes
    })
}

fn copies() -> usize {
    std::env::var("FUZZ_CASES").map_or(60, |cases| cases.parse().unwrap())
}

#[test]
fn a_batch_gives_an_object_for_each_line() {
    let sample = b"# mine\r\nnim 3 5 7\r\n\"sylver 5, 7\",,\r\nbachet:2*last 17\r\nchomp 3x4\r\n";
    let mut answered = 0;
    for bytes in slipped(sample, copies()) {
        let run = feed(command("solve --batch - --time 0.05 --moves one"), &bytes);
        assert!(matches!(run.status, 0 | 2 | 3), "{bytes:?}: {}", run.err);
        let objects = run.json_lines();
        assert!(objects.iter().all(|line| line["outcome"].is_string() != line["error"].is_string()));
        let has_content = |line: &&[u8]| {
            line.iter().take_while(|&&byte| byte != b'#').any(|byte| !b" \t,;\"".contains(byte))
        };
        assert_eq!(
            objects.len(),
            bytes.split(|byte| b"\r\n".contains(byte)).filter(has_content).count(),
            "{bytes:?}"
        );
        answered += objects.iter().filter(|line| line["outcome"].is_string()).count();
    }
    assert!(answered > copies(), "only {answered} lines were answered");
}

#[test]
fn a_list_is_compared_or_its_fault_is_named() {
    for sample in [
        &b"# A002186\n0 0\n1 1\n2 2\n3 3\n4 1\n"[..],
        b"Kayles\r\nheap;value\r\n0;0\r\n1;1\r\n\"2\";\"2\"\r\n",
    ] {
        let mut compared = 0;
        for bytes in slipped(sample, copies()) {
            let run = feed(command("compare kayles - --json --time 0.05"), &bytes);
            match run.status {
                2 => assert!(run.err.starts_with("error: "), "{bytes:?}"),
                status => assert!(
                    matches!(status, 0 | 3) && run.json()["reason"].is_string(),
                    "{bytes:?}: {}",
                    run.err
                ),
            }
            compared += usize::from(run.status != 2);
        }
        assert!((copies() / 10..copies()).contains(&compared), "{compared} were compared");
    }
}
