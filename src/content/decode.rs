//! The one step that turns any file of a player's into text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{FileError, Mistake};

const LARGEST: u64 = 64 << 20;
/// How much of a file is examined to tell its encoding.
const SAMPLE: usize = 64 << 10;

/// A file's text, with `\n` at the end of each line.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|mistake| mistake.in_file(path))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Mistake> {
    let unreadable = |error: std::io::Error| Mistake::unreadable(&error);
    let too_large = || Mistake::new("is larger than the limit of 64 MiB");
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > LARGEST {
        return Err(too_large());
    }
    // A pipe or a device has no size to check beforehand.
    let mut bytes = Vec::new();
    file.take(LARGEST + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > LARGEST { Err(too_large()) } else { Ok(bytes) }
}

pub(super) fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    let (declared, skip) =
        Encoding::for_bom(bytes).map_or((None, 0), |(encoding, length)| (Some(encoding), length));
    let bytes = &bytes[skip..];
    let text = match declared.filter(|&encoding| encoding != UTF_8).or_else(|| bare_utf16(bytes)) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
        None if bytes.contains(&0) => "\0".into(),
        None => std::str::from_utf8(bytes).map_or_else(|_| legacy(bytes), String::from),
    };
    let odd = text
        .bytes()
        .take(SAMPLE)
        .filter(|&byte| byte < b' ' && !b"\t\n\r\x0b\x0c\x1a\x1b".contains(&byte))
        .count();
    if text.contains('\0') || odd > 2 + text.len().min(SAMPLE) / 30 {
        return Err(Mistake::new("is not a text file; save it as plain text or CSV"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// UTF-16 with no mark: in an alphabetic script, nearly every other byte is tiny.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let tiny =
        |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte < 8).count() * 2;
    let mostly = sample.len() * 7 / 10;
    let seldom = sample.len() / 4;
    match (tiny(0), tiny(1)) {
        (even, odd) if odd > mostly && even <= seldom => Some(UTF_16LE),
        (even, odd) if even > mostly && odd <= seldom => Some(UTF_16BE),
        _ => None,
    }
}

/// Line by line, because a file that two editors have touched may be partly UTF-8.
fn legacy(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut fed = 0;
    for line in lines().filter(|line| std::str::from_utf8(line).is_err()) {
        detector.feed(&line[..line.len().min(SAMPLE)], false);
        fed += line.len();
        if fed > SAMPLE {
            break;
        }
    }
    detector.feed(b"\n", true);
    // A few lone accents or currency signs are too little to go on, and most likely Western.
    let accents = || {
        lines()
            .filter(|line| std::str::from_utf8(line).is_err())
            .flatten()
            .filter(|&&byte| byte > 0x7f && !b"\x80\xa3\xa5".contains(&byte))
    };
    let lone = !bytes.windows(2).any(|pair| pair[0] > 0x7f && pair[1] > 0x7f);
    let encoding = if lone && accents().nth(3).is_none() {
        WINDOWS_1252
    } else {
        detector.guess(None, Utf8Detection::Deny)
    };
    lines()
        .map(|line| {
            std::str::from_utf8(line)
                .map_or_else(|_| encoding.decode_without_bom_handling(line).0, Into::into)
        })
        .collect()
}
