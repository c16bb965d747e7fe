//! What a frame costs once things have settled.

use alula_assets::Color;
use alula_input::Key;
use alula_render::{Effects, Particles, Stats, TextStyle, Trail};
use alula_ui::Overlay;

use crate::rig::{Rig, six_rows};

#[test]
fn a_frame_of_menus_changing_figures_shapes_and_effects_allocates_nothing() {
    let mut rig = Rig::new(|menu, settings| {
        six_rows(menu, settings);
        menu.binding("Roll", "fly.roll");
    });
    let (mut overlay, mut effects, stats) = (Overlay::default(), Effects::default(), Stats::default());
    overlay.visible = true;
    let mut frame = |number: u16| {
        rig.tap([Key::Down]);
        overlay.record(0.016, 0.004, &stats);
        overlay.draw(&mut rig.canvas, &rig.ui.theme, &stats, &[]);
        rig.canvas.text([9.0, 9.0], format_args!("{} m", 1000 + number % 700), TextStyle::new(20.0).shadow());
        rig.canvas.polygon([[10.0, 10.0], [100.0, 50.0], [10.0, 90.0], [40.0, 50.0]], Color::WHITE);
        effects.set_time(f64::from(number) / 60.0, 1.0 / 60.0);
        effects.emit(&Particles::FIRE, [0.0; 3], 600.0);
        effects.trail(0, &Trail::VAPOR, [f64::from(number), 0.0, 0.0], 1.0);
    };
    (0..1500).for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| (1500..1700).for_each(&mut frame)).count_total, 0);
}
