//! Small motions about trim.

use std::f64::consts::TAU;

use alula_math::{DMat4, DVec2, DVec3, DVec4};

use super::Trim;
use crate::{Airframe, RigidBody};

/// The matrices A of ẋ = A x for small departures from trim, with the controls held.
#[derive(Clone, Copy, Debug)]
pub struct Linearisation {
    /// For x = (u, w, q, θ).
    pub longitudinal: DMat4,
    /// For x = (v, p, r, φ).
    pub lateral: DMat4,
}

/// An eigenvalue, in 1/s. One with an imaginary part stands for its pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Root {
    /// Negative if the motion dies away.
    pub real: f64,
    /// Zero if it does not oscillate.
    pub imaginary: f64,
}

/// The five classic modes. Where an oscillation has split into two real roots, the less stable one stands for it.
#[derive(Clone, Copy, Debug)]
pub struct Modes {
    /// The quick nod in angle of attack.
    pub short_period: Root,
    /// The slow trade between speed and height.
    pub phugoid: Root,
    /// The wag in yaw and roll.
    pub dutch_roll: Root,
    /// How fast a roll rate settles.
    pub roll: Root,
    /// How a bank slowly grows or fades.
    pub spiral: Root,
}

impl Root {
    /// In 1/s.
    pub fn magnitude(&self) -> f64 {
        self.real.hypot(self.imaginary)
    }

    /// Seconds for one swing, if it oscillates.
    pub fn period(&self) -> Option<f64> {
        (self.imaginary > 0.0).then(|| TAU / self.imaginary)
    }

    /// The damping ratio, negative if the motion grows.
    pub fn damping(&self) -> f64 {
        -self.real / self.magnitude()
    }
}

impl Linearisation {
    /// Takes central differences of the full model about `trim`.
    pub fn about(airframe: &Airframe, trim: &Trim) -> Self {
        let rates_of_change = |longitudinal: DVec4, lateral: DVec4| {
            let (pitch, bank) = (trim.climb + trim.alpha + longitudinal.w, lateral.w);
            let rates = DVec3::new(lateral.y, longitudinal.z, lateral.z);
            let mut body =
                RigidBody { orientation: RigidBody::orientation_from(0.0, pitch, bank), rates, ..trim.body(0.0) };
            let trimmed = DVec3::new(trim.alpha.cos(), 0.0, trim.alpha.sin()) * trim.airspeed;
            body.velocity = body.to_world(trimmed + DVec3::new(longitudinal.x, lateral.x, longitudinal.y));
            let (linear, angular) = trim.accelerations(airframe, &body);
            let bank_rate = rates.x + rates.z * pitch.tan();
            (DVec4::new(linear.x, linear.z, angular.y, rates.y), DVec4::new(linear.y, angular.x, angular.z, bank_rate))
        };
        Self {
            longitudinal: jacobian(|state| rates_of_change(state, DVec4::ZERO).0),
            lateral: jacobian(|state| rates_of_change(DVec4::ZERO, state).1),
        }
    }

    /// The matrices' eigenvalues, by name.
    pub fn modes(&self) -> Modes {
        let less_stable = |a: Root, b: Root| if a.real > b.real { a } else { b };
        let [a, b, c, d] = eigenvalues(self.longitudinal);
        let mut lateral = eigenvalues(self.lateral);
        // The sort is stable, so real roots stay in order of size.
        lateral.sort_by(|a, b| a.imaginary.total_cmp(&b.imaginary));
        let [spiral, second, third, last] = lateral;
        let (roll, dutch_roll) = if last.imaginary > 0.0 { (second, last) } else { (last, less_stable(second, third)) };
        Modes { short_period: less_stable(c, d), phugoid: less_stable(a, b), dutch_roll, roll, spiral }
    }
}

fn jacobian(function: impl Fn(DVec4) -> DVec4) -> DMat4 {
    const NUDGE: f64 = 1e-5;
    let [x, y, z, w] = DVec4::AXES.map(|axis| (function(axis * NUDGE) - function(axis * -NUDGE)) / (2.0 * NUDGE));
    DMat4::from_cols(x, y, z, w)
}

/// The eigenvalues, smallest first: Faddeev-LeVerrier gives their polynomial, and Durand-Kerner its roots.
fn eigenvalues(matrix: DMat4) -> [Root; 4] {
    let mut term = DMat4::IDENTITY;
    let coefficients = [1.0, 2.0, 3.0, 4.0].map(|order| {
        let product = matrix * term;
        let coefficient = -(product.x_axis.x + product.y_axis.y + product.z_axis.z + product.w_axis.w) / order;
        term = product + DMat4::IDENTITY * coefficient;
        coefficient
    });
    // `rotate` multiplies two vectors as complex numbers.
    let mut roots = [0.4, 1.9, 3.6, 5.1].map(DVec2::from_angle);
    for index in (0..4).cycle().take(800) {
        let root = roots[index];
        let value = coefficients.iter().fold(DVec2::X, |sum, coefficient| sum.rotate(root) + DVec2::X * *coefficient);
        let others = (0..4).filter(|other| *other != index);
        let spread = others.fold(DVec2::X, |product, other| product.rotate(root - roots[other]));
        roots[index] -= value.rotate(DVec2::new(spread.x, -spread.y)) / spread.length_squared().max(1e-300);
    }
    roots.sort_by(|a, b| a.length().total_cmp(&b.length()));
    roots.map(|root| Root { real: root.x, imaginary: if root.y.abs() > 1e-7 { root.y.abs() } else { 0.0 } })
}
