//! Checks that a layer's data unpacks to exactly as many tiles as the layer has, and never to more.

use miniz_oxide::inflate::{decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

const TILE_BYTES: usize = 4;

pub fn check_tiles(
    text: &str,
    encoding: Option<&str>,
    compression: Option<&str>,
    count: usize,
) -> Result<(), String> {
    let wanted = count * TILE_BYTES;
    let length = |bytes: Vec<u8>| bytes.len();
    let found = match (encoding, compression) {
        (Some("csv"), None) => text.split(',').try_fold(0, |bytes, tile| {
            tile.trim().parse::<u32>().ok().map(|_| bytes + TILE_BYTES)
        }),
        (Some("base64"), None) => base64(text).map(length),
        (Some("base64"), Some("zlib")) => base64(text)
            .and_then(|packed| decompress_to_vec_zlib_with_limit(&packed, wanted).ok())
            .map(length),
        (Some("base64"), Some("gzip")) => base64(text)
            .and_then(|packed| decompress_to_vec_with_limit(gzip_body(&packed)?, wanted).ok())
            .map(length),
        (Some("base64"), Some("zstd")) => base64(text).and_then(|packed| zstd_length(&packed)),
        _ => return Err("Tiled has no such encoding or compression of layers".to_owned()),
    };
    if found != Some(wanted) {
        return Err(format!(
            "this layer's data is damaged, or is not the {count} tiles that its size says"
        ));
    }
    Ok(())
}

fn base64(text: &str) -> Option<Vec<u8>> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let (mut bytes, mut bits, mut held) = (Vec::new(), 0_usize, 0);
    for digit in text.trim_end_matches('=').chars() {
        (bits, held) = (bits << 6 | DIGITS.find(digit)?, held + 6);
        if held >= 8 {
            held -= 8;
            bytes.push((bits >> held) as u8);
        }
    }
    Some(bytes)
}

/// What follows the header. Of its optional parts, map tools write at most a file name.
fn gzip_body(packed: &[u8]) -> Option<&[u8]> {
    const HAS_NAME: u8 = 8;
    match packed.split_at_checked(10)? {
        ([0x1f, 0x8b, _, 0, ..], body) => Some(body),
        ([0x1f, 0x8b, _, HAS_NAME, ..], rest) => rest.splitn(2, |&byte| byte == 0).nth(1),
        _ => None,
    }
}

/// The length that a Zstandard frame states, which its decoder holds it to (RFC 8878, 3.1.1).
/// `None` if it states none, or if another frame follows.
fn zstd_length(packed: &[u8]) -> Option<usize> {
    let little_endian = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |high, &low| high << 8 | u64::from(low))
    };
    let (&flags, rest) = packed
        .strip_prefix(&[0x28, 0xb5, 0x2f, 0xfd])?
        .split_first()?;
    let (has_window, has_checksum) = (flags & 0x20 == 0, flags & 4 != 0);
    let dictionary = [0, 1, 2, 4][usize::from(flags & 3)];
    let width = [usize::from(!has_window), 2, 4, 8][usize::from(flags >> 6)];
    let rest = rest.get(usize::from(has_window) + dictionary..)?;
    let (length, mut blocks) = rest.split_at_checked(width)?;
    loop {
        let (header, body) = blocks.split_at_checked(3)?;
        let header = little_endian(header);
        let (is_last, is_run) = (header & 1 == 1, header >> 1 & 3 == 1);
        blocks = body.get(if is_run { 1 } else { header as usize >> 3 }..)?;
        if is_last {
            break;
        }
    }
    let length = little_endian(length) + if width == 2 { 256 } else { 0 };
    let is_whole = blocks.len() == if has_checksum { 4 } else { 0 };
    usize::try_from(length).ok().filter(|_| is_whole)
}
