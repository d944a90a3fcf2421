//! The functions that cross between the module and its worker. No pointer is followed on this side.

#![allow(unsafe_code)]

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Reads so many bytes, and keeps no pointer.
    fn send_line(bytes: *const u8, length: usize);
    /// Writes so many bytes, and keeps no pointer.
    #[cfg(target_family = "wasm")]
    fn fill_randomly(bytes: *mut u8, length: usize);
}

/// The name of a route, and then its request.
static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub(crate) fn send(line: &str) {
    // SAFETY: the worker reads just the bytes of the line, before the call returns.
    unsafe { send_line(line.as_ptr(), line.len()) }
}

/// Factoring a large number starts from random ones.
#[cfg(target_family = "wasm")]
fn random(bytes: &mut [u8]) -> Result<(), getrandom::Error> {
    // SAFETY: the worker writes just the bytes of the slice, before the call returns.
    unsafe { fill_randomly(bytes.as_mut_ptr(), bytes.len()) };
    Ok(())
}

#[cfg(target_family = "wasm")]
getrandom::register_custom_getrandom!(random);

/// Makes room for the next input, and says where the worker is to write it.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn bouton_reserve(length: usize) -> *mut u8 {
    let mut input = INPUT.lock().unwrap_or_else(PoisonError::into_inner);
    *input = vec![0; length];
    input.as_mut_ptr()
}

/// Answers the input, whose first `name_length` bytes name the route.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn bouton_answer(name_length: usize, memory: usize, seconds: u32) {
    let input = std::mem::take(&mut *INPUT.lock().unwrap_or_else(PoisonError::into_inner));
    let (name, request) = input.split_at(name_length);
    crate::answer(&String::from_utf8_lossy(name), request, memory, Duration::from_secs(seconds.into()));
}
