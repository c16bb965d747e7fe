//! Tests of the public API.

mod images;
mod shapes;
