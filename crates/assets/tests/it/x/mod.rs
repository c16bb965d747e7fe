//! DirectX `.x` models.

mod corpus;
