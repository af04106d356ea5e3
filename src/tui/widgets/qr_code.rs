//! A link as a QR code.

use qrcode::{Color, EcLevel, QrCode};
use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::Bitmap;
use crate::tui::look::Rgb;

/// The light modules around the code. The standard's four, where they fit.
const MARGINS: [u16; 3] = [4, 3, 2];

/// Draws the code as large as fits in columns that it takes off the right of the area, leaving `keep`.
/// False if it does not fit.
pub(crate) fn qr_code(canvas: &mut Canvas, area: &mut Rect, link: &str, keep: u16) -> bool {
    // A screen has no smudges to correct, and coarse modules carry further.
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return false;
    };
    let modules = code.width() as u16;
    let room = (2 * area.height).min(area.width.saturating_sub(keep));
    let scale = room / (modules + 2 * MARGINS[2]);
    let margin = MARGINS
        .into_iter()
        .find(|margin| (modules + 2 * margin) * scale <= room);
    let (Some(margin), 1.., false) = (margin, scale, canvas.look.is_ascii()) else {
        return false;
    };
    let side = (modules + 2 * margin) * scale;
    let mut bitmap = Bitmap::over(
        area.take_right(side).middle(side, side.div_ceil(2)),
        canvas.look,
    );
    area.take_right(2);
    bitmap.rectangle(0, 0, bitmap.width(), bitmap.height(), Rgb(0xffffff));
    for (place, _) in (0..)
        .zip(code.to_colors())
        .filter(|&(_, colour)| colour == Color::Dark)
    {
        let [x, y, size] = [
            (margin + place % modules) * scale,
            (margin + place / modules) * scale,
            scale,
        ]
        .map(i32::from);
        bitmap.rectangle(x, y, size, size, Rgb(0));
    }
    bitmap.draw(canvas);
    true
}
