//! SIMD values that let the solver work on several card states at once.

use pulp::Simd;

/// The arithmetic that valuing sets of dice needs, for one card state or for several at once.
pub(super) trait SetValue: Copy {
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: f64) -> Self;
    fn or_better(self, other: Self) -> Self;
}

impl SetValue for f64 {
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, factor: f64) -> Self {
        self * factor
    }

    fn or_better(self, other: Self) -> Self {
        self.max(other)
    }
}

/// A value for each of several card states. It is two vectors, so that one index lookup serves
/// both.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    simd: S,
    vectors: [S::f64s; 2],
}

/// The values of [`Lanes`] as a plain array, with room for the widest vectors.
pub(super) type Figures = [f64; 16];

impl<S: Simd> Lanes<S> {
    pub(super) const WIDTH: usize = 2 * S::F64_LANES;

    #[inline(always)]
    pub(super) fn all(simd: S, figure: f64) -> Self {
        Self {
            simd,
            vectors: [simd.splat_f64s(figure); 2],
        }
    }

    #[inline(always)]
    pub(super) fn new(simd: S, figures: &Figures) -> Self {
        let (vectors, _) = S::as_simd_f64s(figures);
        Self {
            simd,
            vectors: [vectors[0], vectors[1]],
        }
    }

    #[inline(always)]
    pub(super) fn figures(self) -> Figures {
        let mut figures = Figures::default();
        S::as_mut_simd_f64s(&mut figures).0[..2].copy_from_slice(&self.vectors);
        figures
    }
}

impl<S: Simd> SetValue for Lanes<S> {
    #[inline(always)]
    fn plus(
        self,
        Self {
            simd,
            vectors: [low, high],
        }: Self,
    ) -> Self {
        Self {
            simd,
            vectors: [
                simd.add_f64s(self.vectors[0], low),
                simd.add_f64s(self.vectors[1], high),
            ],
        }
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        let Self {
            simd,
            vectors: [low, high],
        } = self;
        let factor = simd.splat_f64s(factor);
        Self {
            simd,
            vectors: [simd.mul_f64s(low, factor), simd.mul_f64s(high, factor)],
        }
    }

    #[inline(always)]
    fn or_better(
        self,
        Self {
            simd,
            vectors: [low, high],
        }: Self,
    ) -> Self {
        Self {
            simd,
            vectors: [
                simd.max_f64s(self.vectors[0], low),
                simd.max_f64s(self.vectors[1], high),
            ],
        }
    }
}
