//! The tutorial's page against its game, whose own test runs here too.

#[expect(dead_code, reason = "nothing calls its `main`")]
#[path = "../../examples/tutorial.rs"]
mod game;

fn code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"))
}

#[test]
fn the_page_shows_all_of_the_game_and_nothing_else() {
    let (page, game) = (crate::doc("tutorial.md"), include_str!("../../examples/tutorial.rs"));
    let blocks: Vec<_> = page.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    for block in &blocks {
        let mut rest = code(game);
        for line in code(block) {
            assert!(rest.any(|other| other == line), "the game lacks this line, or has it earlier: {line}");
        }
    }
    for line in code(game) {
        assert!(blocks.iter().flat_map(|block| code(block)).any(|other| other == line), "the page lacks: {line}");
    }
}
