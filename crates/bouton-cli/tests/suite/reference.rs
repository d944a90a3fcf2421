//! Completions and man pages come from the binary.

use std::process::Command;

use crate::support::run;

#[test]
fn bash_completes_commands_and_their_options() {
    let completed = |words: &str| {
        let script = format!(
            "{}\nCOMP_WORDS=({words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _bouton bouton \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD-1]}}\"; echo \"${{COMPREPLY[@]}}\"",
            run("completions bash").out
        );
        let mut bash = Command::new("bash");
        bash.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped());
        crate::support::feed(bash, script.as_bytes()).out
    };
    assert_eq!(completed("bouton sylver rep"), "replies\n");
    assert_eq!(completed("bouton solve --cert"), "--certificate\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).out.contains("certificate"), "{shell}");
    }
}

#[test]
fn every_command_has_a_man_page() {
    assert!(run("man").out.contains(".TH bouton 1"));
    assert!(run("man machine kit").out.contains(r"\-\-paper"));
    assert_eq!(run("man machine kite").status, 2);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&format!("man --out {}/man1", folder.path().display())).status, 0);
    assert!(
        ["bouton.1", "bouton-store-merge.1"].iter().all(|page| folder
            .path()
            .join("man1")
            .join(page)
            .exists())
    );
}
