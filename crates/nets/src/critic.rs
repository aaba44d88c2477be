//! The network behind the realism score, with the spread of real ground that it was trained on.

use std::array;

use burn::module::{Module, Param};
use burn::tensor::{Device, Tensor, TensorData};
use ridgeline_terrain::{Class, Measures, Norms};

use crate::tensors::{fixed, probabilities};
use crate::{Perceptron, WeightsError, weights};

const NAME: &str = "realism";
const NORMS_DIMS: [usize; 3] = [Class::ALL.len(), Measures::COUNT, 3];
/// Land of this [`Norms::strangeness`] loses 1 of its evidence, and the loss grows as the square.
const UNIT_STRANGENESS: f32 = 2.25;
/// Training asks the network for no more than this. Where it gives more, it is guessing at land unlike any that it saw.
const MOST_TRAINED_EVIDENCE: f32 = 4.6;
/// No one window says more than this either way.
const MOST_EVIDENCE: f32 = 7.0;

/// Says how like real ground a terrain's shape is.
#[derive(Module, Debug)]
pub struct Critic {
    network: Perceptron,
    norms: Param<Tensor<3>>,
}

impl Critic {
    /// The hidden neurons of its network.
    pub const HIDDEN: usize = 48;

    /// `network` tells imitations, its first class, from real ground. `norms` follow [`Class::ALL`].
    pub fn new(network: Perceptron, norms: &[Norms; 3]) -> Self {
        let bounds: Vec<f32> = norms.iter().flat_map(|norms| norms.0).flatten().collect();
        Self {
            network,
            norms: fixed(Tensor::from_data(TensorData::new(bounds, NORMS_DIMS), &Device::flex())),
        }
    }

    /// The critic that [`Critic::to_bytes`] saved.
    pub fn from_bytes(weights: &[u8]) -> Result<Self, WeightsError> {
        let network = Perceptron::blank(Measures::COUNT, Self::HIDDEN, 2);
        weights::load(NAME, Self::new(network, &[Norms([[0.0; 3]; Measures::COUNT]); 3]), weights)
    }

    /// The weights, as a burnpack file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        weights::save(NAME, self)
    }

    /// The spread of the measures over real ground of each class, in the order of [`Class::ALL`].
    pub fn norms(&self) -> [Norms; 3] {
        let values: Vec<f32> = self.norms.val().into_data().iter().collect();
        let (bounds, _) = values.as_chunks();
        array::from_fn(|class| Norms(array::from_fn(|measure| bounds[class * Measures::COUNT + measure])))
    }

    /// The log of the odds that it is real, for land that is of each class with these probabilities.
    pub fn evidence(&self, measures: &Measures, classes: [f32; 3]) -> f32 {
        let [made, real] = probabilities(self.network.logits(measures.values()));
        // The network knows only the imitations that it has seen; the norms catch land unlike anything.
        let by_class = self.norms().map(|norms| norms.strangeness(measures));
        let in_own_class: f32 =
            by_class.iter().zip(classes).map(|(strangeness, share)| share * strangeness).sum();
        // A picture's heights are a guess, and so is its class, so the class that fits best counts too.
        let strangeness = in_own_class.midpoint(by_class.into_iter().fold(f32::INFINITY, f32::min));
        ((real / made).ln().min(MOST_TRAINED_EVIDENCE) - (strangeness / UNIT_STRANGENESS).powi(2))
            .clamp(-MOST_EVIDENCE, MOST_EVIDENCE)
    }
}
