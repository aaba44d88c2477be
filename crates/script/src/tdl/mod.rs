//! The Terrain Description Language of Zachariah et al.

mod entities;
mod index;
mod nesting;
mod syntax;
mod values;
pub(crate) mod vocabulary;
pub(crate) mod xml;

use std::ops::RangeInclusive;

use glam::Vec2;
use ridgeline_document::limits;

use self::entities::EntityReader;
use self::syntax::{SyntaxTree, begins_an_entity};
use self::values::Values;
use self::vocabulary::EntityKind;
use crate::Stamps;
use crate::diagnostic::Findings;
use crate::plan::{Blueprint, Covering, MOST_OF_A_KIND, SUMMIT_M, TerrainType, map_shape};
use crate::vocabulary::countries;
use crate::words::{self, Token, TokenKind};

const SCREEN_UNITS: RangeInclusive<f32> = 1.0..=10_000_000.0;
const USUAL_SCREEN: Vec2 = Vec2::splat(600.0);
/// Small enough that trees and houses show.
const USUAL_EXTENT_M: f32 = 4000.0;
/// Unless its size is set, a map is at least this many times as wide as its highest summit.
const EXTENT_IN_SUMMITS: f32 = 6.0;

pub(crate) fn starts_a_line(token: Token<'_>) -> bool {
    token.is_mark('$') || ["entity", "start", "end", "type"].iter().any(|name| token.is(name))
}

pub(crate) fn read(text: &str, stamps: &dyn Stamps, report: &mut Findings) -> Blueprint {
    let Some(outline) = outline_within_limits(text, report) else { return Blueprint::default() };
    let mut settings = Values { statements: &outline.settings, report };
    let Some(screen) = screen(&mut settings) else { return Blueprint::default() };
    let (seed, country) = (settings.whole("seed"), settings.choice("terrain_type", &countries()));
    // The shorter side, too, must be one that a map can have.
    let least_m = limits::EXTENT_M.start() * (screen.max_element() / screen.min_element()).ceil();
    let longer_m = settings.number("extent", least_m..=*limits::EXTENT_M.end());
    let longer_m = longer_m.unwrap_or_else(|| natural_extent_m(&outline));
    let extent_m = (screen / screen.max_element() * longer_m).ceil();

    let plan = Blueprint { extent_m, seed, ..Blueprint::default() };
    let mut reader = EntityReader::new(plan, screen, stamps);
    let placed = outline.entities.iter().filter_map(|entity| Some((entity, reader.read(entity, report)?)));
    let placed = placed.collect();
    nesting::check(placed, report);
    let plan = reader.plan;
    Blueprint { country: country.or_else(|| prevailing_country(&plan)).unwrap_or_default(), ..plan }
}

fn outline_within_limits<'a>(text: &'a str, report: &mut Findings) -> Option<SyntaxTree<'a>> {
    // Entities are counted by their first words, so that too many are refused before any real work.
    let first_words = words::lines(text).filter_map(|line| line.tokens().next());
    if let Some(extra) = first_words.filter(|word| begins_an_entity(word.text)).nth(limits::OBJECTS) {
        report.too_many(extra.span(), "objects", limits::OBJECTS);
        return None;
    }
    let outline = SyntaxTree::of(text, report);
    let is_limited = |kind: &EntityKind| !matches!(kind, EntityKind::Tree | EntityKind::Hill);
    let extra_of = |kind| outline.entities.iter().filter(|entity| entity.kind == kind).nth(MOST_OF_A_KIND);
    if let Some(extra) = EntityKind::ALL.into_iter().filter(is_limited).find_map(extra_of) {
        report.too_many(extra.span.clone(), &format!("`{}` entities", extra.kind.name()), MOST_OF_A_KIND);
        return None;
    }
    Some(outline)
}

/// The size of the map in the script's own units.
fn screen(settings: &mut Values<'_, '_>) -> Option<Vec2> {
    if !settings.statements.has("screen_size") {
        let message = "`$screen_size` is missing, so the map is taken to be 600 by 600";
        settings.report.warning(0..0, message, "start with a line like `$screen_size:600,600`");
        return Some(USUAL_SCREEN);
    }
    let sides = settings.tokens("screen_size", "600,600")?;
    let [width, height] = sides.map(|side| side.within("screen_size", SCREEN_UNITS, settings.report));
    map_shape(Vec2::new(width?, height?), sides[0].start..sides[1].end, settings.report)
}

fn natural_extent_m(outline: &SyntaxTree<'_>) -> f32 {
    let summits = outline.entities.iter().filter_map(|entity| match entity.kind {
        EntityKind::Hills => entity.attributes.get("height_range"),
        EntityKind::Hill | EntityKind::Ridge => entity.attributes.get("height"),
        _ => None,
    });
    let heights_m = summits.flat_map(|statement| &statement.values).filter_map(|value| match value.kind {
        TokenKind::Number(height_m) if SUMMIT_M.contains(&height_m) => Some(height_m),
        _ => None,
    });
    let roomy_m = EXTENT_IN_SUMMITS * heights_m.fold(0.0, f32::max);
    ((roomy_m / 1000.0).ceil() * 1000.0).max(USUAL_EXTENT_M)
}

/// The type of the largest `terrain` entity, if that covers half of the map.
fn prevailing_country(plan: &Blueprint) -> Option<TerrainType> {
    let half_m2 = plan.extent_m.element_product() / 2.0;
    let large = plan.tracts.iter().filter(|tract| tract.region.size().element_product() >= half_m2);
    let typed = large.filter_map(|tract| match tract.surface {
        Covering::Land(country) => Some((tract.region.outermost_first(), country?)),
        _ => None,
    });
    typed.min().map(|(_, country)| country)
}
