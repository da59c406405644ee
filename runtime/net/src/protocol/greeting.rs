//! What passes in the clear, before there is a connection. netcode answers a stranger with silence, so without this
//! a wrong version or password would look like a wrong address.
//!
//! Every version of Paddock must be able to read the question, and the answer's [`Version`].

use serde::{Deserialize, Serialize};

use super::require_plain;
use crate::Error;

/// Goes up with each change to a message, a row or a checkpoint.
const PROTOCOL: u32 = 4;

/// It is longer than its answer, so that a forged sender gains nothing by asking.
pub(crate) const GREETING_ASKED: [u8; 128] = {
    let mut question = [0; 128];
    *question.first_chunk_mut().unwrap() = *b"PADDOCK?";
    question
};
const GREETING_GIVEN: &[u8] = b"PADDOCK!";
/// The answer to a connect token that the host's key does not open.
pub(crate) const REFUSED: &[u8] = b"PADDOCK-";

pub(crate) fn is_asking(datagram: &[u8]) -> bool {
    datagram.len() >= GREETING_ASKED.len() && datagram.starts_with(&GREETING_ASKED[..8])
}

/// Prediction needs the same physics at both ends, so the release must match as well as the protocol.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Version {
    protocol: u32,
    release: String,
}

impl Version {
    fn ours() -> Self {
        Self { protocol: PROTOCOL, release: env!("CARGO_PKG_VERSION").to_owned() }
    }

    fn name(&self) -> String {
        format!("Paddock {} with protocol {}", self.release, self.protocol)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Greeting {
    /// The host's public key, which is new for each run. It salts the password too.
    pub(crate) key: [u8; 32],
    pub(crate) needs_password: bool,
    /// By the host's clock, against which a connect token expires.
    pub(crate) seconds: u32,
}

impl Greeting {
    pub(crate) fn encode(&self) -> Vec<u8> {
        postcard::to_extend(&(Version::ours(), self), GREETING_GIVEN.to_vec()).expect("a greeting is plain data")
    }

    /// `None` for what is no greeting of any version.
    pub(crate) fn decode(datagram: &[u8]) -> Option<Result<Self, Error>> {
        let (version, rest) = postcard::take_from_bytes::<Version>(datagram.strip_prefix(GREETING_GIVEN)?).ok()?;
        require_plain(&version.release).ok()?;
        if version != Version::ours() {
            return Some(Err(Error::Protocol { host: version.name(), here: Version::ours().name() }));
        }
        postcard::from_bytes(rest).ok().map(Ok)
    }
}
