//! Landforms that are too narrow or too sharp for the coarse ground. Each is a shape in metres over whatever ground is
//! there, and changes nothing beyond its reach.

mod dunes;
mod gorge;
mod grade;
mod hill;
mod passes;
mod pond;
mod relief;
mod scarp;
mod shore;
mod spine;
mod spurs;
mod stamp;
mod volcano;

pub use self::gorge::Gorge;
pub use self::grade::GorgeSite;
pub use self::hill::{Hill, Hills};
use self::passes::Passes;
pub use self::pond::Pond;
pub use self::relief::{Relief, Surroundings};
use self::spine::{Bearing, Spine};
use self::spurs::Spurs;
