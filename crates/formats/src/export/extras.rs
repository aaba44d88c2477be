//! What may be written beside the heights.

/// Something to write beside the heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// One picture for each tile.
    Picture(Picture),
    /// A picture of each material for each tile.
    Layers,
    /// One file for the whole map.
    Rivers,
    /// Two files for the whole map.
    Objects,
    /// A simplified mesh for each tile, and for Godot a scene of them all.
    Scene,
}

/// A map that lines up with the heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Extra::description` has them")]
pub enum Picture {
    Normal,
    Slope,
    Flow,
    Curvature,
    Wear,
    Deposit,
    Water,
    Colour,
    Splat,
    Forests,
    Roads,
}

impl Extra {
    /// Every extra, in the order that they are offered and written.
    pub const ALL: [Self; 15] = [
        Self::Picture(Picture::Normal),
        Self::Picture(Picture::Slope),
        Self::Picture(Picture::Flow),
        Self::Picture(Picture::Curvature),
        Self::Picture(Picture::Wear),
        Self::Picture(Picture::Deposit),
        Self::Picture(Picture::Water),
        Self::Picture(Picture::Colour),
        Self::Picture(Picture::Splat),
        Self::Layers,
        Self::Rivers,
        Self::Picture(Picture::Forests),
        Self::Picture(Picture::Roads),
        Self::Objects,
        Self::Scene,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What its files hold.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Picture(picture) => picture.words(),
            Self::Layers => {
                ("layers", "A grey map each of grass, forest, sand, rock, snow, road and your own layers")
            }
            Self::Rivers => ("rivers", "Lines with heights and widths, as GeoJSON"),
            Self::Objects => ("objects", "Where each tree, house and model stands, as CSV and JSON"),
            Self::Scene => ("scene", "A light mesh with water and objects, which opens in Godot and Blender"),
        }
    }
}

impl Picture {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Normal => ("normal", "Which way the ground faces: red is east and blue is up"),
            Self::Slope => ("slope", "Black is level and white is vertical"),
            Self::Flow => ("flow", "Brighter where more land drains through"),
            Self::Curvature => ("curvature", "Dark in hollows, grey on even ground and light on edges"),
            Self::Wear => ("wear", "Brighter where running water and bare edges lose soil"),
            Self::Deposit => ("deposit", "Brighter where soil comes to rest"),
            Self::Water => ("water", "White on the sea, lakes and rivers"),
            Self::Colour => ("colour", "The 3D view's colours, without its light"),
            Self::Splat => (
                "splat",
                "The weights of grass, rock, sand and snow in one picture, and of road and your own layers in more",
            ),
            Self::Forests => ("forests", "White under the trees that were placed"),
            Self::Roads => ("roads", "White on the roads"),
        }
    }
}
