//! NEON, which every 64-bit Arm processor has. A table look-up gives 0 for a source beyond its table.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use super::Register;

/// What both widths have in common.
macro_rules! common {
    () => {
        const NAME: &str = "neon";
        const PREFETCHES: bool = true;

        #[inline(always)]
        fn prefetch<T>(word: &T) {
            // SAFETY: the instruction is only a hint. It reads nothing, writes nothing and cannot fault.
            unsafe { asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(word), options(nostack, readonly, preserves_flags)) }
        }

        /// Each comparison keeps its own bit of a byte, and three rounds of pairwise sums gather them.
        #[inline]
        #[target_feature(enable = "neon")]
        unsafe fn at_most(low: [u8; 64], high: [u8; 64]) -> u64 {
            let (low, high): ([uint8x16_t; 4], [uint8x16_t; 4]) = (cast(low), cast(high));
            let bits = cast([0x8040_2010_0804_0201u64; 2]);
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| vandq_u8(vcleq_u8(low[at], high[at]), bits));
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            cast::<_, [u64; 2]>(vpaddq_u8(fours, fours))[0]
        }
    };
}

impl Register for [u64; 2] {
    common!();

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        cast(vminq_u8(cast(self), vqaddq_u8(vqtbl1q_u8(cast(self), cast(sources)), cast(rows))))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64] {
        cast(cast::<_, [uint8x16_t; 4]>(*lanes).map(|lanes| vqtbl1q_u8(cast(self), lanes)))
    }
}

impl Register for [u64; 4] {
    common!();

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        let [key, sources, rows]: [[uint8x16_t; 2]; 3] = cast([self, sources, rows]);
        let table = uint8x16x2_t(key[0], key[1]);
        cast([0, 1].map(|half| vminq_u8(key[half], vqaddq_u8(vqtbl2q_u8(table, sources[half]), rows[half]))))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64] {
        let [low, high] = cast(self);
        cast(cast::<_, [uint8x16_t; 4]>(*lanes).map(|lanes| vqtbl2q_u8(uint8x16x2_t(low, high), lanes)))
    }
}
