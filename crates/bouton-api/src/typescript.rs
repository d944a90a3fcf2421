//! The files of the page that are generated from this crate. `tests/page_files.rs` keeps them up to date.

use std::collections::BTreeMap;

use bouton::Advice;
use bouton::scene::Scene;
use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Progress, Refused, Route, presets};

const NOTICE: &str =
    "// Generated from `bouton-api` by `UPDATE=1 cargo test --test page_files`. Do not edit.";

/// TypeScript declarations by their names.
pub(crate) struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Declares a type with all that it needs, and gives its name.
    pub(crate) fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only types that are declared have a path, unlike numbers and lists.
        if T::output_path().is_none() {
            return;
        }
        let declaration = T::decl(&self.config);
        match self.by_name.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

/// The types of every request and result.
pub fn types() -> String {
    // JSON has no integers of another kind: those that can pass 2^53 are sent as text.
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.add::<Advice>();
    declarations.add::<Progress>();
    declarations.add::<Refused>();
    declarations.add::<Scene>();
    declarations.add::<presets::Presets>();
    let route = |route: Route| {
        let [request, result] = (route.declare)(&mut declarations);
        format!("  {}: {{ request: {request}; result: {result} & {{ advice?: Advice[] }} }};", route.name)
    };
    let routes = Route::all().map(route).join("\n");
    let types =
        declarations.by_name.values().map(|declaration| format!("export {}", without_comments(declaration)));
    format!("{NOTICE}\n\nexport type Routes = {{\n{routes}\n}};\n\n{}\n", types.format("\n"))
}

/// A declaration on one line. Its comments are about the Rust type, where they can be read.
fn without_comments(declaration: &str) -> String {
    let code = declaration.split("/**").map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code));
    code.flat_map(str::split_whitespace).join(" ")
}

/// The presets and the names of the routes of play, as a JavaScript module.
pub fn presets() -> String {
    let json = serde_json::to_string(&presets::all()).expect("presets have only text for keys");
    let json = json.replace(r#"{"name""#, "\n  {\"name\"");
    let of_play = Route::of_play().map(|route| format!("{:?}", route.name)).join(", ");
    format!(
        "{NOTICE}\n\n/** @type {{import(\"./types.js\").Presets}} */\nexport const PRESETS = {json};\n\n\
         export const PLAY_ROUTES = [{of_play}];\n"
    )
}
