//! Alula's WGSL shaders, compiled to SPIR-V.
