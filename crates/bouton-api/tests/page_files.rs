//! The page's types and presets are generated from this crate. `UPDATE=1` writes them anew.

use std::path::Path;

use bouton_api::typescript;

#[test]
fn the_generated_files_of_the_page_are_up_to_date() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bouton-cli/web");
    for (name, text) in [("types.d.ts", typescript::types()), ("presets.js", typescript::presets())] {
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(page.join(name), &text).unwrap();
        }
        let is_same = std::fs::read_to_string(page.join(name)).unwrap().lines().eq(text.lines());
        assert!(is_same, "{name} is out of date: run `UPDATE=1 cargo test --test page_files`");
    }
}
