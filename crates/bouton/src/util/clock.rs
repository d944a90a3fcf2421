//! The clock. WebAssembly has none of its own, so there it is the function `host.now`, in milliseconds.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use hosted::Instant;

#[cfg(target_family = "wasm")]
mod hosted {
    use std::ops::Add;
    use std::time::Duration;

    // SAFETY: the function takes nothing and touches no memory, and its type is checked when the module is linked.
    #[allow(unsafe_code)]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn now() -> f64;
    }

    /// As [`std::time::Instant`]: the time since the host's clock started.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Instant(Duration);

    #[allow(missing_docs, reason = "they are those of the standard library")]
    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((now() * 1e3) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().saturating_duration_since(*self)
        }

        pub fn checked_add(&self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }

        pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }
}
