//! Unpacks a layer's data to exactly as many tiles as the layer has, and never to more.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

const TILE_BYTES: usize = 4;

/// The same tiles in the same encoding, without the compression.
pub fn unpack_tiles(
    text: String,
    encoding: Option<&str>,
    compression: Option<&str>,
    count: usize,
) -> Result<String, String> {
    let wanted = count * TILE_BYTES;
    let unpacked = match (encoding, compression) {
        (Some("csv"), None) => {
            let numbers = text.split(',').try_fold(0, |so_far, tile| {
                tile.trim().parse::<u32>().ok().map(|_| so_far + 1)
            });
            (numbers == Some(count)).then_some(text)
        }
        (Some("base64"), None | Some("zlib" | "gzip" | "zstd")) => {
            let bytes =
                unpack(&text, compression, wanted + 1).filter(|bytes| bytes.len() == wanted);
            bytes.map(|bytes| BASE64_STANDARD.encode(bytes))
        }
        _ => return Err("Tiled has no such encoding or compression of layers".to_owned()),
    };
    unpacked.ok_or(format!(
        "this layer's data is damaged, or is not the {count} tiles that its size says"
    ))
}

/// It stops at `most` bytes.
fn unpack(base64: &str, compression: Option<&str>, most: usize) -> Option<Vec<u8>> {
    let packed = &*BASE64_STANDARD.decode(base64).ok()?;
    let reader: Box<dyn Read> = match compression {
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some(_) => Box::new(StreamingDecoder::new(packed).ok()?),
        None => Box::new(packed),
    };
    let mut bytes = Vec::new();
    reader.take(most as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
