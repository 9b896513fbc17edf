//! Little-endian fields, taken off the front of a slice. Running out is an error, never a panic.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

/// The error for a file that does not follow the format.
pub fn damaged() -> String {
    "this Aseprite file is damaged or cut short".to_owned()
}

/// What is left to read.
#[derive(Clone, Copy)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn part(&mut self, length: usize) -> Result<Bytes<'a>, String> {
        self.0.split_off(..length).map(Bytes).ok_or_else(damaged)
    }

    /// A part that starts with its own length, in four bytes that count as part of it.
    pub fn sized(&mut self) -> Result<Bytes<'a>, String> {
        let length = self.dword()?.checked_sub(4).ok_or_else(damaged)?;
        self.part(length as usize)
    }

    pub fn skip(&mut self, length: usize) -> Result<&mut Self, String> {
        self.part(length)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.part(N)?.0.try_into().map_err(|_| damaged())
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i32, String> {
        self.array().map(i16::from_le_bytes).map(i32::from)
    }

    pub fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn string(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.part(length.into())?.0).into_owned())
    }

    /// The rest as a zlib stream, which is never let grow past the `length` that it should have.
    pub fn inflate(self, length: usize) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = ZlibDecoder::new(self.0)
            .take(length as u64 + 1)
            .read_to_end(&mut bytes);
        read.ok()
            .filter(|&read| read == length)
            .ok_or_else(damaged)?;
        Ok(bytes)
    }
}
