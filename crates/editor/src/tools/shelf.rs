//! The groups that the tools are shown in.

use ridgeline_document::StrokeKind;

use super::{Dress, Tool, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Draw,
    Landforms,
    Sculpt,
    Level,
}

impl Shelf {
    pub(crate) const ALL: [Self; 4] = [Self::Draw, Self::Landforms, Self::Sculpt, Self::Level];

    pub(crate) fn tools(self) -> Vec<Tool> {
        match self {
            Self::Draw => StrokeKind::GENERATED
                .map(Tool::Brush)
                .into_iter()
                .chain([Dress::Road, Dress::Forest].map(Tool::Dress))
                .collect(),
            Self::Landforms => StrokeKind::RELIEFS.map(Tool::Brush).into(),
            Self::Sculpt => Touch::SCULPTING.map(Tool::Retouch).into(),
            Self::Level => {
                let [paint, lock] = [Touch::Paint, Touch::Lock].map(Tool::Retouch);
                vec![
                    paint,
                    Tool::Brush(StrokeKind::Region),
                    Tool::Dress(Dress::Town),
                    lock,
                    Tool::Frame,
                    Tool::Ruler,
                    Tool::Reach,
                ]
            }
        }
    }

    pub(super) fn of(tool: Tool) -> Option<Self> {
        Self::ALL.into_iter().find(|shelf| shelf.tools().contains(&tool))
    }
}

impl Tool {
    /// Those that are always in sight.
    pub(crate) const UNSHELVED: [Self; 2] = [Self::Select, Self::Eraser];
}
