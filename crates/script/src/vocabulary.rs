//! The keywords that both languages have.

use ridgeline_document::{Species, Texture};

use crate::plan::TerrainType;
use crate::spelling::Choices;

/// What one word can say of a forest.
#[derive(Clone, Copy)]
pub(crate) enum ForestWord {
    Density(f32),
    Species(Species),
}

pub(crate) fn forest_words() -> Choices<ForestWord> {
    densities().map(ForestWord::Density).or(species().map(ForestWord::Species), "density or kind of tree")
}

pub(crate) fn countries() -> Choices<TerrainType> {
    use TerrainType::*;
    Choices::new("terrain type", [("grass", Grass), ("alpine", Alpine), ("desert", Desert), ("ice", Ice)])
        .with_synonyms(&[("grassland", "grass"), ("land", "grass"), ("sand", "desert"), ("snow", "ice")])
}

pub(crate) fn densities() -> Choices<f32> {
    Choices::new("density", [("sparse", 0.15), ("medium", 0.5), ("dense", 0.9)]).with_synonyms(&[
        ("low", "sparse"),
        ("thin", "sparse"),
        ("normal", "medium"),
        ("high", "dense"),
    ])
}

pub(crate) fn species() -> Choices<Species> {
    Choices::new("kind of tree", Species::ALL.map(|species| (species.name(), species))).with_synonyms(&[
        ("conifer", "pine"),
        ("fir", "pine"),
        ("spruce", "pine"),
    ])
}

pub(crate) fn textures() -> Choices<Texture> {
    Choices::new("texture", Texture::ALL.map(|texture| (texture.name(), texture)))
}
