//! What is refused, so that a small file cannot demand a great deal of memory or time.

/// How deeply objects may nest.
pub const MAX_DEPTH: usize = 2048;
/// How deeply templates may hold other templates as members.
pub const MAX_TEMPLATE_DEPTH: usize = 32;
/// The most bytes that a compressed file may inflate to.
pub const MAX_INFLATED_BYTES: usize = 1 << 30;
/// How many times its own size a compressed file may inflate to, once past [`FREE_INFLATED_BYTES`].
pub const MAX_INFLATION_RATIO: usize = 300;
/// The size that any compressed file may inflate to, however small it is.
pub const FREE_INFLATED_BYTES: usize = 64 << 20;
