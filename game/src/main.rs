//! Ridgeline, a flight game.

fn main() -> std::process::ExitCode {
    alula::run::<alula_ridgeline::Ridgeline>(alula_ridgeline::TITLE)
}
