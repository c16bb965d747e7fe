//! A six-degree-of-freedom flight model.
