//! Reads and writes DirectX .x files.
