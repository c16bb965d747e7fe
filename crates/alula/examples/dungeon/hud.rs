//! The map, the count of gems and the prompt.

use alula::prelude::*;

use super::{level::*, maze::*, quest::*};

pub(crate) fn draw(cx: &mut Context, quest: &Quest) {
    let (text, view) = (TextStyle::new(20.0).shadow(), cx.camera.transform);
    cx.canvas.scaled(cx.canvas.size().y / 600.0, |canvas| {
        let (middle, size) = (canvas.bounds().center(), canvas.size());
        let goal = if quest.gems < GEMS { format!("Gems  {} of {GEMS}", quest.gems) } else { "To the gate!".into() };
        canvas.text([20.0, 16.0], goal, text.size(26.0).color(GEM_COLOR));
        canvas.text([20.0, 50.0], format_args!("{:.0} s", quest.seconds), text);
        canvas.circle(middle, if quest.offer.is_some() { 5.0 } else { 2.0 }, Color::WHITE.with_alpha(0.6));
        if let Some((deed, _)) = quest.offer {
            let deed = ["take the gem", "take the flame", "throw the flame"][deed as usize];
            let control = cx.input.describe("play.use");
            canvas.text(middle + vec2(0.0, 40.0), format_args!("{control}: {deed}"), text.anchor(Anchor::Top));
        }

        let on_map = |at: DVec3| vec2(size.x - 150.0, 24.0) + 3.6 * dvec2(at.x, at.z).as_vec2();
        canvas.rounded_rect(Rect::new(size.x - 156.0, 12.0, 142.0, 146.0), 8.0, Color::BLACK.with_alpha(0.8));
        for cell in quest.maze.cells().filter(|cell| quest.seen.contains(cell)) {
            let color = if cell == EXIT { Color::hex(0x90b0ff) } else { Color::WHITE.with_alpha(0.12) };
            canvas.rect(Rect::centered(on_map(center(cell)), [10.0; 2]), color);
        }
        for (_, gem) in cx.world.query_mut::<(&Gem, &Transform)>() {
            canvas.circle(on_map(gem.translation), 3.0, GEM_COLOR);
        }
        let arrow = [[0.0, 0.0, -2.0], [1.1, 0.0, 1.0], [-1.1, 0.0, 1.0]];
        let level = view.looking_to(view.forward().with_y(0.0), Vec3::Y);
        canvas.polygon(arrow.map(|corner| on_map(level.transform_point(corner))), Color::hex(0xffb43c));
    });
}
