//! How long small requests take while the server is crowded, and how long a guess takes in play.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/support/server.rs"]
mod server;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use server::Server;

const CLIENTS: usize = 50;
const LOAD_TIME: Duration = Duration::from_secs(10);

/// The route, the request, and a field of the answer with its value.
fn small(index: usize) -> (&'static str, Value, &'static str, Value) {
    let game = json!({ "position": "mnim level=4", "moves": ["cross 2 in row 3"] });
    match index % 4 {
        0 => ("solve", json!({ "position": "nim 3 5 7" }), "outcome", json!("N")),
        1 => ("solve", json!({ "position": "bachet:3 21", "misere": true }), "outcome", json!("P")),
        2 => ("solve", json!({ "position": "sylver 5 7" }), "outcome", json!("N")),
        _ => ("play", json!({ "game": game, "then": { "computer": "perfect" } }), "mover", json!(0)),
    }
}

/// Each client connects anew for each request, and sends the next as soon as it has its answer.
fn crowd(server: &Server, heavy: &[&str]) {
    let client = |first: usize| {
        let (end, mut times) = (Instant::now() + LOAD_TIME, Vec::new());
        while Instant::now() < end {
            let ((route, request, field, expected), started) = (small(first + times.len()), Instant::now());
            assert_eq!(server.post(route, &request).1[field], expected);
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
        times
    };
    let mut times: Vec<f64> = std::thread::scope(|scope| {
        for position in heavy {
            let request = json!({ "position": position, "moves": "all", "time": LOAD_TIME.as_secs() + 2 });
            scope.spawn(move || assert_eq!(server.post("solve", &request).1["stopped"], "time"));
        }
        std::thread::sleep(Duration::from_secs(1));
        let clients: Vec<_> = (0..CLIENTS).map(|first| scope.spawn(move || client(first))).collect();
        clients.into_iter().flat_map(|client| client.join().expect("every answer is right")).collect()
    });
    times.sort_by(f64::total_cmp);
    let [median, most, all] =
        [0.5, 0.99, 1.0].map(|share| times[((times.len() - 1) as f64 * share) as usize]);
    println!("| {} | {} | {median:.1} ms | {most:.1} ms | {all:.1} ms |", heavy.len(), times.len());
}

/// The time of one small request that is sent just after many long ones.
fn behind_long_requests(server: &Server) -> f64 {
    let long = json!({ "position": "sylver 16" }).to_string();
    let _waiting: Vec<_> = (0..60).map(|_| server.open("POST /api/solve", "", &long)).collect();
    let ((route, request, field, expected), started) = (small(0), Instant::now());
    assert_eq!(server.post(route, &request).1[field], expected);
    started.elapsed().as_secs_f64()
}

fn main() {
    let server = Server::start("");
    println!("| Heavy searches | Requests | Median | 99 in 100 | Slowest |\n|--:|--:|--:|--:|--:|");
    crowd(&server, &[]);
    crowd(&server, &["sylver 16", "sylver 23 29"]);
    println!("\nBehind 60 long requests: {:.2} s", behind_long_requests(&Server::start("")));
    println!("\n| Position | The computer's move |\n|---|--:|");
    for numbers in [
        "16",
        "18 24 40 100",
        "31 37",
        "1000 1001",
        "1000003 1000033 1000037",
        "9000011 9000041 9000049 9000059",
        "10^100+1 10^100+2",
    ] {
        let (game, started) = (json!({ "position": format!("sylver {numbers}") }), Instant::now());
        let (_, view) = server.post("play", &json!({ "game": game, "then": { "computer": "perfect" } }));
        println!("| {numbers} | {:.2} s, by {} |", started.elapsed().as_secs_f64(), view["reply"]["footing"]);
    }
}
