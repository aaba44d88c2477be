//! No modules import each other in a circle. A module and its own submodules count as one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names from a crate's root to a module or an item.
type Route = Vec<String>;
/// What each module of a crate imports from that crate.
type Imports = BTreeMap<Route, Vec<Route>>;

fn read(path: &Path, module: Route, imports: &mut Imports) {
    let text = fs::read_to_string(path).unwrap();
    // Whatever is indented belongs to a test or a function.
    let statements = |keyword: &str| {
        let starts =
            ["\n", "\npub ", "\npub(crate) ", "\npub(super) "].map(|lead| format!("{lead}{keyword} "));
        let rests = starts.iter().flat_map(|start| text.split(start.as_str()).skip(1).collect::<Vec<_>>());
        rests.map(|rest| rest.split(';').next().unwrap().replace(char::is_whitespace, "")).collect::<Vec<_>>()
    };
    let children: Vec<_> = statements("mod")
        .into_iter()
        .filter(|name| !name.starts_with("tests") && !name.contains('{'))
        .collect();
    let folder = if ["lib.rs", "main.rs", "mod.rs"].iter().any(|it| path.ends_with(it)) {
        path.with_file_name("")
    } else {
        path.with_extension("")
    };
    for child in &children {
        let file = Some(folder.join(format!("{child}.rs")))
            .filter(|it| it.exists())
            .unwrap_or(folder.join(child).join("mod.rs"));
        read(&file, [&module[..], std::slice::from_ref(child)].concat(), imports);
    }
    let from_the_root = |import: String| {
        let first = import.split("::").next().unwrap();
        let is_ours =
            ["crate", "self", "super"].contains(&first) || children.iter().any(|child| child == first);
        let mut route = module.clone();
        import.split("::").for_each(|name| match name {
            "crate" => route.clear(),
            "super" => _ = route.pop(),
            "self" => {}
            _ => route.push(name.into()),
        });
        is_ours.then_some(route)
    };
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let uses = statements("use").into_iter().flat_map(|tree| leaves(&tree));
    let routes = uses.chain(written_out_paths(code)).filter_map(from_the_root).collect();
    imports.insert(module, routes);
}

/// Paths such as `crate::a::b` within the items of `code`.
fn written_out_paths(code: &str) -> impl Iterator<Item = String> {
    let is_within = |line: &&str| line.starts_with(' ') && !line.trim_start().starts_with("//");
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"_:".contains(letter);
    let words = code.lines().filter(is_within).flat_map(move |line| line.split(is_gap));
    words.filter(|word| word.starts_with("crate::") || word.starts_with("super::")).map(String::from)
}

/// `a::b` and `a::c`, for `a::{b,c}`.
fn leaves(tree: &str) -> Vec<String> {
    let Some((stem, list)) = tree.split_once('{') else { return vec![tree.into()] };
    let mut depth = 0;
    let branches = list[..list.len() - 1].split(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0 && letter == ','
    });
    branches.filter(|it| !it.is_empty()).flat_map(leaves).map(|leaf| format!("{stem}{leaf}")).collect()
}

/// The module that defines what is at `route`, through any that only pass it on.
fn home<'a>(route: &'a [String], imports: &'a Imports) -> &'a [String] {
    let module =
        (0..=route.len()).rev().map(|length| &route[..length]).find(|it| imports.contains_key(*it)).unwrap();
    let passed_on =
        imports[module].iter().find(|other| other.last() == route.get(module.len()) && *other != route);
    passed_on.map_or(module, |other| home(other, imports))
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for entry in fs::read_dir(crate::root().join("crates")).unwrap() {
        let (folder, mut imports) = (entry.unwrap().path(), Imports::new());
        let root =
            ["src/lib.rs", "src/main.rs"].map(|name| folder.join(name)).into_iter().find(|it| it.exists());
        read(&root.unwrap(), Route::new(), &mut imports);

        let mut edges = BTreeSet::new();
        for (from, route) in imports.iter().flat_map(|(from, routes)| routes.iter().map(move |it| (from, it)))
        {
            let to = home(route, &imports);
            edges.extend(
                from.iter().zip(to).position(|(a, b)| a != b).map(|fork| [&from[..=fork], &to[..=fork]]),
            );
        }
        // Only circles are left once every edge that begins or ends a path has gone.
        let is_inner = |[from, to]: [_; 2], edges: &BTreeSet<[_; 2]>| {
            edges.iter().any(|it| it[1] == from) && edges.iter().any(|it| it[0] == to)
        };
        while let Some(&outer) = edges.iter().find(|&&edge| !is_inner(edge, &edges)) {
            edges.remove(&outer);
        }
        assert!(edges.is_empty(), "in {}: {edges:?}", folder.display());
    }
}
