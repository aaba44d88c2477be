//! The system's fonts for Chinese, Japanese and Korean, which are too large to embed.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use egui::{FallbackRequest, FontData, FontInsert};

/// In the order that they are tried. Asking the system would need a library for each platform.
const FILES: &[&str] = if cfg!(windows) {
    &[r"C:\Windows\Fonts\msyh.ttc", r"C:\Windows\Fonts\YuGothR.ttc", r"C:\Windows\Fonts\malgun.ttf"]
} else if cfg!(target_os = "macos") {
    &["/System/Library/Fonts/Hiragino Sans GB.ttc", "/System/Library/Fonts/AppleSDGothicNeo.ttc"]
} else {
    &[
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/google-noto-sans-cjk-vf-fonts/NotoSansCJK-VF.ttc",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    ]
};

pub(crate) fn install(ctx: &egui::Context) {
    FILES.iter().for_each(|file| fall_back_on(ctx, file.into()));
}

/// The file is not read until a letter is missing from every font before it.
fn fall_back_on(ctx: &egui::Context, file: PathBuf) {
    let name = file.display().to_string();
    let font = LazyLock::new(move || std::fs::read(file).ok().map(FontData::from_owned));
    ctx.add_font_provider(Arc::new(move |_: &FallbackRequest<'_>| {
        Some(FontInsert::new(&name, font.as_ref()?.clone(), Vec::new()))
    }));
}

#[cfg(test)]
mod tests {
    use egui::{FontDefinitions, FontFamily, FontId};

    use super::*;

    #[test]
    fn a_missing_letter_is_found_past_absent_and_damaged_files_once_it_is_needed() {
        let (folder, ctx) = (tempfile::tempdir().unwrap(), egui::Context::default());
        let mut embedded = FontDefinitions::default();
        embedded.families.insert(FontFamily::Proportional, vec!["Hack".into()]);
        ctx.set_fonts(embedded.clone());
        let files = ["absent", "damaged", "good"].map(|name| folder.path().join(name));
        files.iter().for_each(|file| fall_back_on(&ctx, file.clone()));
        ctx.begin_pass(egui::RawInput::default());
        let shows = |letter| ctx.fonts_mut(|fonts| fonts.has_glyph(&FontId::proportional(12.0), letter));
        let count = || ctx.fonts(|fonts| fonts.discovered_fonts().len());
        shows('a');

        std::fs::write(&files[1], "no font").unwrap();
        std::fs::write(&files[2], embedded.font_data["Ubuntu-Light"].bytes()).unwrap();
        // Hack has no schwa.
        assert!(shows('Ə') && count() == 1);
    }
}
