//! The keys of one connection, and the guest's proof of who they are.
//!
//! A host makes an X25519 key for each run, and a guest one for each connection. The secret that the two share, hashed
//! with the password, seals the guest's connect token. So no listener can open it, even with the password.
//!
//! In the token is a hash of that seal and of a second shared secret: that of the guest's lasting key with the host's.
//! Only those two can work it out, and it is good for no other connection. These are the `ee` and `se` of the Noise
//! protocol framework.

use argon2::{Argon2, Block};
use renetcode::NETCODE_USER_DATA_BYTES;
use x25519_dalek::{PublicKey, SharedSecret, StaticSecret};

use crate::{Identity, Profile, random_secret};

pub(super) type Key = [u8; 32];
pub(super) type UserData = [u8; NETCODE_USER_DATA_BYTES];

/// What a guest needs for one connection.
pub(super) struct Opening {
    /// It follows the connection request, in the clear.
    pub(super) public: Key,
    pub(super) token_key: Key,
    pub(super) user_data: UserData,
}

impl Opening {
    pub(super) fn new(identity: &Identity, host: Key, password: Option<&str>) -> Self {
        let secret = StaticSecret::from(random_secret());
        let (public, profile) = (PublicKey::from(&secret).to_bytes(), identity.profile());
        let token_key = token_key(&secret.diffie_hellman(&host.into()), &stretched(password, &host), &host, &public);
        let proof = proof(&identity.secret.diffie_hellman(&host.into()), &token_key, &profile.key);
        let mut user_data = [0; NETCODE_USER_DATA_BYTES];
        postcard::to_slice(&(profile, proof.as_bytes()), &mut user_data).expect("two keys and a name take 162 bytes");
        Self { public, token_key, user_data }
    }
}

/// For one run of a host.
pub(super) struct HostKeys {
    secret: StaticSecret,
    pub(super) public: Key,
    password: Key,
}

impl HostKeys {
    pub(super) fn new(password: Option<&str>) -> Self {
        let secret = StaticSecret::from(random_secret());
        let public = PublicKey::from(&secret).to_bytes();
        Self { secret, public, password: stretched(password, &public) }
    }

    /// Of the guest whose [`Opening::public`] this is.
    pub(super) fn token_key(&self, guest: Key) -> Key {
        token_key(&self.secret.diffie_hellman(&guest.into()), &self.password, &self.public, &guest)
    }

    /// Who sealed `user_data` with `token_key`, if they have proved it.
    pub(super) fn verify(&self, token_key: &Key, user_data: &UserData) -> Option<Profile> {
        let (profile, given): (Profile, Key) = postcard::from_bytes(user_data).ok()?;
        let shared = self.secret.diffie_hellman(&profile.key.into());
        // A `blake3::Hash` is compared in constant time.
        (shared.was_contributory() && proof(&shared, token_key, &profile.key) == given).then_some(profile)
    }
}

fn token_key(shared: &SharedSecret, password: &Key, host: &Key, guest: &Key) -> Key {
    blake3::derive_key("Paddock connect token", [*shared.as_bytes(), *password, *host, *guest].as_flattened())
}

fn proof(shared: &SharedSecret, token_key: &Key, identity: &Key) -> blake3::Hash {
    blake3::derive_key("Paddock identity proof", [*shared.as_bytes(), *token_key, *identity].as_flattened()).into()
}

/// Argon2id, so that each guess by a false host costs 19 MiB and tens of milliseconds.
fn stretched(password: Option<&str>, salt: &Key) -> Key {
    let mut key = [0; 32];
    if let Some(password) = password {
        let argon2 = Argon2::default();
        let memory = vec![Block::new(); argon2.params().block_count()];
        let hashed = argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut key, memory);
        hashed.expect("the salt and the key are of lengths that Argon2 takes");
    }
    key
}

#[test]
fn a_proof_holds_only_for_its_own_key_host_and_connection() {
    let (ann, host, other_host) =
        (Identity::random("🏁".repeat(24).parse().ok()), HostKeys::new(None), HostKeys::new(None));
    let own = Opening::new(&ann, host.public, None);
    assert_eq!(host.token_key(own.public), own.token_key);
    assert_eq!(host.verify(&own.token_key, &own.user_data), Some(ann.profile()));

    let mut stranger = Opening::new(&Identity::random(None), host.public, None);
    let elsewhere = Opening::new(&ann, other_host.public, None);
    assert_eq!(host.verify(&stranger.token_key, &own.user_data), None, "on another connection");
    assert_eq!(host.verify(&elsewhere.token_key, &elsewhere.user_data), None, "passed on by another host");
    stranger.user_data[..32].copy_from_slice(&ann.profile().key);
    assert_eq!(host.verify(&stranger.token_key, &stranger.user_data), None, "with the key from a save");
}
