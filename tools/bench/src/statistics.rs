//! One figure from many.

/// The figure that so many percent of them are below. It sorts them.
pub(crate) fn percentile(figures: &mut [f64], percent: f64) -> Option<f64> {
    figures.sort_by(f64::total_cmp);
    figures.get((figures.len() as f64 * percent / 100.0) as usize).or(figures.last()).copied()
}

pub(crate) fn median(mut figures: Vec<f64>) -> Option<f64> {
    percentile(&mut figures, 50.0)
}
