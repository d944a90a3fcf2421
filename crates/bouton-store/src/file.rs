//! Opens a file as a store, or refuses it without changing a byte.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Instant;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::error::{Cause, cause};
use crate::patience::{ONE_TRY, Patience};
use crate::rows;

/// The version of the format that is written, and the latest that is read.
pub const VERSION: i64 = 1;
/// "Bout" in ASCII.
const APPLICATION_ID: i64 = 0x426F_7574;
/// SQLite would take a file of one byte for an empty one.
const HEADER_BYTES: u64 = 100;
/// The steps of SQLite's between two looks at the clock while a file is checked.
const STEPS_BETWEEN_CHECKS: i32 = 500;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Work,
    Reading,
}

/// The file keeps SQLite's rollback journal. Unlike its write-ahead log, that works on network disks, and
/// leaves everything in one file that can be copied.
pub(crate) fn open(path: &Path, purpose: Purpose, patience: &Patience) -> Result<Connection, Cause> {
    let unreadable = |error: std::io::Error| Cause::Unreadable(error.to_string());
    // An absolute name is never read as a URI or as `:memory:`.
    let path = std::path::absolute(path).map_err(unreadable)?;
    match path.metadata() {
        Ok(file) if file.is_dir() => return Err(Cause::Unreadable("it is a folder".to_owned())),
        Ok(file) if !file.is_file() || (1..HEADER_BYTES).contains(&file.len()) => return Err(Cause::Foreign),
        Ok(file) if file.len() > 0 => drop(open_as_it_is(&path)?),
        Ok(_) => {}
        Err(error) if error.kind() != ErrorKind::NotFound || purpose == Purpose::Reading => {
            return Err(unreadable(error));
        }
        Err(_) if !path.parent().is_some_and(Path::is_dir) => {
            return Err(Cause::Unwritable("its folder does not exist".to_owned()));
        }
        Err(_) => {}
    }
    let flags =
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(&path, flags).map_err(cause)?;
    connection.busy_timeout(ONE_TRY).map_err(cause)?;
    connection.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON").map_err(cause)?;
    if purpose == Purpose::Work && connection.is_readonly("main").map_err(cause)? {
        return Err(Cause::Unwritable("it is read-only".to_owned()));
    }
    if pragma(&connection, "page_count")? == 0 {
        if purpose == Purpose::Reading {
            connection = Connection::open_in_memory().map_err(cause)?;
        }
        create(&mut connection)?;
        // What is added to a stand-in for an empty file would be lost without a word.
        connection.pragma_update(None, "query_only", purpose == Purpose::Reading).map_err(cause)?;
    }
    check_within(&mut connection, patience)?;
    if purpose == Purpose::Work {
        try_writing(&mut connection)?;
    }
    Ok(connection)
}

fn check_within(connection: &mut Connection, patience: &Patience) -> Result<(), Cause> {
    let (since, watched) = (Instant::now(), patience.clone());
    connection
        .progress_handler(STEPS_BETWEEN_CHECKS, Some(move || watched.stop(since).is_some()))
        .map_err(cause)?;
    let checked = check(connection);
    connection.progress_handler(0, None::<fn() -> bool>).map_err(cause)?;
    match (checked, patience.stop(since)) {
        (Err(Cause::Damaged(_)), Some(stop)) => Err(Cause::Unchecked(stop)),
        (checked, _) => checked,
    }
}

/// One transaction holds the file throughout, so that only its start can find the file busy.
fn check(connection: &Connection) -> Result<(), Cause> {
    let reading = connection.unchecked_transaction().map_err(cause)?;
    identify(&reading)?;
    let fault: String =
        reading.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(cause)?;
    if fault != "ok" {
        return Err(Cause::Damaged(fault.lines().last().unwrap_or_default().to_owned()));
    }
    rows::check(&reading)
}

/// A write that is taken back shows whether the journal can be made beside the file. A full disk is let
/// pass, since the store is still of use.
fn try_writing(connection: &mut Connection) -> Result<(), Cause> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
    let written =
        transaction.and_then(|transaction| transaction.pragma_update(None, "user_version", VERSION));
    match written.err().and_then(|error| error.sqlite_error_code()) {
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            Err(Cause::Unwritable("its folder is read-only".to_owned()))
        }
        _ => Ok(()),
    }
}

/// Opens a store with no lock and no recovery, either of which could touch another program's file.
/// Reading its header past SQLite would drop this process's locks on the file (sqlite.org/howtocorrupt.html, 2.2).
pub(crate) fn open_as_it_is(path: &Path) -> Result<Connection, Cause> {
    let path = path.canonicalize().map_err(|error| Cause::Unreadable(error.to_string()))?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}")).collect();
    let flags =
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)
        .map_err(|_| Cause::Unreadable("the system does not let it be opened".to_owned()))?;
    // This overlooks a length that disagrees with the header, as it does in the middle of a write.
    connection.execute_batch("PRAGMA writable_schema = ON").map_err(cause)?;
    identify(&connection).map(|()| connection)
}

fn pragma(connection: &Connection, name: &str) -> Result<i64, Cause> {
    connection.pragma_query_value(None, name, |row| row.get(0)).map_err(cause)
}

fn identify(connection: &Connection) -> Result<(), Cause> {
    match (pragma(connection, "application_id")?, pragma(connection, "user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(()),
        (APPLICATION_ID, later) if later > VERSION => Err(Cause::Newer(later)),
        (APPLICATION_ID, _) => Err(Cause::Damaged("it has no version".to_owned())),
        _ => Err(Cause::Foreign),
    }
}

fn create(connection: &mut Connection) -> Result<(), Cause> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(cause)?;
    // Another process may have been quicker.
    if pragma(&transaction, "schema_version")? == 0 {
        let header = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        transaction.execute_batch(&(header + rows::SCHEMA)).map_err(cause)?;
    }
    transaction.commit().map_err(cause)
}
