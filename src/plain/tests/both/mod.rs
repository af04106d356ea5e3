//! Walks every menu on the full screen and in plain text, and compares what comes of each choice.

mod bills;
mod desk;
mod home;
mod rooms;
