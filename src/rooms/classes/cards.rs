//! Pupils' cards, as one page to print.

use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use crate::assets;

/// What a pupil takes home.
pub(crate) struct Card {
    pub name: String,
    pub code: String,
    /// It signs them in. `None` if the server has no page.
    pub link: Option<String>,
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).into_owned()
}

fn picture(link: &str) -> Option<String> {
    // Paper gets creased, so the code has some error correction.
    let code = QrCode::with_error_correction_level(link, EcLevel::M).ok()?;
    let image: String = code.render::<svg::Color>().build();
    // The declaration before the element has no place inside a page.
    Some(image[image.find("<svg")?..].into())
}

/// `address` is where the server's page is, if it has one.
pub(crate) fn cards_page(class: &str, address: Option<&str>, cards: &[Card]) -> String {
    let class = escaped(class);
    let card = |Card { name, code, link }: &Card| {
        let how = match address {
            Some(address) => format!(
                "Scan this, or type your code at <b>{}</b>",
                escaped(address)
            ),
            None => format!("Your SSH user name is <b>me+{code}</b>"),
        };
        format!(
            "<section>{}<div><small>{class}</small><h2 dir=\"auto\">{}</h2><code>{code}</code>\
             <p>{how}</p><p>Keep this card to yourself.</p></div></section>\n",
            link.as_deref().and_then(picture).unwrap_or_default(),
            escaped(name),
        )
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <title>Cards for {class}</title>\n<style>\n{}</style>\n{}</html>\n",
        assets::CARDS_STYLE,
        cards.iter().map(card).collect::<String>()
    )
}
