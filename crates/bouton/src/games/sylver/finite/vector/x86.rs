//! AVX2, with AES for the hash.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Register;

/// What both widths have in common.
macro_rules! common {
    () => {
        const NAME: &str = "avx2";
        const PREFETCHES: bool = true;

        fn is_available() -> bool {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("aes")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        }

        #[inline]
        #[target_feature(enable = "avx2")]
        unsafe fn at_most(low: [u8; 64], high: [u8; 64]) -> u64 {
            let (low, high): ([__m256i; 2], [__m256i; 2]) = (cast(low), cast(high));
            let mut set = 0;
            for half in 0..2 {
                let is_least = _mm256_cmpeq_epi8(_mm256_min_epu8(low[half], high[half]), low[half]);
                set |= u64::from(_mm256_movemask_epi8(is_least) as u32) << (32 * half);
            }
            set
        }

        #[inline(always)]
        fn prefetch<T>(word: &T) {
            // SAFETY: a prefetch needs only SSE, which every x86-64 processor has.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast()) }
        }

        #[inline(never)]
        #[target_feature(enable = "avx2,aes,bmi1,bmi2,lzcnt,popcnt")]
        unsafe fn enter<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
    };
}

impl Register for [u64; 2] {
    common!();

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        cast(_mm_min_epu8(cast(self), _mm_adds_epu8(_mm_shuffle_epi8(cast(self), cast(sources)), cast(rows))))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64] {
        let (key, lanes): (_, [__m256i; 2]) = (_mm256_broadcastsi128_si256(cast(self)), cast(*lanes));
        cast([_mm256_shuffle_epi8(key, lanes[0]), _mm256_shuffle_epi8(key, lanes[1])])
    }

    /// Three rounds of AES. With two, keys of such small bytes cluster in the table.
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn digest(self) -> u64 {
        _mm_cvtsi128_si64(mix(mix(mix(cast(self))))) as u64
    }
}

impl Register for [u64; 4] {
    common!();

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn unite(self, sources: Self, rows: Self) -> Self {
        cast(_mm256_min_epu8(cast(self), _mm256_adds_epu8(shuffle(cast(self), cast(sources)), cast(rows))))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn gather(self, lanes: &[u8; 64]) -> [u8; 64] {
        let lanes: [__m256i; 2] = cast(*lanes);
        cast([shuffle(cast(self), lanes[0]), shuffle(cast(self), lanes[1])])
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    unsafe fn digest(self) -> u64 {
        let (low, high) = (_mm256_castsi256_si128(cast(self)), _mm256_extracti128_si256::<1>(cast(self)));
        _mm_cvtsi128_si64(mix(mix(mix(_mm_aesenc_si128(mix(high), low))))) as u64
    }
}

#[inline]
#[target_feature(enable = "aes")]
fn mix(state: __m128i) -> __m128i {
    _mm_aesenc_si128(state, _mm_set_epi64x(0x2545_F491_4F6C_DD1D, 0x1E37_79B9_7F4A_7C15))
}

/// A byte shuffle stays within each half, so both halves are shuffled and bit 4 of the source chooses.
#[inline]
#[target_feature(enable = "avx2")]
fn shuffle(key: __m256i, sources: __m256i) -> __m256i {
    let low = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x44>(key), sources);
    let high = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0xEE>(key), sources);
    _mm256_blendv_epi8(low, high, _mm256_slli_epi16::<3>(sources))
}
