//! The name, the hint and the key of each tool.

use egui::Key;
use ridgeline_document::StrokeKind;

use crate::tools::{Dress, Tool, Touch};

pub(super) fn text(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Brush(kind) => match kind {
            StrokeKind::Ridge => ("Ridge", "Drag along the crest of a range."),
            StrokeKind::River => ("River", "Drag along a valley, from either end."),
            StrokeKind::Peak => ("Peak", "Click where a summit should stand."),
            StrokeKind::Basin => ("Basin", "Draw a loop around level ground."),
            StrokeKind::Lake => ("Lake", "Draw a loop around a lake."),
            StrokeKind::Coast => ("Coast", "Draw a loop for an island, or a shore from edge to edge."),
            StrokeKind::Cliff => {
                ("Cliff", "Drag along a cliff, with the high ground on your left. A river falls over it.")
            }
            StrokeKind::Plateau => ("Plateau", "Draw a loop around a mesa's top."),
            StrokeKind::Volcano => ("Volcano", "Click where the crater should be."),
            StrokeKind::Dunes => ("Dunes", "Draw a loop around a field of dunes."),
            StrokeKind::Beach => ("Beach", "Drag along the sea's shore to make it sand."),
            StrokeKind::Rocks => ("Rocks", "Drag along the sea's shore to make it rocky."),
            StrokeKind::SeaCliff => ("Sea cliff", "Drag along the sea's shore to make it a cliff."),
            StrokeKind::Stamp => ("Stamp", "Load a heightmap, then click where it should lie."),
            StrokeKind::Region => {
                ("Region", "Draw a loop around land with a style, a ruggedness or a climate of its own.")
            }
        },
        Tool::Dress(Dress::Road) => {
            ("Road", "Drag along a road. With Shift, it finds its own way between the ends.")
        }
        Tool::Dress(Dress::Forest) => ("Forest", "Brush trees. They keep off water, roads and cliffs."),
        Tool::Dress(Dress::Town) => {
            ("Town", "Click where houses should stand. They line any road that passes through.")
        }
        Tool::Retouch(touch) => match touch {
            Touch::Raise => ("Raise", "Brush over land to lift it."),
            Touch::Lower => ("Lower", "Brush over land to sink it."),
            Touch::Flatten => ("Flatten", "Brush level ground, for a town or an airfield."),
            Touch::Smooth => ("Smooth", "Brush over rough ground to wear it down."),
            Touch::Ramp => ("Ramp", "Drag from the foot of a slope to its top."),
            Touch::Terrace => ("Terrace", "Brush over a slope to cut it into steps."),
            Touch::Roughen => ("Roughen", "Brush bumps onto the ground."),
            Touch::Erode => ("Erode", "Brush over a slope to let rain cut gullies in it."),
            Touch::Paint => ("Paint", "Brush a layer over the automatic ones, or erase back to them."),
            Touch::Lock => ("Lock", "Brush over land to keep it, whatever the seed and the strokes."),
        },
        Tool::Select => ("Select", "Drag anything to move it, or one of its dots to reshape it."),
        Tool::Eraser => (
            "Eraser",
            "Drag to cut strokes, roads and forests, or remove what was brushed. With Shift, only roads and forests.",
        ),
        Tool::Frame => {
            ("Frame", "Drag a rectangle to crop the map to it. Drag past an edge to extend the map.")
        }
        Tool::Ruler => ("Ruler", "Drag to measure a distance, a rise and a grade."),
        Tool::Reach => ("Reach", "Click where a player starts, to see where they can walk."),
    }
}

pub(super) fn key(tool: Tool) -> Option<Key> {
    Some(match tool {
        Tool::Brush(StrokeKind::Ridge) => Key::R,
        Tool::Brush(StrokeKind::River) => Key::V,
        Tool::Brush(StrokeKind::Peak) => Key::P,
        Tool::Brush(StrokeKind::Basin) => Key::B,
        Tool::Brush(StrokeKind::Lake) => Key::L,
        Tool::Brush(StrokeKind::Coast) => Key::C,
        Tool::Dress(Dress::Road) => Key::Num1,
        Tool::Dress(Dress::Forest) => Key::Num2,
        Tool::Frame => Key::Num3,
        Tool::Brush(StrokeKind::Cliff) => Key::Num4,
        Tool::Retouch(Touch::Raise) => Key::Num5,
        Tool::Retouch(Touch::Lower) => Key::Num6,
        Tool::Retouch(Touch::Paint) => Key::Num7,
        Tool::Retouch(Touch::Flatten) => Key::J,
        Tool::Retouch(Touch::Smooth) => Key::U,
        Tool::Retouch(Touch::Lock) => Key::K,
        Tool::Select => Key::M,
        Tool::Eraser => Key::X,
        _ => return None,
    })
}
