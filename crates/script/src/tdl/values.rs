//! Reading the values of settings and attributes. Each gives nothing if it is absent, or after an error.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::syntax::Statements;
use crate::diagnostic::{Findings, Severity};
use crate::plan::MOST_WAYPOINTS;
use crate::spelling::Choices;
use crate::vocabulary::densities;
use crate::words::Token;

pub(super) struct Values<'r, 'a> {
    pub(super) statements: &'r Statements<'a>,
    pub(super) report: &'r mut Findings,
}

impl<'a> Values<'_, 'a> {
    /// Exactly `N` values, which are written like `example`.
    pub(super) fn tokens<const N: usize>(&mut self, name: &str, example: &str) -> Option<[Token<'a>; N]> {
        let statement = self.statements.get(name)?;
        statement.values[..].try_into().ok().or_else(|| {
            let (wanted, found) = (if N == 1 { "one value" } else { "two numbers" }, statement.values.len());
            let hint = format!("write it like `{name}:{example}`, with a point for decimals");
            self.report.fail(statement.span.clone(), format!("`{name}` takes {wanted}, not {found}"), hint)
        })
    }

    pub(super) fn number(&mut self, name: &str, allowed: RangeInclusive<f32>) -> Option<f32> {
        let [token] = self.tokens(name, "25")?;
        token.within(name, allowed, self.report)
    }

    pub(super) fn whole(&mut self, name: &str) -> Option<u64> {
        let [token] = self.tokens(name, "25")?;
        token.whole(name, self.report)
    }

    /// The lesser and the greater of two numbers.
    pub(super) fn range(&mut self, name: &str, allowed: RangeInclusive<f32>) -> Option<[f32; 2]> {
        let [a, b] = self.tokens(name, "(20,40)")?.map(|end| end.within(name, allowed.clone(), self.report));
        Some([a?.min(b?), a?.max(b?)])
    }

    /// A place on a map of `screen` units.
    pub(super) fn point(&mut self, name: &str, screen: Vec2) -> Option<Vec2> {
        let pair = self.tokens(name, "(10,60)")?;
        self.place(pair, screen)
    }

    pub(super) fn points(&mut self, name: &str, screen: Vec2) -> Option<Vec<Vec2>> {
        let statement = self.statements.get(name)?;
        match statement.values.as_chunks() {
            (pairs, []) if pairs.len() <= MOST_WAYPOINTS => {
                pairs.iter().map(|&pair| self.place(pair, screen)).collect()
            }
            _ => self.report.fail(
                statement.span.clone(),
                format!("`{name}` takes up to {MOST_WAYPOINTS} pairs of numbers"),
                format!("write it like `{name}:(10,60),(40,90)`"),
            ),
        }
    }

    fn place(&mut self, [x, y]: [Token<'_>; 2], screen: Vec2) -> Option<Vec2> {
        let (x, y) = (x.coordinate("x", screen.x, self.report), y.coordinate("y", screen.y, self.report));
        Some(Vec2::new(x?, y?))
    }

    /// The language leaves its types open, so one that is not among `choices` gets only a warning.
    pub(super) fn choice<T: Copy>(&mut self, name: &str, choices: &Choices<T>) -> Option<T> {
        let [word] = self.tokens(name, "\"word\"")?;
        choices.read_or(Severity::Warning, word, self.report)
    }

    /// A word, a share of 1, or a percentage.
    pub(super) fn density(&mut self) -> Option<f32> {
        match self.tokens("density", "0.5")? {
            [number] if number.is_number() => {
                let density = number.within("density", 0.0..=100.0, self.report)?;
                Some(if density > 1.0 { density / 100.0 } else { density })
            }
            [word] => densities().read(word, self.report),
        }
    }
}
