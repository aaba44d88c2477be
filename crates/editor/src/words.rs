//! How errors, lengths, files and classes are put to the user.

use std::fmt::Display;
use std::path::Path;

use ridgeline_document::Climate;
use ridgeline_terrain::Class;

/// An error, which starts in lower case, as a sentence.
pub(crate) fn sentence(error: impl Display) -> String {
    let text = error.to_string();
    let mut letters = text.trim_end_matches('.').chars();
    let stop = (!text.ends_with('?')).then_some('.');
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(stop).collect()
}

/// A length in the unit that suits it.
pub(crate) fn distance(length_m: f32) -> String {
    if length_m < 1000.0 {
        format!("{length_m:.0} m")
    } else {
        format!("{} km", (length_m / 100.0).round() / 10.0)
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub(crate) fn class_label(class: Class) -> &'static str {
    match class {
        Class::Sealevel => "Sea level",
        Class::Lowland => "Lowland",
        Class::Mountain => "Mountain",
    }
}

pub(crate) fn climate_label(climate: Climate) -> &'static str {
    match climate {
        Climate::Temperate => "Temperate",
        Climate::Lush => "Lush",
        Climate::Arid => "Arid",
        Climate::Snowy => "Snowy",
    }
}

/// The longest of 1, 2, 5, 10, 20 … that is at most `most_m`.
pub(crate) fn round_length_m(most_m: f32) -> f32 {
    let decade_m = 10_f32.powf(most_m.log10().floor());
    [5.0, 2.0]
        .map(|lead| lead * decade_m)
        .into_iter()
        .find(|&length_m| length_m <= most_m)
        .unwrap_or(decade_m)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_one_mark_at_its_end() {
        assert_eq!(
            ["it is empty", "done.", "did you mean `ocean`?"].map(sentence),
            ["It is empty.", "Done.", "Did you mean `ocean`?"]
        );
    }
}
