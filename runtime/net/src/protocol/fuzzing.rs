//! The way in to the decoders, for a fuzzer.

use paddock_sim::MountId;

use super::{Connection, Greeting, Message, Scene, Table, ToClient, ToServer, Wish};

/// Reads `bytes` as each kind of message, and as a packet of them, in a world with these `mounts`. Gives how many
/// messages were accepted.
///
/// # Panics
/// If one that was accepted does not survive being written and read again.
pub fn decode_every_way(bytes: &[u8], mounts: &[MountId]) -> usize {
    let mut connection = Connection::new();
    let _ = connection.receive_small(bytes);
    let in_packet: usize = std::iter::from_fn(|| connection.next_message()).map(|it| as_message(&it, mounts)).sum();
    connection.packets();
    in_packet + as_message(bytes, mounts) + usize::from(Greeting::decode(bytes).is_some())
}

fn as_message(bytes: &[u8], mounts: &[MountId]) -> usize {
    let (to_server, to_client) = (read::<ToServer>(bytes), read::<ToClient>(bytes));
    if let Some(ToServer::Input(input)) = &to_server {
        let requests = input.requests.iter().filter_map(|(_, wish)| Some((*wish, wish.request(mounts)?)));
        requests.for_each(|(wish, request)| assert_eq!(Wish::of(request, mounts), Some(wish)));
    }
    if let Some(ToClient::Snapshot(snapshot)) = &to_client
        && let Ok(table) = Table::default().changed(&snapshot.changes)
    {
        assert_eq!(Table::default().changed(&table.changes_from(&Table::default())).as_ref(), Ok(&table));
        Scene::read(&table, mounts);
        let _ = table.changed(&snapshot.changes).map(|again| Scene::read(&again, mounts));
    }
    usize::from(to_server.is_some()) + usize::from(to_client.is_some())
}

fn read<M: Message + PartialEq + std::fmt::Debug>(bytes: &[u8]) -> Option<M> {
    let message = M::decode(bytes).ok()?;
    assert_eq!(M::decode(&message.encode()).as_ref(), Ok(&message));
    Some(message)
}
