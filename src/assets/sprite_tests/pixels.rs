//! From the bytes of a PNG to the colours of the palette.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::assets::{Approximated, preview_image};
use crate::engine::{Rgb, seeded};

type Chunks = Vec<([u8; 4], Vec<u8>)>;

/// `format` is the depth, the colour type, and 1 for interlaced. Each row starts with its filter.
fn chunks(size: [u32; 2], format: [u8; 3], extra: &[(&[u8; 4], &[u8])], rows: &[u8]) -> Chunks {
    let ([width, height], [depth, kind, interlace]) = (size.map(u32::to_be_bytes), format);
    let header = [&width[..], &height, &[depth, kind, 0, 0, interlace]].concat();
    // A zlib stream of one block that is not compressed, and its Adler checksum.
    let length = (rows.len() as u16).to_le_bytes();
    let sum = |(a, b): (u32, u32), &byte: &u8| (a + u32::from(byte), b + a + u32::from(byte));
    let (a, b) = rows.iter().fold((1, 0), sum);
    let adler = (((b % 65521) << 16) | (a % 65521)).to_be_bytes();
    let data = [
        &[0x78, 1, 1][..],
        &length,
        &length.map(|byte| !byte),
        rows,
        &adler,
    ]
    .concat();
    let mut chunks = vec![(*b"IHDR", header)];
    chunks.extend(extra.iter().map(|(kind, data)| (**kind, data.to_vec())));
    chunks.push((*b"IDAT", data));
    chunks
}

/// Two pixels in every colour type: an opaque one whose red is `U`, and a clear one.
fn every_kind() -> Vec<Chunks> {
    let two = |format, extra: &[_], rows: &[u8]| chunks([2, 1], format, extra, rows);
    let indexed: [(_, &[u8]); 2] = [(b"PLTE", b"z\0\0U\0\0"), (b"tRNS", &[0])];
    vec![
        two([2, 0, 0], &[(b"tRNS", &[0, 3])], &[0, 0b0111_0000]),
        two([16, 0, 0], &[(b"tRNS", b"U2")], b"\0U1U2"),
        two([8, 2, 0], &[(b"tRNS", b"\0z\0\0\0\0")], b"\0U\0\0z\0\0"),
        two([1, 3, 0], &indexed, &[0, 0b1000_0000]),
        two([8, 3, 1], &indexed, &[0, 1, 0, 0]),
        two([8, 4, 0], &[], b"\0U\x80z\x7f"),
        two([16, 6, 1], &[], b"\0UU\0\0\0\0\x80\0\0zz\0\0\0\0\x7f\xff"),
    ]
}

#[test]
fn every_colour_type_is_read_and_alpha_is_cut_at_a_half() {
    for chunks in every_kind() {
        let loaded = load(&[("dot.png", &png_of(&chunks))]).unwrap();
        assert_eq!(loaded.shows("dot"), "U.", "{chunks:?}");
    }
}

#[test]
fn colours_join_after_the_worlds_own_in_the_order_of_the_images_paths() {
    let sheet = br#"(image: "z.png")"#;
    let files = [
        ("a.ron", &sheet[..]),
        ("z.png", &drawn("cab")),
        ("m.png", &drawn("d.b")),
    ];
    let art = load(&files).unwrap().art;
    let reds: Vec<u8> = art.palette.colours().iter().map(|rgb| rgb.0[0]).collect();
    assert_eq!(
        (&reds[..], art.approximated),
        (&b"\0adbc"[..], Approximated::default())
    );
}

#[test]
fn colours_past_a_full_palette_take_the_nearest_and_are_counted() {
    let ramp: Vec<_> = (0..254).map(|green| [0, green, 0, 255]).collect();
    let more = [
        [1, 9, 0, 255],
        [0, 7, 0, 255],
        [1, 9, 0, 255],
        [99, 0, 0, 255],
    ];
    let loaded = load(&[
        ("1.png", &rgba_png(254, &ramp)),
        ("2.png", &rgba_png(4, &more)),
    ])
    .unwrap();
    let colour = |x| loaded.picture("2").frame(0).get(Point::new(x, 0));
    let shown = [0, 1, 3].map(|x| loaded.art.palette.colours()[usize::from(colour(x).0)]);
    assert_eq!(shown, [[0, 9, 0], [0, 7, 0], [97, 0, 0]].map(Rgb));
    assert_eq!(
        loaded.art.approximated,
        Approximated {
            colours: 2,
            pixels: 3
        }
    );
}

#[test]
fn the_image_that_overflows_the_palette_keeps_the_colours_that_stand_out() {
    let mut pixels: Vec<_> = (0..400_u16)
        .map(|n| [0, (n / 20) as u8, (n % 20) as u8, 255])
        .collect();
    pixels.push([255; 4]);
    let art = load(&[("night.png", &rgba_png(401, &pixels))]).unwrap().art;
    assert!(art.palette.colours().contains(&Rgb::WHITE));
    assert_eq!(art.approximated.colours, 401 - 254);
}

#[test]
fn a_preview_keeps_255_colours_and_transparency() {
    let mut pixels: Vec<_> = (0..=255).map(|grey| [grey, grey, grey, 255]).collect();
    pixels[9] = [0; 4];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, rgba_png(16, &pixels)).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(preview_image(file.path()).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut shown = vec![[1; 4]; 256];
    decoder
        .read_info()
        .unwrap()
        .next_frame(shown.as_flattened_mut())
        .unwrap();
    assert_eq!(shown, pixels);
}

#[test]
fn images_that_cannot_be_read_are_refused_with_the_cause() {
    let refused = |file: &[u8], cause| assert_refused(&[("bad.png", file)], cause);
    refused(b"GIF89a", "bad.png: what this file holds is neither");
    refused(&drawn("abc")[..45], "damaged");
    refused(
        &png_of(&chunks([60_000; 2], [8, 6, 0], &[], &[])),
        "from 1 to 4096",
    );
    refused(
        &png_of(&chunks([1; 2], [8, 3, 0], &[(b"PLTE", &[0; 4])], &[0; 2])),
        "palette",
    );
    #[cfg(not(feature = "authoring"))]
    refused(b"\0\0\0\0\xE0\xA5", "`authoring` feature");
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// The checksums are made after the damage, so that it reaches the decoder.
    #[test]
    fn a_mutated_png_loads_or_is_refused(
        mut chunks in proptest::sample::select(every_kind()),
        edits in proptest::collection::vec(any::<(Index, Index, u8, u8)>(), 1..4),
    ) {
        for (chunk, place, how, byte) in edits {
            let (_, data) = chunk.get_mut(&mut chunks);
            let place = place.index(data.len() + 1);
            match (how % 4, data.get_mut(place)) {
                (0, _) => data.truncate(place),
                (1, Some(old)) => *old = byte,
                (2, Some(old)) => *old = byte % 17,
                _ => data.insert(place, byte),
            }
        }
        match load(&[("x.png", &png_of(&chunks))]) {
            Ok(loaded) => prop_assert!(loaded.picture("x").frame(0).size().area() > 0),
            Err(message) => prop_assert!(message.contains("x.png: ")),
        }
    }
}
