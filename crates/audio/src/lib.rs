//! Voices in 3D, mixed and played through rodio.
