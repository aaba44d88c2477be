//! The field that a script is typed in: colours, line numbers, underlines and the Tab key.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Align2, Frame, Id, Key, Margin, Modifiers, Rect, ScrollArea, TextEdit, TextFormat, TextStyle, Ui,
};
use ridgeline_script::{Completion, Diagnostic, Language, completion, highlights};

use crate::theme;
use crate::widgets::select_text;

/// The room for line numbers.
const GUTTER_PX: i8 = 34;

#[derive(Default)]
pub(super) struct TextField {
    /// In bytes, once it has been put anywhere.
    cursor: Option<usize>,
    /// The bytes to select and scroll to, when it is next shown.
    to_select: Option<Range<usize>>,
    forgets_typing: bool,
}

impl TextField {
    pub(super) fn select(&mut self, span: Range<usize>) {
        self.to_select = Some(span);
    }

    /// The text has been replaced, so the field's own undo must not go back past here.
    pub(super) fn forget_typing(&mut self) {
        (self.forgets_typing, self.cursor) = (true, None);
    }

    pub(super) fn completion(&self, text: &str, language: Language) -> Completion {
        self.cursor.map(|cursor| completion(text, cursor, language)).unwrap_or_default()
    }

    /// At the start of a line, Tab indents.
    pub(super) fn tab_completes(text: &str, Completion { replaces, options, .. }: &Completion) -> bool {
        let follows_colon = text.get(..replaces.start).is_some_and(|before| before.ends_with(':'));
        !options.is_empty() && (follows_colon || !replaces.is_empty())
    }

    pub(super) fn complete(&mut self, text: &mut String, completion: &Completion, option: usize) {
        let Completion { replaces, options, .. } = completion;
        text.replace_range(replaces.clone(), &options[option]);
        let end = replaces.start + options[option].len();
        self.select(end..end);
    }

    /// Returns whether `text` changed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        language: Language,
        diagnostics: &[Diagnostic],
    ) -> bool {
        let id = Id::unique("script");
        let offered = self.completion(text, language);
        let completes = ui.memory(|memory| memory.has_focus(id))
            && Self::tab_completes(text, &offered)
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
        if completes {
            self.complete(text, &offered, 0);
        }
        if std::mem::take(&mut self.forgets_typing)
            && let Some(mut state) = TextEdit::load_state(ui.ctx(), id)
        {
            state.clear_undoer();
            state.store(ui.ctx(), id);
        }

        let size = ui.available_size();
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 4.0, ui.visuals().extreme_bg_color);
        let scrolled = ScrollArea::vertical().id_salt("text").auto_shrink(false).show(ui, |ui| {
            let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width_px: f32| {
                let job = coloured(ui, text.as_str(), width_px);
                ui.fonts_mut(|fonts| fonts.layout_job(job))
            };
            let frame = Frame::NONE.inner_margin(Margin { left: GUTTER_PX, ..Margin::same(5) });
            let field = TextEdit::multiline(text).id(id).code_editor().frame(frame).layouter(&mut layouter);
            let output = field.desired_width(size.x).min_size(size).show(ui);
            let changed = egui::Response::clone(&output.response).accessible_name("Script text").changed();
            annotate(ui, &output, text, if changed || completes { &[] } else { diagnostics });
            let Some(span) = self.to_select.take() else { return (output.cursor_range, changed) };
            ui.scroll_to_rect(rect_at(&output, text, span.start), Some(egui::Align::Center));
            let range = CCursorRange::two(cursor_at(text, span.start), cursor_at(text, span.end));
            select_text(ui, output, range);
            (Some(range), changed)
        });
        let (cursor, changed) = scrolled.inner;
        let byte_of = |index: usize| text.char_indices().nth(index).map_or(text.len(), |(byte, _)| byte);
        if let Some(cursor) = cursor.map(|range| byte_of(range.primary.index.0))
            && self.cursor.replace(cursor) != Some(cursor)
        {
            // The completions are drawn before the field.
            ui.ctx().request_repaint();
        }
        changed || completes
    }
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(byte)].chars().count())
}

fn rect_at(output: &TextEditOutput, text: &str, byte: usize) -> Rect {
    output.galley.pos_from_cursor(cursor_at(text, byte)).translate(output.galley_pos.to_vec2())
}

fn coloured(ui: &Ui, text: &str, width_px: f32) -> LayoutJob {
    let format = |colour| TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colour);
    let (mut job, mut done) = (LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() }, 0);
    job.wrap.max_width = width_px;
    for (span, highlight) in highlights(text) {
        job.append(&text[done..span.start], 0.0, format(ui.visuals().text_color()));
        done = span.end;
        job.append(&text[span], 0.0, format(theme::highlight_colour(ui, highlight)));
    }
    job.append(&text[done..], 0.0, format(ui.visuals().text_color()));
    job
}

/// Numbers the lines that show, and underlines what the `diagnostics` are about.
fn annotate(ui: &Ui, output: &TextEditOutput, text: &str, diagnostics: &[Diagnostic]) {
    let (mut line, mut starts_line) = (0, true);
    for row in &output.galley.rows {
        let rect = row.rect().translate(output.galley_pos.to_vec2());
        line += usize::from(starts_line);
        if starts_line && ui.clip_rect().y_range().intersects(rect.y_range()) {
            let found = diagnostics.iter().find(|found| found.line == line);
            let colour =
                found.map_or(ui.visuals().weak_text_color(), |it| theme::severity_colour(ui, it.severity));
            let place = egui::pos2(output.galley_pos.x - 8.0, rect.center().y);
            ui.painter().text(place, Align2::RIGHT_CENTER, line, egui::FontId::monospace(10.0), colour);
        }
        starts_line = row.ends_with_newline;
    }
    for Diagnostic { severity, span, .. } in diagnostics {
        let [from, to] = [span.start, span.end].map(|byte| rect_at(output, text, byte).left_bottom());
        let end_px = if to.y > from.y { output.text_clip_rect.right() } else { to.x.max(from.x + 7.0) };
        ui.painter().hline(from.x..=end_px, from.y, (1.5, theme::severity_colour(ui, *severity)));
    }
}
