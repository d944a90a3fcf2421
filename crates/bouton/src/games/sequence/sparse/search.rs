//! Looks through the splits of one amount for a value. The mirror has the value of heap a at `len − a`.

/// The pairs compared between two branches. More fills the vectors better, and runs further past a match.
pub(super) const STEP: usize = 64;

/// The values of some splits of one heap, on their own cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Chunk([u16; 8 * STEP]);

/// The values that the searches of the current heap have seen, smallest part first. Without a mask a heap
/// searches many times, and one aligned list reads faster than two that are not.
#[derive(Clone, Default)]
pub(super) struct Seen {
    chunks: Vec<Chunk>,
    filled: usize,
}

impl Seen {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.filled = 0;
    }
}

/// As [`search`], but through the values that were `seen` before, and adding to them.
#[inline(always)]
pub(super) fn search_keeping(
    values: &[u16],
    mirror: &[u16],
    seen: &mut Seen,
    amount: usize,
    smaller: usize,
    value: u16,
) -> (bool, usize) {
    const N: usize = 8 * STEP;
    let chunks = smaller.min(mirror.len()) / N;
    if seen.chunks.len() < chunks {
        seen.chunks.resize(chunks, Chunk([0; N]));
    }
    for (index, chunk) in seen.chunks[..chunks].iter_mut().enumerate() {
        if index == seen.filled {
            let (larger, parts) =
                (&values[amount - (index + 1) * N..][..N], &mirror[mirror.len() - (index + 1) * N..][..N]);
            for lane in 0..N {
                chunk.0[lane] = larger[lane] ^ parts[lane];
            }
            seen.filled += 1;
        }
        let mut nearest = u16::MAX;
        for lane in 0..N {
            nearest = nearest.min(chunk.0[lane] ^ value);
        }
        if nearest == 0 {
            return (true, (index + 1) * N);
        }
    }
    search(values, mirror, amount, chunks * N, smaller, value)
}

/// Whether some split of `amount` with a part above `done` and at most `smaller` has this value, and the
/// largest part tried. It may look at a few splits more, but never at equal parts unless `smaller` reaches
/// them. `done` is a multiple of [`STEP`].
#[inline(always)]
pub(super) fn search(
    values: &[u16],
    mirror: &[u16],
    amount: usize,
    done: usize,
    smaller: usize,
    value: u16,
) -> (bool, usize) {
    let mirrored =
        (smaller.next_multiple_of(STEP).min(amount.saturating_sub(1) / 2).min(mirror.len()) / STEP * STEP)
            .max(done);
    let (mut larger, mut parts) =
        (&values[amount - mirrored..amount - done], &mirror[mirror.len() - mirrored..mirror.len() - done]);
    // Short steps first, since most values that are there at all come soon.
    while !larger.is_empty() {
        let found = if mirrored - larger.len() < 4 * STEP || larger.len() < 8 * STEP {
            take_pairs::<STEP>(&mut larger, &mut parts, value)
        } else {
            take_pairs::<{ 8 * STEP }>(&mut larger, &mut parts, value)
        };
        if found {
            return (true, mirrored - larger.len());
        }
    }
    for first in (mirrored + 1..=smaller).step_by(4 * STEP) {
        let last = smaller.min(first + 4 * STEP - 1);
        let mut hit = false;
        for (part, larger) in
            values[first..=last].iter().zip(values[amount - last..=amount - first].iter().rev())
        {
            hit |= part ^ larger == value;
        }
        if hit {
            return (true, last);
        }
    }
    (false, smaller)
}

/// Takes the last `N` entries off both lists, and says whether any two of them together have this value.
#[inline(always)]
fn take_pairs<const N: usize>(larger: &mut &[u16], parts: &mut &[u16], value: u16) -> bool {
    let (larger_end, parts_end);
    ((*larger, larger_end), (*parts, parts_end)) =
        (larger.split_at(larger.len() - N), parts.split_at(parts.len() - N));
    let mut nearest = u16::MAX;
    for lane in 0..N {
        nearest = nearest.min(larger_end[lane] ^ parts_end[lane] ^ value);
    }
    nearest == 0
}
