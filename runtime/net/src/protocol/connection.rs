//! One end of a renet connection: messages in, packets out, and the other way.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::{LONGEST_TO_CLIENT, Message, require};
use crate::Fault;

const RESEND_TIME: Duration = Duration::from_millis(200);
/// The first bytes of renet's packets that hold a slice of a message of over 1,200 bytes.
const SLICE_PACKETS: [u8; 2] = [2, 3];

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    Reliable,
    Unreliable,
}

pub(crate) struct Connection(RenetClient);

impl Connection {
    pub(crate) fn new() -> Self {
        let channel = |id: Channel, send_type| ChannelConfig {
            channel_id: id as u8,
            max_memory_usage_bytes: LONGEST_TO_CLIENT,
            send_type,
        };
        let channels = vec![
            channel(Channel::Reliable, SendType::ReliableOrdered { resend_time: RESEND_TIME }),
            channel(Channel::Unreliable, SendType::Unreliable),
        ];
        let mut renet = RenetClient::new(ConnectionConfig {
            server_channels_config: channels.clone(),
            client_channels_config: channels,
            ..ConnectionConfig::default()
        });
        renet.set_connected();
        Self(renet)
    }

    pub(crate) fn advance(&mut self, time: Duration) {
        self.0.update(time);
    }

    pub(crate) fn send(&mut self, channel: Channel, message: &impl Message) {
        self.send_bytes(channel, message.encode());
    }

    pub(super) fn send_bytes(&mut self, channel: Channel, message: Vec<u8>) {
        self.0.send_message(channel as u8, message);
    }

    pub(crate) fn packets(&mut self) -> Vec<Vec<u8>> {
        self.0.get_packets_to_send()
    }

    /// Takes a packet from a client. No client's message is long enough to be sliced.
    pub(crate) fn receive_small(&mut self, packet: &[u8]) -> Result<(), Fault> {
        require(packet.first().is_none_or(|kind| !SLICE_PACKETS.contains(kind)), Fault::Oversized)?;
        self.0.process_packet(packet);
        require(!self.0.is_disconnected(), Fault::Malformed)
    }

    /// Takes a packet from a server.
    pub(crate) fn receive(&mut self, packet: &[u8]) -> Result<(), Fault> {
        // renet 2.0 indexes by a slice's number without checking it. After a fault the connection is not used again.
        let survived = catch_unwind(AssertUnwindSafe(|| self.0.process_packet(packet))).is_ok();
        require(survived && !self.0.is_disconnected(), Fault::Malformed)
    }

    pub(crate) fn next_message(&mut self) -> Option<Bytes> {
        self.0.receive_message(Channel::Reliable as u8).or_else(|| self.0.receive_message(Channel::Unreliable as u8))
    }

    /// In seconds.
    pub(crate) fn round_trip(&self) -> f32 {
        self.0.rtt() as f32
    }
}
