//! Large terrain: height pyramid, level choice and queries.
