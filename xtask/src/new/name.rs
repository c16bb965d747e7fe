//! What a game is called, from the name of its folder.

/// Rust's keywords and own crates, the folders beside a built or packed program, and Windows' devices.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield \
    alloc core proc-macro std test \
    assets build deps examples incremental \
    aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

/// A name that cargo takes on every system, and that no package in the text of the `lock` file has.
pub(super) fn package(folder: &str, lock: &str) -> String {
    let ascii = deunicode::deunicode(folder).to_lowercase().replace('\'', "");
    let words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    match name.chars().next() {
        None => "game".into(),
        Some('0'..='9') => format!("game-{name}"),
        _ if RESERVED.split(' ').any(|word| word == name) || lock.contains(&format!("name = \"{name}\"")) => {
            format!("{name}-game")
        }
        _ => name,
    }
}

/// What players see: `coin-run` is "Coin Run". A name with capitals or spaces is taken to be a title already.
pub(super) fn title(folder: &str) -> String {
    let is_title = folder.contains(|c: char| c.is_uppercase() || c.is_whitespace());
    let words = folder.split(|c: char| c.is_whitespace() || c.is_control() || !is_title && "-_".contains(c));
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    let words: Vec<String> = words
        .filter(|word| !word.is_empty())
        .map(|word| if is_title { word.into() } else { capitalise(word) })
        .collect();
    if words.is_empty() { "Game".into() } else { words.join(" ") }
}
