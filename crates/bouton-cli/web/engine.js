// The engine behind `bouton serve`. The static page has its own, in `crates/bouton-wasm/web`.

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** @type {import("./page.js").Send} */
export async function send(route, body, signal, report) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  const lost = { status: 503, error: "the server does not answer", help: "is `bouton serve` still running?" };
  let last;
  try {
    const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
    for await (const line of response.body ? linesOf(response.body) : []) {
      const message = JSON.parse(line);
      if (message.progress) report(message.progress);
      else last = message;
    }
  } catch {
    return lost;
  }
  return last ?? lost;
}
