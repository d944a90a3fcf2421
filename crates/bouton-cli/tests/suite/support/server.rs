//! A server on a free loopback port, and a client that sends just what it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Server {
    child: Child,
    pub port: u16,
}

impl Server {
    pub fn start(options: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
        command.args(["serve", "--port", "0", "--json"]).args(options.split_whitespace());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, port: serde_json::from_str::<Value>(&line).unwrap()["port"].as_u64().unwrap() as u16 }
    }

    /// Sends a request, with the server's own Host unless the headers have one.
    pub fn open(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: 127.0.0.1:{}\r\n", self.port)
        };
        let head = format!(
            "{request} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all((head + body).as_bytes()).unwrap();
        stream
    }

    /// The status, and the whole response.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.open(request, headers, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn post(&self, route: &str, request: &Value) -> (u16, Value) {
        let (status, response) = self.send(&format!("POST /api/{route}"), "", &request.to_string());
        (status, serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
