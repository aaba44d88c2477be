//! Splitting maps into folds, so that neighbouring ground is never on both sides of a test.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use csv::StringRecord;

use crate::atlas::{Survey, survey_name};
use crate::progress::say;
use crate::table;

/// Names each map's region. It lies in the folder of maps, or beside it.
const MANIFEST: &str = "manifest.csv";

/// The fold of each survey, from 0 up. Folds have about as many maps, and there are fewer than `most`
/// only if there are fewer regions.
pub(crate) fn folds(folder: &Path, surveys: &[Survey], most: usize) -> Result<Vec<usize>> {
    let manifest =
        [folder.join(MANIFEST), folder.join("..").join(MANIFEST)].into_iter().find(|path| path.is_file());
    let regions = match manifest {
        Some(path) => {
            let read = || regions_in(table::read(&path)?);
            read().with_context(|| format!("cannot use {}", path.display()))?
        }
        None => {
            say(format!("note: {} has no {MANIFEST}, so each map is a region of its own", folder.display()));
            HashMap::new()
        }
    };
    let region_of_each: Vec<_> =
        surveys.iter().map(|Survey { name, .. }| regions.get(name).unwrap_or(name)).collect();
    Ok(dealt(&region_of_each, most))
}

/// Gives the largest region that is left to the smallest fold.
fn dealt(region_of_each: &[impl Ord], most: usize) -> Vec<usize> {
    let mut members = BTreeMap::<_, Vec<usize>>::new();
    for (map, region) in region_of_each.iter().enumerate() {
        members.entry(region).or_default().push(map);
    }
    let mut regions: Vec<_> = members.into_values().collect();
    regions.sort_by_key(|maps| std::cmp::Reverse(maps.len()));
    let (mut folds, mut sizes) = (vec![0; region_of_each.len()], vec![0; most]);
    for maps in regions {
        let smallest = (0..most).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[smallest] += maps.len();
        for map in maps {
            folds[map] = smallest;
        }
    }
    folds
}

/// The region of each survey's name, from CSV with `file` and `region` columns.
fn regions_in(rows: Vec<StringRecord>) -> Result<HashMap<String, String>> {
    let mut rows = rows.into_iter();
    let header = rows.next().unwrap_or_default();
    let column = |name| header.iter().position(|title| title.eq_ignore_ascii_case(name));
    let (file, region) = column("file")
        .zip(column("region"))
        .context("its first line must name a `file` and a `region` column")?;
    let entry = |row: StringRecord| {
        Some((survey_name(row.get(file)?), row.get(region).filter(|region| !region.is_empty())?.to_string()))
    };
    Ok(rows.filter_map(entry).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_stays_whole_and_folds_are_even() {
        assert_eq!(dealt(&["a", "b", "a", "c", "a", "b"], 2), [0, 1, 0, 1, 0, 1]);
        assert_eq!(dealt(&["a", "b", "a"], 10), [0, 1, 0]);
    }

    #[test]
    fn a_spreadsheets_manifest_is_read() {
        let regions =
            regions_in(table::rows("Region;File\r\n\"Alps; west\"; train/N45E006.hgt.gz\r\n\r\n").unwrap())
                .unwrap();
        assert_eq!(regions, HashMap::from([("N45E006".into(), "Alps; west".into())]));
        assert!(regions_in(table::rows("map,place\n").unwrap()).is_err());
    }
}
