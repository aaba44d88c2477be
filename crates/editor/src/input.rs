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
    /// Ends this frame's `events` at the first command, button or Enter, or between typing and what leaves its field. It
    /// keeps the rest for the next frames.
    pub(crate) fn pace(&mut self, events: &mut Vec<Event>, keys_give_commands: bool) {
        events.splice(..0, self.held_back.drain(..));
        let ends_frame = |event: &Event| match event {
            // A slider misses a press that is released in the same frame.
            Event::PointerButton { .. } => true,
            // These leave a field or complete a word, which changes what the next letters do.
            Event::Key { key: Key::Enter | Key::Escape | Key::Tab, pressed, .. } => *pressed,
            _ => keys_give_commands && Command::of(event).is_some(),
        };
        let mut end = events.iter().position(ends_frame).map_or(events.len(), |first| first + 1);
        // A click or Tab takes the focus away before a field has read its frame's letters.
        if let [earlier @ .., last] = &events[..end]
            && matches!(last, Event::PointerButton { .. } | Event::Key { key: Key::Tab, pressed: true, .. })
            && !keys_give_commands
            && earlier.iter().any(is_typing)
        {
            end -= 1;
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
    fn a_click_or_a_tab_waits_until_what_was_typed_before_it_is_read_and_a_press_has_its_own_frame() {
        let (pos, modifiers, button) =
            (egui::Pos2::ZERO, egui::Modifiers::NONE, egui::PointerButton::Primary);
        let click = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        let tab = [true, false].map(|pressed| Event::Key {
            key: Key::Tab,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        });
        for [press, release] in [click, tab] {
            let events = [Event::Text("25".into()), press, release];
            let (mut order, mut frames) = (InputOrder::default(), [events.to_vec(), Vec::new(), Vec::new()]);
            frames.iter_mut().for_each(|events| order.pace(events, false));
            assert_eq!(frames, events.map(|event| [event]));
        }
    }
}
