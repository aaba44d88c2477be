//! Who gets the input, and when.
//!
//! A command or a click takes effect at the end of its frame, and a dialog takes a frame to appear. Input that
//! follows either waits its turn, or a slow frame would draw with the old tool or lose typed text.

use egui::{Event, Key};

use crate::command::Command;

/// Which input reaches the views in a frame.
#[derive(Clone, Copy)]
pub(crate) struct Attention {
    /// False under a dialog, or while text is being typed.
    pub(crate) keyboard: bool,
    /// False under a dialog or a menu.
    pub(crate) pointer: bool,
}

#[derive(Default)]
pub(crate) struct InputOrder {
    held_back: Vec<Event>,
}

impl InputOrder {
    /// Ends this frame's `events` at the first command, click or Enter, or between typing and a click, and keeps the rest for the next frames.
    pub(crate) fn pace(&mut self, events: &mut Vec<Event>, keys_give_commands: bool) {
        events.splice(..0, self.held_back.drain(..));
        let ends_frame = |event: &Event| match event {
            Event::PointerButton { pressed, .. } => !pressed,
            // These leave a field or complete a word, which changes what the next letters do.
            Event::Key { key: Key::Enter | Key::Escape | Key::Tab, pressed, .. } => *pressed,
            _ => keys_give_commands && Command::of(event).is_some(),
        };
        let mut end = events.iter().position(ends_frame).map_or(events.len(), |first| first + 1);
        // A click takes the focus away before a field has read its frame's letters.
        if let Some(typed) = events[..end].iter().position(is_typing).filter(|_| !keys_give_commands) {
            let is_click = |event: &Event| matches!(event, Event::PointerButton { .. });
            end = events[typed..end].iter().position(is_click).map_or(end, |click| typed + click);
        }
        self.held_back = events.split_off(end);
    }

    /// Keeps all of this frame's `events` for the next.
    pub(crate) fn hold_back(&mut self, events: &mut Vec<Event>) {
        self.held_back.append(events);
    }

    pub(crate) fn is_holding_back(&self) -> bool {
        !self.held_back.is_empty()
    }
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Ime(_) | Event::Key { pressed: true, .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_command_or_a_click_waits_for_the_next_frame() {
        let (modifiers, button) = (egui::Modifiers::NONE, egui::PointerButton::Primary);
        let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let release = Event::PointerButton { pos: egui::Pos2::ZERO, button, pressed: false, modifiers };
        let [before, after, later] = [1.0, 2.0, 3.0].map(|x| Event::PointerMoved(egui::pos2(x, 0.0)));
        for order_given in [key(Key::V), key(Key::Enter), release] {
            let mut order = InputOrder::default();
            let mut frames = [vec![before.clone(), order_given.clone(), after.clone()], vec![later.clone()]];
            frames.iter_mut().for_each(|events| order.pace(events, true));
            assert_eq!(frames, [[before.clone(), order_given], [after.clone(), later.clone()]]);
            assert!(!order.is_holding_back());
        }
    }

    #[test]
    fn a_click_waits_until_what_was_typed_before_it_is_read() {
        let (modifiers, button) = (egui::Modifiers::NONE, egui::PointerButton::Primary);
        let click = [true, false].map(|pressed| Event::PointerButton {
            pos: egui::Pos2::ZERO,
            button,
            pressed,
            modifiers,
        });
        let typed = vec![Event::Text("25".into())];
        let (mut order, mut frames) = (InputOrder::default(), [[&typed[..], &click].concat(), Vec::new()]);
        frames.iter_mut().for_each(|events| order.pace(events, false));
        assert_eq!(frames, [typed, click.into()]);
    }
}
