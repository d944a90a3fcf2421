//! `bouton serve` over loopback: its answers and its guards.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::run;
use crate::support::server::Server;

/// A question that takes as long as it is allowed.
fn endless() -> Value {
    json!({ "position": "sylver 16" })
}

/// A long request that has its lane: it has been running for longer than a quick one may.
fn occupy(server: &Server) -> BufReader<TcpStream> {
    let mut lines = BufReader::new(server.open(
        "POST /api/solve",
        "Accept: application/x-ndjson\r\n",
        &endless().to_string(),
    ));
    let reports = lines.by_ref().lines().map(Result::unwrap).filter(|line| line.starts_with("{\"progress\""));
    assert_eq!(reports.take(4).count(), 4);
    lines
}

#[test]
fn solve_answers_as_the_command_does() {
    let server = Server::start("");
    for (position, misere) in
        [("nim 3 5 7", false), ("bachet:3 21", true), ("sylver 5 7", false), ("kayles 10^18 + mnim 4", false)]
    {
        let expected =
            run(&format!("solve {position} --json --threads 1{}", if misere { " --misere" } else { "" }))
                .json();
        assert_eq!(server.post("solve", &json!({ "position": position, "misere": misere })), (200, expected));
    }
}

#[test]
fn bad_requests_are_told_their_cause() {
    let server = Server::start("");
    let cases = [
        ("solve", json!({ "position": "nimm 3" }), "no game called"),
        ("solve", json!({ "position": "sylver 5", "misere": true }), "no misère form"),
        ("solve", json!({ "position": "nim 1", "misery": true }), "unknown field"),
        ("solve", json!({ "position": "nim 1", "certificate": "proof.txt" }), "unknown field"),
        ("solve", json!({ "position": "nim 1", "time": 0 }), "above 0"),
        ("solve", json!({ "position": "nim 1..5000000" }), "at most 100,000 numbers"),
        ("solve", json!({ "position": "nim 10^200000" }), "20,000 digits"),
        ("solve", json!("nim 1"), "not the JSON"),
        ("play", json!({ "game": { "position": "nim 1", "moves": ["1", "1"] } }), "move 2"),
        (
            "play",
            json!({ "game": { "position": "sylver" }, "then": { "move": "10^200000" } }),
            "at most 20,000",
        ),
        (
            "play",
            json!({ "game": { "position": "nim 2" }, "then": { "computer": "Cargo.toml" } }),
            "no opponent",
        ),
        ("machine", json!({ "saved": "Cargo.toml" }), "not a saved machine"),
        ("machine", json!({ "design": { "game": "mnim level=12" } }), "more than 20,000 positions"),
        ("values", json!({ "rules": "nim", "to": "10^30" }), "at most"),
        ("openings", json!({ "to": 1_000_000 }), "at most 10,000"),
    ];
    for (route, request, cause) in cases {
        let (status, refusal) = server.post(route, &request);
        assert!(status == 400 && refusal["error"].as_str().unwrap().contains(cause), "{request}: {refusal}");
    }
    for (request, status) in [
        ("GET /api/solve", 405),
        ("POST /", 405),
        ("GET /../Cargo.toml", 404),
        ("GET /tests/support.js", 404),
    ] {
        assert_eq!(server.send(request, "", "").0, status, "{request}");
    }
    assert_eq!(server.post("solve", &json!({ "position": " ".repeat(1 << 20) })).0, 413);
}

#[test]
fn each_stated_limit_is_the_last_size_that_gets_in() {
    type Request = fn(usize) -> Value;
    let server = Server::start("");
    let limits: [(&str, usize, Request); 8] = [
        ("solve", 100_000, |n| json!({ "position": format!("nim 1..{n}") })),
        ("solve", 16, |n| json!({ "position": vec!["nim 3"; n].join(" + ") })),
        ("solve", 20_000, |n| json!({ "position": format!("nim {}", "9".repeat(n)) })),
        ("play", 2_000, |n| json!({ "game": { "position": "bachet:3 9000", "moves": vec!["1"; n] } })),
        ("appraise", 1_000, |n| json!({ "game": { "position": "nim 5000" }, "prospects": n })),
        ("machine", 20_000, |n| json!({ "design": { "game": format!("bachet:2 {}", n - 1) } })),
        ("values", 1_000_000_000, |n| json!({ "rules": "kayles", "to": n })),
        ("openings", 10_000, |n| json!({ "to": n })),
    ];
    for (route, most, request) in limits {
        assert_eq!([most, most + 1].map(|n| server.post(route, &request(n)).0), [200, 400], "{route} {most}");
    }
    for (route, most, request) in [
        ("solve", 256 << 10, r#"{"position": "nim 1"}"#),
        ("machine", 4 << 20, r#"{"design": {"game": "nim 2"}}"#),
    ] {
        let padded = |n: usize| request.to_owned() + &" ".repeat(n - request.len());
        let status = |n| server.send(&format!("POST /api/{route}"), "", &padded(n)).0;
        assert_eq!([most, most + 1].map(status), [200, 413], "{route} {most}");
    }
}

#[test]
fn only_its_own_names_and_its_own_page_get_in() {
    let server = Server::start("--allow-host games.test");
    let own = format!("127.0.0.1:{}", server.port);
    let status = |headers: String| server.send("POST /api/solve", &headers, r#"{"position":"nim 1"}"#).0;
    for host in [&own, "LOCALHOST:8080", "[::1]:1", "games.test"] {
        assert_eq!(status(format!("Host: {host}\r\nOrigin: http://{host}\r\n")), 200, "{host}");
    }
    for host in [
        "other.test",
        "localhost.other.test",
        "127.0.0.1.other.test",
        "other.test@localhost",
        "192.0.2.1",
        "",
    ] {
        assert_eq!(status(format!("Host: {host}\r\n")), 403, "{host}");
        assert_eq!(server.send("GET /", &format!("Host: {host}\r\n"), "").0, 403, "{host}");
    }
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{own}.other.test")] {
        assert_eq!(status(format!("Origin: {origin}\r\n")), 403, "{origin}");
    }
    let (_, page) = server.send("GET /", "", "");
    assert!(page.contains("default-src 'self'") && !page.contains("access-control"));
}

#[test]
fn a_search_ends_at_the_servers_limits() {
    let (status, answer) =
        Server::start("--time 0.3").post("solve", &json!({ "position": "sylver 16", "time": 1e9 }));
    assert_eq!((status, &answer["outcome"], &answer["stopped"]), (200, &json!("unknown"), &json!("time")));
    assert_eq!(Server::start("--memory 1M").post("census", &json!({ "to": 40 })).1["stopped"], "memory");
    let long = json!({ "game": { "position": "nim 1..99999", "moves": ["1 99999", "1 99999"] } });
    assert_eq!(Server::start("--memory 1M").post("play", &long).0, 422);
}

#[test]
fn small_requests_pass_long_ones_and_a_dropped_request_frees_its_lane() {
    let server = Server::start("--searches 1 --time 600");
    let briefly = || server.post("solve", &json!({ "position": "sylver 16", "time": 0.8 })).0;
    // Had the search gone on, it would hold the only lane for ten minutes.
    let is_freed = || (0..100).any(|_| briefly() == 200);
    let streamed = occupy(&server);
    assert_eq!((briefly(), server.post("solve", &json!({ "position": "nim 1 2" })).0), (503, 200));
    drop(streamed);
    assert!(is_freed());
    let plain = server.open("POST /api/solve", "", &endless().to_string());
    std::thread::sleep(Duration::from_secs(1));
    drop(plain);
    assert!(is_freed());
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::start("");
    let second = run(&format!("serve --port {}", server.port));
    assert!(
        second.status == 1 && second.err.contains(&format!("cannot listen on 127.0.0.1:{}", server.port))
    );
}

#[test]
fn a_machine_is_the_same_here_as_at_the_command_line() {
    let (server, folder) = (Server::start(""), tempfile::tempdir().unwrap());
    let file = folder.path().join("machine.json");
    run(&format!("machine train mnim level=3 --games 30 --seed 7 --save {}", file.display()));
    let then = json!({ "train": { "games": 30, "opponent": "perfect", "seed": 7 } });
    let (_, view) = server.post("machine", &json!({ "design": { "game": "mnim level=3" }, "then": then }));
    assert_eq!(view["saved"], std::fs::read_to_string(file).unwrap());
    assert!(
        server.post("kit", &json!({ "saved": view["saved"] })).1["pdf"]
            .as_str()
            .unwrap()
            .starts_with("JVBERi0")
    );
}

#[test]
fn a_small_request_is_answered_while_long_ones_queue() {
    let server = Server::start("--searches 1");
    let long = json!({ "position": "sylver 16 37 62" }).to_string();
    let waiting: Vec<_> = (0..60).map(|_| server.open("POST /api/solve", "", &long)).collect();
    assert_eq!(server.post("solve", &json!({ "position": "nim 3 5 7 misere" })).1["misere"], true);
    let is_unanswered = |stream: &&std::net::TcpStream| {
        stream.set_nonblocking(true).unwrap();
        stream.peek(&mut [0]).is_err()
    };
    assert!(waiting.iter().filter(is_unanswered).count() > 30);
}

#[test]
fn clients_that_do_not_read_hold_no_more_than_the_memory() {
    let server = Server::start("--memory 40M");
    let large = json!({ "position": "nim 1..99998", "moves": "all" });
    let deaf = server.open("POST /api/solve", "", &large.to_string());
    deaf.peek(&mut [0]).unwrap();
    assert_eq!(server.post("solve", &large).0, 503);
    assert_eq!(server.post("solve", &json!({ "position": "nim 3 5 7" })).0, 200);
}

#[test]
fn reading_a_position_is_within_the_limit() {
    let server = Server::start("--time 0.05");
    let position = ["bachet:(last+3)/(turn+last) 9000"; 16].join(" + ");
    assert_eq!(server.post("solve", &json!({ "position": position })).1["stopped"], "time");
    assert_eq!(server.post("play", &json!({ "game": { "position": position } })).0, 422);
}
