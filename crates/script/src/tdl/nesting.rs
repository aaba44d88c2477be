//! Entities that overlap, and those that lie where they cannot.

use super::index::Index;
use super::syntax::Entity;
use super::vocabulary::EntityKind;
use crate::diagnostic::{Findings, Severity};
use crate::plan::Region;

type Placed<'r, 'a> = (&'r Entity<'a>, Region);

pub(super) fn check(mut placed: Vec<Placed<'_, '_>>, report: &mut Findings) {
    placed.sort_by_cached_key(|(entity, region)| (region.outermost_first(), entity.kind));
    check_associations(&placed, report);
    check_overlaps(&placed, report);
}

fn index_of(placed: &[Placed<'_, '_>], wanted: impl Fn(EntityKind) -> bool) -> Option<Index> {
    let numbered = placed.iter().enumerate().filter(|(_, (entity, _))| wanted(entity.kind));
    Index::of(&mut numbered.map(|(number, (_, region))| (number, *region)).collect::<Vec<_>>())
}

/// Only the innermost holder counts, so a tree may stand on an island in the sea.
fn check_associations(placed: &[Placed<'_, '_>], report: &mut Findings) {
    let Some(holders) = index_of(placed, |kind| !kind.is_line()) else { return };
    for (number, &(inner, region)) in placed.iter().enumerate() {
        let holder = holders.last_holding(region, number, None).map(|holder| placed[holder].0);
        if let Some(outer) = holder.filter(|outer| !outer.kind.can_hold(inner.kind)) {
            let (inner_name, outer_name) = (inner.kind.name(), outer.kind.name());
            let hint = match outer.kind {
                EntityKind::Ocean | EntityKind::Water => {
                    "move it, or put a `terrain` entity under it as an island"
                }
                _ => "move one of them",
            };
            let message = format!("this {inner_name} cannot be inside the {outer_name}");
            report.clash(Severity::Error, [&inner.span, &outer.span], message, hint);
        }
    }
}

/// One kind wholly inside another is meant, and is left to the associations.
fn check_overlaps(placed: &[Placed<'_, '_>], report: &mut Findings) {
    let takes_room = |kind: EntityKind| !kind.is_line() && kind != EntityKind::Terrain;
    let Some(index) = index_of(placed, takes_room) else { return };
    for (number, &(entity, region)) in placed.iter().enumerate().filter(|(_, it)| takes_room(it.0.kind)) {
        if report.is_full_of(Severity::Warning) {
            return;
        }
        let clashes = |other: usize| placed[other].0.kind == entity.kind || !placed[other].1.holds(region);
        if let Some(other) = index.any_overlapping(region, number, &clashes).map(|other| placed[other].0) {
            let [earlier, later] =
                if other.span.start < entity.span.start { [other, entity] } else { [entity, other] };
            let message = format!("this {} overlaps the {}", later.kind.name(), earlier.kind.name());
            let hint = "both are built; move one if they should be apart";
            report.clash(Severity::Warning, [&later.span, &earlier.span], message, hint);
        }
    }
}
