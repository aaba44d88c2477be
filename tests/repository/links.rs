//! Every relative link and picture in the Markdown pages leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

/// Folders of what is built, trained or installed, which hold other people's pages.
const NOT_OURS: [&str; 2] = ["target", "runs"];

fn pages(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |name: &str| !name.starts_with('.') && !NOT_OURS.contains(&name);
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let paths =
        entries.filter(|entry| is_ours(&entry.file_name().to_string_lossy())).map(|entry| entry.path());
    paths
        .flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] })
        .filter(|path| is_page(path))
        .collect()
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

/// The lines that are outside fenced code.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut is_code = false;
    page.lines().filter(move |line| {
        let is_fence = line.trim_start().starts_with("```");
        is_code ^= is_fence;
        !is_code && !is_fence
    })
}

/// The relative ones, in Markdown and in HTML.
fn links(page: &str) -> Vec<String> {
    let text = prose(page).collect::<Vec<_>>().join("\n");
    let text: String = text.split('`').step_by(2).collect();
    let starts =
        ["](", "]: ", "src=\"", "href=\""].into_iter().flat_map(|opening| text.split(opening).skip(1));
    let links = starts.filter_map(|rest| rest.split([')', '"', ' ', '\n']).next());
    links.filter(|link| !link.contains(':')).map(String::from).collect()
}

/// As GitHub makes them of the headings.
fn anchors(page: &str) -> Vec<String> {
    let slug = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let slugs: Vec<_> = prose(page).filter(|line| line.starts_with('#')).map(slug).collect();
    let numbered = |(index, slug)| match slugs[..index].iter().filter(|&earlier| earlier == slug).count() {
        0 => String::clone(slug),
        repeats => format!("{slug}-{repeats}"),
    };
    slugs.iter().enumerate().map(numbered).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').map_or((link, None), |(file, anchor)| (file, Some(anchor)));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let has_anchor = |anchor: &str| anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
    !link.is_empty() && target.exists() && anchor.is_none_or(|anchor| is_page(&target) && has_anchor(anchor))
}

fn broken_links(page: &Path) -> Vec<String> {
    links(&fs::read_to_string(page).unwrap()).into_iter().filter(|link| !resolves(page, link)).collect()
}

#[test]
fn every_link_and_picture_resolves() {
    let pages = pages(crate::root());
    assert!(pages.contains(&crate::root().join("docs").join("install.md")));
    let broken = pages.iter().map(|page| (page, broken_links(page))).filter(|(_, links)| !links.is_empty());
    assert_eq!(broken.collect::<Vec<_>>(), []);
}

#[test]
fn a_missing_file_picture_or_anchor_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.md");
    let text = "# The `.ridge` file\n## Limits\n## Limits\n```sh\n# comment [no](link)\n```\n`[nor](this)`\n\
                [a](#the-ridge-file) [b](page.md#limits-1) [c](https://example.org/gone.md)\n\
                [d](gone.md) ![e](gone.jpg) [f](page.md#comment) <img src=\"gone.png\">";
    fs::write(&page, text).unwrap();
    assert_eq!(broken_links(&page), ["gone.md", "gone.jpg", "page.md#comment", "gone.png"]);
}
