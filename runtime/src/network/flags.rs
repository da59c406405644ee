//! The flags that make a game one for several players.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result};
use paddock_net::{DEFAULT_PORT, Name};

/// Stands in for `--password`, which other users of a machine can read in its list of processes.
const PASSWORD_VARIABLE: &str = "PADDOCK_PASSWORD";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Playing together")]
#[command(group = clap::ArgGroup::new("network").args(["host", "join"]).conflicts_with_all(["view", "proving_ground"]))]
pub(crate) struct Flags {
    /// Lets others join, on this machine alone unless ADDRESS is given: 0.0.0.0 is every network. With --headless and
    /// no script it is a dedicated server
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "127.0.0.1")]
    pub(crate) host: Option<String>,
    /// Joins the game at ADDRESS: a name or an IP address, with :PORT unless that is 7233
    #[arg(long, value_name = "ADDRESS", conflicts_with = "race")]
    pub(crate) join: Option<String>,
    /// What a player must know to join. It is never sent [default: $PADDOCK_PASSWORD, or none]
    #[arg(long, value_name = "TEXT", requires = "network", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    password: Option<String>,
    /// What the standings and other players call you. For a guest, each name is a player with a pack and locks of their own
    #[arg(long, value_name = "NAME", conflicts_with_all = ["view", "proving_ground"])]
    pub(crate) name: Option<Name>,
}

impl Flags {
    pub(super) fn password(&self) -> Option<String> {
        self.password.clone().or_else(|| std::env::var(PASSWORD_VARIABLE).ok().filter(|text| !text.is_empty()))
    }
}

/// Reads `HOST`, `HOST:PORT`, or `PORT` alone for this machine. Of a name's addresses, IPv4 comes first, as that is
/// where a host listens unless told otherwise.
pub(super) fn address(text: &str) -> Result<SocketAddr> {
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    let unknown =
        || format!("`{text}` is not an address: give one such as 192.168.1.20, or example.org:{DEFAULT_PORT}");
    // The system would read a number that is too large for a port as an IP address.
    anyhow::ensure!(text.contains(|letter: char| !letter.is_ascii_digit()), unknown());
    let found = if text.contains(':') { text.to_socket_addrs() } else { (text, DEFAULT_PORT).to_socket_addrs() };
    found.with_context(unknown)?.min_by_key(SocketAddr::is_ipv6).with_context(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_lack_its_host_or_its_port() {
        for (text, meant) in [
            ("9000", "127.0.0.1:9000"),
            (":9000", "127.0.0.1:9000"),
            ("0.0.0.0", "0.0.0.0:7233"),
            ("127.0.0.2:1", "127.0.0.2:1"),
            ("::1", "[::1]:7233"),
            ("[::1]", "[::1]:7233"),
            ("[::1]:9000", "[::1]:9000"),
        ] {
            assert_eq!(address(text).unwrap().to_string(), meant);
        }
        assert!(["", "70000", "127.0.0.1:70000"].iter().all(|text| address(text).is_err()));
    }
}
