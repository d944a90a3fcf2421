//! Ctrl-C and SIGTERM. The first asks the work to stop and say what it knows, and a second ends the process.

use std::sync::{Arc, LazyLock, Once, OnceLock};
use std::time::{Duration, Instant};

use bouton::Monitor;

use crate::failure::Status;

/// Programs such as `timeout` send one signal twice, to the process and to its group.
const ECHO_TIME: Duration = Duration::from_millis(50);

/// The monitor of this process.
pub fn monitor() -> Arc<Monitor> {
    static MONITOR: LazyLock<Arc<Monitor>> = LazyLock::new(Arc::default);
    Arc::clone(&MONITOR)
}

/// From now on the signals cancel the [`monitor`]. Only a command whose work heeds that may call this. Where a
/// handler cannot be set, its signal still ends the process, only without the partial answer.
pub fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        // Its `termination` feature would also take SIGHUP, and so undo `nohup`.
        ctrlc::set_handler(interrupt).ok();
        #[cfg(unix)]
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(|_| interrupt()));
        }
    });
}

fn interrupt() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    if FIRST.get_or_init(Instant::now).elapsed() > ECHO_TIME {
        std::process::exit(Status::Undecided as i32);
    }
    monitor().cancel();
}
