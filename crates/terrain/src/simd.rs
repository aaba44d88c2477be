//! Running plain loops on the processor's widest vectors.

/// Runs `work` with the widest vectors switched on. It, and whatever hot code it calls, must be `#[inline(always)]`.
///
/// The compiler neither reorders nor fuses arithmetic, so every processor gives the same results.
pub fn vectorised<R>(work: impl FnMut() -> R) -> R {
    pulp::Arch::new().dispatch(Inlined(work))
}

/// Work for pulp, which would call a bare closure through a shim that is compiled without those vectors.
pub struct Inlined<F>(pub F);

impl<R, F: FnMut() -> R> pulp::NullaryFnOnce for Inlined<F> {
    type Output = R;

    #[inline(always)]
    fn call(mut self) -> R {
        (self.0)()
    }
}

/// Unlike `f32::min`, this is one vector instruction. It is `b` if either is not a number.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The same for `f32::max`.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
