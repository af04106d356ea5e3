//! A figure for each of several cards that are solved side by side.

use pulp::Simd;

/// What the lattice needs of a value, whether it is for one card or for several.
pub(super) trait LatticeValue: Copy {
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: f64) -> Self;
    fn or_better(self, other: Self) -> Self;
}

impl LatticeValue for f64 {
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

/// Two vectors, which share the cost of finding their place.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    simd: S,
    vectors: [S::f64s; 2],
}

/// A figure for each lane, with room for the widest vectors.
pub(super) type Figures = [f64; 16];

impl<S: Simd> Lanes<S> {
    pub(super) const WIDTH: usize = 2 * S::F64_LANES;

    #[inline(always)]
    pub(super) fn all(simd: S, figure: f64) -> Self {
        Self { simd, vectors: [simd.splat_f64s(figure); 2] }
    }

    #[inline(always)]
    pub(super) fn new(simd: S, figures: &Figures) -> Self {
        let (vectors, _) = S::as_simd_f64s(figures);
        Self { simd, vectors: [vectors[0], vectors[1]] }
    }

    #[inline(always)]
    pub(super) fn figures(self) -> Figures {
        let mut figures = Figures::default();
        S::as_mut_simd_f64s(&mut figures).0[..2].copy_from_slice(&self.vectors);
        figures
    }
}

impl<S: Simd> LatticeValue for Lanes<S> {
    #[inline(always)]
    fn plus(self, Self { simd, vectors: [low, high] }: Self) -> Self {
        Self {
            simd,
            vectors: [simd.add_f64s(self.vectors[0], low), simd.add_f64s(self.vectors[1], high)],
        }
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        let Self { simd, vectors: [low, high] } = self;
        let factor = simd.splat_f64s(factor);
        Self { simd, vectors: [simd.mul_f64s(low, factor), simd.mul_f64s(high, factor)] }
    }

    #[inline(always)]
    fn or_better(self, Self { simd, vectors: [low, high] }: Self) -> Self {
        Self {
            simd,
            vectors: [simd.max_f64s(self.vectors[0], low), simd.max_f64s(self.vectors[1], high)],
        }
    }
}
