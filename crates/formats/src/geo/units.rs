//! The units that maps come in.

/// What heights or distances are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`LengthUnit::title` has them")]
pub enum LengthUnit {
    Metre,
    Foot,
    SurveyFoot,
    Kilometre,
    Decimetre,
    Centimetre,
    Millimetre,
}

impl LengthUnit {
    /// Every unit, the commonest first.
    pub const ALL: [Self; 7] = [
        Self::Metre,
        Self::Foot,
        Self::SurveyFoot,
        Self::Kilometre,
        Self::Decimetre,
        Self::Centimetre,
        Self::Millimetre,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        self.facts().1
    }

    pub(crate) fn metres(self) -> f64 {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, f64) {
        match self {
            Self::Metre => ("m", "metres", 1.0),
            Self::Foot => ("ft", "feet", 0.3048),
            Self::SurveyFoot => ("us-ft", "US survey feet", 1200.0 / 3937.0),
            Self::Kilometre => ("km", "kilometres", 1000.0),
            Self::Decimetre => ("dm", "decimetres", 0.1),
            Self::Centimetre => ("cm", "centimetres", 0.01),
            Self::Millimetre => ("mm", "millimetres", 0.001),
        }
    }

    /// The unit that some words mention, such as "Foot_US" or "elevation (meters)".
    pub(crate) fn named(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace("meter", "metre").replace("feet", "foot");
        let words: Vec<_> = text.split(|letter: char| !letter.is_alphabetic()).collect();
        let has = |names: &[&str]| words.iter().any(|word| names.contains(word));
        if has(&["ftus", "usft"]) || has(&["foot", "ft"]) && has(&["us", "survey"]) {
            return Some(Self::SurveyFoot);
        }
        let spelt = |unit: &Self| has(&[unit.name(), unit.title(), unit.title().trim_end_matches('s')]);
        has(&["foot"]).then_some(Self::Foot).or_else(|| Self::ALL.into_iter().find(spelt))
    }

    /// The unit of this length, give or take the difference between one country's foot and another's.
    pub(crate) fn near(unit_m: f64) -> Option<Self> {
        let miss = |unit: &Self| (unit.metres() / unit_m - 1.0).abs();
        Self::ALL.into_iter().filter(|unit| miss(unit) < 1e-4).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}

/// What a map's coordinates are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapUnit {
    /// Of longitude and latitude.
    Degree,
    /// East and north on a projection.
    Length(LengthUnit),
}

impl MapUnit {
    /// Those that the user may choose from.
    pub const ALL: [Self; 5] = [
        Self::Length(LengthUnit::Metre),
        Self::Length(LengthUnit::Foot),
        Self::Length(LengthUnit::SurveyFoot),
        Self::Length(LengthUnit::Kilometre),
        Self::Degree,
    ];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Degree => "deg",
            Self::Length(unit) => unit.name(),
        }
    }

    /// What people call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Degree => "degrees",
            Self::Length(unit) => unit.title(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::LengthUnit::*;
    use super::*;

    #[test]
    fn a_unit_is_found_however_it_is_spelt() {
        for (text, unit) in [
            ("Meters", Some(Metre)),
            ("elevation (m)", Some(Metre)),
            ("FEET", Some(Foot)),
            ("z_ft", Some(Foot)),
            ("Foot_US", Some(SurveyFoot)),
            ("US survey foot", Some(SurveyFoot)),
            ("ftUS", Some(SurveyFoot)),
            ("centimeter", Some(Centimetre)),
            ("fathom", None),
        ] {
            assert_eq!(LengthUnit::named(text), unit, "{text}");
        }
    }
}
