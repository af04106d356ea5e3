//! ASCII for every character that Recess draws with. A player's own letters are left alone.

pub(super) fn stand_in(c: char) -> Option<char> {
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
