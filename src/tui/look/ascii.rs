//! ASCII replacements for the symbols that Recess draws with. A player's own letters are kept.

pub(super) fn replacement(c: char) -> Option<char> {
    Some(match c {
        '─' | '–' | '·' => '-',
        '│' | '▌' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' => '+',
        '▀' => '"',
        '█' | '▅'..='▇' | '●' | '♥' => '#',
        '▁'..='▄' => '_',
        '▒' => '=',
        '…' | '∙' | '♡' => '.',
        '○' => 'o',
        '►' | '→' | '›' => '>',
        '←' | '‹' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '★' => '*',
        '═' => '=',
        '╱' => '/',
        '╲' => '\\',
        _ => return None,
    })
}
