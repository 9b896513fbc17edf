//! Checks that a layer's data unpacks to exactly as many tiles as the layer has, and never to more.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};

const TILE_BYTES: usize = 4;

pub fn check_tiles(
    text: &str,
    encoding: Option<&str>,
    compression: Option<&str>,
    count: usize,
) -> Result<(), String> {
    let wanted = count * TILE_BYTES;
    let found = match (encoding, compression) {
        (Some("csv"), None) => text.split(',').try_fold(0, |bytes, tile| {
            tile.trim().parse::<u32>().ok().map(|_| bytes + TILE_BYTES)
        }),
        (Some("base64"), None | Some("zlib" | "gzip" | "zstd")) => {
            unpacked_length(text, compression, wanted + 1)
        }
        _ => return Err("Tiled has no such encoding or compression of layers".to_owned()),
    };
    if found != Some(wanted) {
        return Err(format!(
            "this layer's data is damaged, or is not the {count} tiles that its size says"
        ));
    }
    Ok(())
}

/// It stops counting at `most`.
fn unpacked_length(base64: &str, compression: Option<&str>, most: usize) -> Option<usize> {
    let packed = &*BASE64_STANDARD.decode(base64).ok()?;
    let reader: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some(_) => Box::new(zstd::Decoder::with_buffer(packed).ok()?),
        None => Box::new(packed),
    };
    let length = io::copy(&mut reader.take(most as u64), &mut io::sink());
    length.ok().map(|length| length as usize)
}
