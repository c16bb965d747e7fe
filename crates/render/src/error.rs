//! Why something could not be drawn.

/// The result of a call to the renderer.
pub type Result<T, E = RenderError> = std::result::Result<T, E>;

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The device refused.
    #[error(transparent)]
    Gpu(#[from] alula_gpu::Error),
    /// A mesh contradicts itself.
    #[error("the mesh {name:?} cannot be drawn: {fault}")]
    Mesh {
        /// The mesh's name.
        name: String,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// An image does not suit its use.
    #[error("the image cannot be used: {0}")]
    Image(&'static str),
    /// The scene holds more of something than this device can reach.
    #[error("the scene has more than {limit} {what}, which is all that this device can draw")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// The most that fit.
        limit: usize,
    },
    /// A handle names something that has been removed.
    #[error("that {0} has been removed")]
    Removed(&'static str),
}
