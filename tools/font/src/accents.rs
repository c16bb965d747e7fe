//! Accented letters, made from a letter and an accent.

use alula_math::dvec2;

use crate::{
    CAP_HEIGHT, Outline, X_HEIGHT, bounds,
    curves::merge,
    mapped,
    spacing::{Glyph, Glyphs},
};

const CEDILLA: char = '\u{327}';
const OGONEK: char = '\u{328}';

/// Each accent, the letters that take it, and what they become.
const RECIPES: [(char, &str, &str); 13] = [
    ('\u{300}', "AEIOUaeıou", "ÀÈÌÒÙàèìòù"),
    ('\u{301}', "AEIOUYCNSZaeıouycnsz", "ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź"),
    ('\u{302}', "AEIOUaeıou", "ÂÊÎÔÛâêîôû"),
    ('\u{303}', "ANOano", "ÃÑÕãñõ"),
    ('\u{304}', "AEIOUaeıou", "ĀĒĪŌŪāēīōū"),
    ('\u{306}', "AGag", "ĂĞăğ"),
    ('\u{307}', "EIZez", "ĖİŻėż"),
    ('\u{308}', "AEIOUYaeıouy", "ÄËÏÖÜŸäëïöüÿ"),
    ('\u{30a}', "AUau", "ÅŮåů"),
    ('\u{30b}', "OUou", "ŐŰőű"),
    ('\u{30c}', "CDENRSTZcenrsz", "ČĎĚŇŘŠŤŽčěňřšž"),
    (CEDILLA, "CScs", "ÇŞçş"),
    (OGONEK, "AEae", "ĄĘąę"),
];

pub(crate) fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

pub(crate) fn compose(glyphs: &mut Glyphs) {
    for (accent, letters, results) in RECIPES {
        for (letter, result) in letters.chars().zip(results.chars()) {
            let Glyph { outline, advance } = &glyphs[&letter];
            let (min, max) = bounds(outline);
            let middle = f64::midpoint(min.x, max.x);
            let offset = match accent {
                OGONEK => dvec2(max.x - if letter == 'e' { 150.0 } else { 55.0 }, 0.0),
                CEDILLA => dvec2(middle + 10.0, 0.0),
                _ if letter.is_uppercase() => dvec2(middle, CAP_HEIGHT - X_HEIGHT - 15.0),
                _ => dvec2(middle, 0.0),
            };
            let parts: Outline = [outline.clone(), mapped(&glyphs[&accent].outline, |point| point + offset)].concat();
            glyphs.insert(result, Glyph { outline: merge(&parts), advance: *advance });
        }
    }
}
