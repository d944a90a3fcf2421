//! The signature of `bouton bench` shows any change in what the searches do. After one that is meant, put in the new one.

const SIGNATURES: [(&str, u64); 2] = [("avx2", 2_297_645), ("portable", 2_294_363)];

#[test]
fn the_signature_is_unchanged() {
    for words in ["bench --threads 1 --json", "bench --threads 1 --json --portable"] {
        let run = crate::support::run(words);
        let report = run.json();
        assert_eq!((run.status, report["correct"].as_bool()), (0, Some(true)));
        let found = (report["kernel"].as_str().unwrap(), report["signature"].as_u64().unwrap());
        // No signature has been taken on an Arm processor.
        assert!(SIGNATURES.contains(&found) || found.0 == "neon", "{found:?}");
    }
}
