//! Tests of `cargo xtask` and of the workspace's shape.

#[cfg(unix)]
mod dispatch;
mod layers;
mod new;
