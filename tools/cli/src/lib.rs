//! Inspects, converts, merges and checks models and heightmaps.
