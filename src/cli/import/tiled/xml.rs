//! The tags of a file, in a form that can be looked over, changed and written out again.

use std::borrow::Cow;
use std::fmt;

use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

/// One piece of a file. Comments and declarations are passed over.
pub enum Piece<'a> {
    Open(Tag<'a>),
    Close(&'a str),
    /// As it was written: with its entities, or within its CDATA brackets.
    Text(&'a str),
}

#[derive(Clone)]
pub struct Tag<'a> {
    pub name: &'a str,
    /// Names and values, as they were written.
    attributes: Vec<(&'a str, &'a str)>,
    /// Whether it closes itself.
    pub is_empty: bool,
}

/// The most attributes of one tag. Tiled writes about twenty.
const MAX_ATTRIBUTES: usize = 64;

impl<'a> Tag<'a> {
    /// From what stands between its brackets. Names from other namespaces are not Tiled's.
    fn new(inside: &'a str, name_length: usize, is_empty: bool) -> Option<Tag<'a>> {
        let name = inside
            .get(..name_length)
            .filter(|name| !name.contains(':'))?;
        let mut tag = Tag {
            name,
            attributes: Vec::new(),
            is_empty,
        };
        for (attribute, count) in Attributes::new(inside, name_length).zip(0..) {
            let attribute = attribute.ok().filter(|_| count < MAX_ATTRIBUTES)?;
            let (key, Cow::Borrowed(value)) =
                (str::from_utf8(attribute.key.0).ok()?, attribute.value)
            else {
                return None;
            };
            if !key.contains(':') {
                tag.attributes.push((key, str::from_utf8(value).ok()?));
            }
        }
        Some(tag)
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        let found = self.attributes.iter().find(|(key, _)| *key == name);
        found.map(|&(_, value)| value)
    }

    pub fn remove(&mut self, name: &str) {
        self.attributes.retain(|(key, _)| *key != name);
    }

    pub fn set(&mut self, name: &'a str, value: &'a str) {
        self.remove(name);
        self.attributes.push((name, value));
    }
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", value.replace('"', "&quot;"))?;
        }
        f.write_str(if self.is_empty { "/>" } else { ">" })
    }
}

pub struct Scanner<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Scanner {
            text,
            reader: Reader::from_str(text),
        }
    }

    /// The line that it has come to, counted from 1.
    pub fn line(&self) -> usize {
        let read = self.text.bytes().take(self.reader.buffer_position());
        read.filter(|&byte| byte == b'\n').count() + 1
    }

    /// `None` at the end of the file, and where what follows is not XML.
    pub fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            let start = self.reader.buffer_position();
            let event = self.reader.read_event().ok()?;
            // An event borrows from the reader, so its text is taken from the file instead.
            let written = self.text.get(start..self.reader.buffer_position())?;
            let inside = |before: usize, length: usize| written.get(before..before + length);
            return match &event {
                Event::Text(_) | Event::CData(_) => Some(Piece::Text(written)),
                Event::End(tag) => inside("</".len(), tag.name().0.len()).map(Piece::Close),
                Event::Start(tag) | Event::Empty(tag) => {
                    let is_empty = matches!(event, Event::Empty(_));
                    Tag::new(inside("<".len(), tag.len())?, tag.name().0.len(), is_empty)
                        .map(Piece::Open)
                }
                Event::Eof => None,
                _ => continue,
            };
        }
    }
}
