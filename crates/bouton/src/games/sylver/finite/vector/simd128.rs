//! The vectors of WebAssembly, in a build that has them. A swizzle gives 0 for a source beyond 15.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::Register;

/// What both widths have in common.
macro_rules! common {
    () => {
        const NAME: &str = "simd128";

        #[inline(always)]
        unsafe fn at_most(low: [u8; 64], high: [u8; 64]) -> u64 {
            let (low, high): ([v128; 4], [v128; 4]) = (cast(low), cast(high));
            let quarter = |at: usize| u64::from(u8x16_bitmask(u8x16_le(low[at], high[at]))) << (16 * at);
            quarter(0) | quarter(1) | quarter(2) | quarter(3)
        }

        #[inline(always)]
        unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64] {
            let [a, b, c, d] = cast(*lanes);
            cast([self.swizzle(a), self.swizzle(b), self.swizzle(c), self.swizzle(d)])
        }
    };
}

trait Swizzle {
    fn swizzle(self, sources: v128) -> v128;
}

impl Swizzle for [u64; 2] {
    #[inline(always)]
    fn swizzle(self, sources: v128) -> v128 {
        u8x16_swizzle(cast(self), sources)
    }
}

impl Swizzle for [u64; 4] {
    #[inline(always)]
    fn swizzle(self, sources: v128) -> v128 {
        let [low, high] = cast(self);
        v128_or(u8x16_swizzle(low, sources), u8x16_swizzle(high, u8x16_sub(sources, u8x16_splat(16))))
    }
}

impl Register for [u64; 2] {
    common!();

    #[inline(always)]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        cast(u8x16_min(cast(self), u8x16_add_sat(self.swizzle(cast(sources)), cast(rows))))
    }
}

impl Register for [u64; 4] {
    common!();

    #[inline(always)]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        let [key, sources, rows]: [[v128; 2]; 3] = cast([self, sources, rows]);
        let half = |at: usize| u8x16_min(key[at], u8x16_add_sat(self.swizzle(sources[at]), rows[at]));
        cast([half(0), half(1)])
    }
}
