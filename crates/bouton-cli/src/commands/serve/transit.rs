//! Bounds what slow clients can hold: the time that a response takes to leave, and the bytes on their way.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use bouton_api::Refused;
use hyper::body::Bytes;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Sleep, sleep};

/// A response that has once had to wait for its client must be gone after this time, and a second more for each
/// megabyte that the client takes meanwhile. hyper itself has no limit on sending.
const SENDING_TIME: Duration = Duration::from_secs(10);
const BYTES_A_SECOND: f64 = 1e6;
/// A body up to this size is always let through, since the limit on connections bounds those.
const SMALL_BYTES: usize = 64 << 10;

/// The bytes that large requests and responses may take between them.
pub struct Budget {
    free: Arc<Semaphore>,
    total: usize,
}

/// A response together with its share of the budget, which is given back when hyper drops it.
struct Held(String, #[expect(dead_code, reason = "it is only dropped")] Option<OwnedSemaphorePermit>);

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        let total = bytes.min(i32::MAX as usize >> 3);
        Self { free: Arc::new(Semaphore::new(total)), total }
    }

    /// A share for so many bytes. More than the whole budget gets all of it, so that any one body can pass.
    pub fn reserve(&self, bytes: usize) -> Result<Option<OwnedSemaphorePermit>, Refused> {
        let share = || Arc::clone(&self.free).try_acquire_many_owned(bytes.min(self.total) as u32);
        let busy = |_| super::busy("the server is busy with other large requests and answers");
        (bytes > SMALL_BYTES).then(share).transpose().map_err(busy)
    }

    pub fn hold(&self, mut text: String) -> Result<Bytes, Refused> {
        text.shrink_to_fit();
        let share = self.reserve(text.len())?;
        Ok(Bytes::from_owner(Held(text, share)))
    }
}

/// A connection whose writes fail once its client has been too slow.
pub struct Impatient<Stream> {
    stream: Stream,
    /// It runs from the first write that has to wait, until all is flushed.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl<Stream> Impatient<Stream> {
    pub fn new(stream: Stream) -> Self {
        Self { stream, deadline: None }
    }

    fn timed(&mut self, written: Poll<io::Result<usize>>, cx: &mut Context<'_>) -> Poll<io::Result<usize>> {
        match (&written, &mut self.deadline) {
            (Poll::Ready(Ok(bytes)), Some(deadline)) => {
                let later = deadline.deadline() + Duration::from_secs_f64(*bytes as f64 / BYTES_A_SECOND);
                deadline.as_mut().reset(later);
            }
            (Poll::Pending, deadline) => {
                let deadline = deadline.get_or_insert_with(|| Box::pin(sleep(SENDING_TIME)));
                if deadline.as_mut().poll(cx).is_ready() {
                    return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
                }
            }
            _ => {}
        }
        written
    }
}

impl<Stream: AsyncRead + Unpin> AsyncRead for Impatient<Stream> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl<Stream: AsyncWrite + Unpin> AsyncWrite for Impatient<Stream> {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.timed(written, cx)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.timed(written, cx)
    }

    /// Without this, hyper would copy each body, and so give its share of the budget back too soon.
    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let flushed = Pin::new(&mut self.stream).poll_flush(cx);
        self.deadline.take_if(|_| flushed.is_ready());
        flushed
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};

    use super::*;

    /// Sends a response of 4 MB to a client that takes so many bytes a second, on a clock that only pretends.
    async fn send_to_client_of(speed: usize) -> io::Result<()> {
        let (ours, mut theirs) = duplex(1 << 16);
        tokio::spawn(async move {
            while theirs.read_exact(&mut vec![0; speed]).await.is_ok() {
                sleep(Duration::from_secs(1)).await;
            }
        });
        Impatient::new(ours).write_all(&vec![b'x'; 4_000_000]).await
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_client_that_keeps_up_gets_a_large_response() {
        assert!(send_to_client_of(500_000).await.is_ok());
        for speed in [0, 1, 100_000] {
            assert_eq!(send_to_client_of(speed).await.unwrap_err().kind(), io::ErrorKind::TimedOut);
        }
    }

    #[test]
    fn a_held_response_gives_its_share_back() {
        let budget = Budget::new(1 << 20);
        let first = budget.hold("x".repeat(2 << 20)).ok().unwrap();
        assert!(budget.hold("x".repeat(1 << 19)).is_err() && budget.hold("small".to_owned()).is_ok());
        drop(first);
        assert!(budget.hold("x".repeat(1 << 19)).is_ok());
    }
}
