//! The 3D view paints the ground in WGSL and an export paints it in Rust, by rules that have the same names.

use std::collections::BTreeMap;
use std::fs;

/// The numbers in each rule, in order of size and without their signs.
type Rules = BTreeMap<String, Vec<f32>>;

/// Rules to which the shader adds what an export is too coarse to show.
const FINER_IN_THE_SHADER: [&str; 3] = ["bare", "paleness", "snow"];
/// The last tints of each material, which the shader mixes with its rock and its crowns.
const ONLY_IN_EXPORTS: &str = "colours";

fn rules_in(files: &[&str]) -> Rules {
    rules(&files.iter().map(|file| fs::read_to_string(crate::root().join(file)).unwrap()).collect::<String>())
}

/// A rule is a `let` or a `const`, or else the rest of a function.
fn rules(source: &str) -> Rules {
    let code: Vec<_> = source.lines().filter_map(|line| line.split("//").next()).collect();
    let (mut rules, mut function) = (Rules::new(), "");
    let code = code.join(" ");
    for statement in code.split([';', '{', '}']) {
        let words: Vec<_> = statement.split(|it: char| !it.is_alphanumeric() && !"_.".contains(it)).collect();
        let after = |keyword| words.iter().skip_while(|word| **word != keyword).nth(1).copied();
        function = after("fn").unwrap_or(function);
        let name = after("let").or(after("const")).unwrap_or(function);
        let numbers = words.iter().filter(|word| word.contains('.')).filter_map(|word| word.parse().ok());
        // Each language has its own ways to clamp and to invert.
        for number in numbers.filter(|number| ![0.0, 1.0].contains(number)) {
            rules.entry(name.into()).or_default().push(number);
        }
    }
    rules.values_mut().for_each(|numbers| numbers.sort_by(f32::total_cmp));
    rules
}

#[test]
fn exports_and_the_view_cover_the_ground_by_the_same_numbers() {
    let mut exported = rules_in(&["crates/scenery/src/site.rs"]);
    let shown = rules_in(&["shaders/src/site.wgsl", "shaders/src/materials.wgsl", "shaders/src/rock.wgsl"]);
    assert!(exported.remove(ONLY_IN_EXPORTS).is_some() && exported.contains_key("exposure"));
    for (name, numbers) in exported {
        let mut in_shader = shown.get(&name).cloned().unwrap_or_default();
        if FINER_IN_THE_SHADER.contains(&name.as_str()) {
            in_shader.retain(|number| numbers.contains(number));
        }
        assert_eq!(numbers, in_shader, "`{name}` in site.rs, and in the shaders");
    }
}
