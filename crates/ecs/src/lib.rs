//! Entities with a transform hierarchy, fixed steps and interpolation.
