//! The projects in the editor's Examples menu.

/// A project that ships with Ridgeline. It holds only strokes, so it shows the current generator.
#[derive(Debug, PartialEq, Eq)]
pub struct Example {
    /// Its title.
    pub name: &'static str,
    /// What it shows, in a sentence.
    pub description: &'static str,
    /// The text of its `.ridge` file.
    pub json: &'static str,
}

/// A script that ships with Ridgeline.
#[derive(Debug, PartialEq, Eq)]
pub struct ScriptExample {
    /// Its title.
    pub name: &'static str,
    /// What it shows, in a sentence.
    pub description: &'static str,
    /// The text of its file.
    pub text: &'static str,
}

/// Every example of a script.
pub static SCRIPT_EXAMPLES: [ScriptExample; 2] = [
    ScriptExample {
        name: "Village",
        description: "A script in Models.txt: towns, a road, a bridge and forests under a range.",
        text: include_str!("../examples/village.txt"),
    },
    ScriptExample {
        name: "Bay",
        description: "A script in TDL: hills, a river, a town and an island.",
        text: include_str!("../examples/bay.tdl"),
    },
];

/// Every example of a sketch.
pub static EXAMPLES: [Example; 4] = [
    Example {
        name: "Alpine valley",
        description: "A horseshoe of ridges, and three rivers that meet in a lake.",
        json: include_str!("../examples/alpine-valley.ridge"),
    },
    Example {
        name: "Island",
        description: "One loop of coast around a forested mountain.",
        json: include_str!("../examples/island.ridge"),
    },
    Example {
        name: "Canyon",
        description: "A lake that winds between walls of banded desert rock.",
        json: include_str!("../examples/canyon.ridge"),
    },
    Example {
        name: "Coastal level",
        description: "4 km with a beach under cliffs, a waterfall, a mesa, a volcano, dunes and a village.",
        json: include_str!("../examples/coastal-level.ridge"),
    },
];
