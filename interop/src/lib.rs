//! Vehicles to and from 7 Days to Die.
