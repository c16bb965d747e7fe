//! A scene of particles.

use alula::prelude::*;

use super::{Built, add_floor, scatter};

const FOUNTAINS: u32 = 100;

pub(super) fn particles(cx: &mut Context, size: u32) -> Result<Built> {
    const SIDE: f32 = 400.0;
    let kinds = [Particles::SPARKS, Particles::SMOKE.scaled(0.25)];
    let emit = move |cx: &mut Context| {
        for index in 0..FOUNTAINS {
            let kind = &kinds[index as usize % 2];
            // On average a particle lives for 0.8 of its kind's longest life.
            let per_second = size as f32 / FOUNTAINS as f32 / (0.8 * kind.life);
            cx.renderer.effects.emit(kind, scatter(index, 50.0).0.with_y(1.0), per_second);
        }
    };
    add_floor(cx, SIDE)?;
    // They have been running for a whole life by the time that the clock starts.
    for step in -(Particles::SMOKE.life * 120.0) as i32..0 {
        cx.renderer.effects.set_time(f64::from(step) / 120.0, 1.0 / 120.0);
        emit(cx);
    }
    Ok(Built { side: SIDE / 2.0, eye_height: 12.0, update: Box::new(move |cx, _| emit(cx)) })
}
