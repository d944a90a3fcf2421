//! Keeps other sites out: their pages send a foreign Origin, and a rebound name a foreign Host.

use std::net::IpAddr;

use bouton_api::Refused;
use hyper::header::{HOST, HeaderName, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode};

pub struct Guard {
    names: Vec<String>,
}

fn bare(host: &str) -> String {
    host.trim_matches(['[', ']']).to_lowercase()
}

impl Guard {
    pub fn new(names: &[String]) -> Self {
        Self { names: names.iter().map(|name| bare(name)).chain(["localhost".to_owned()]).collect() }
    }

    pub fn is_host(name: &str) -> bool {
        bare(name).parse::<IpAddr>().is_ok()
            || name.parse::<Authority>().is_ok_and(|read| read.host() == name)
    }

    /// `reached` is the address of ours that the connection came to. Any port will do, as a tunnel changes it.
    pub fn admit(&self, headers: &HeaderMap, reached: IpAddr) -> Result<(), Refused> {
        let values = |name: HeaderName| -> Vec<String> {
            headers
                .get_all(name)
                .iter()
                .map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase())
                .collect()
        };
        let is_ours = |authority: &String| {
            let host = authority
                .parse::<Authority>()
                .ok()
                .filter(|_| !authority.contains('@'))
                .map(|read| bare(read.host()));
            let is_our_address = |address: IpAddr| address.is_loopback() || address == reached.to_canonical();
            host.is_some_and(|host| self.names.contains(&host) || host.parse().is_ok_and(is_our_address))
        };
        let refusal = |message: &str| Refused::new(StatusCode::FORBIDDEN, message);
        let hosts = values(HOST);
        let ([host], true) = (&hosts[..], hosts.iter().all(is_ours)) else {
            return Err(refusal("the Host header does not name this server")
                .with_help("`--allow-host NAME` adds a name"));
        };
        let is_same =
            |origin: &String| ["http", "https"].iter().any(|scheme| *origin == format!("{scheme}://{host}"));
        values(ORIGIN)
            .iter()
            .all(is_same)
            .then_some(())
            .ok_or_else(|| refusal("the Origin header names another site"))
    }
}
