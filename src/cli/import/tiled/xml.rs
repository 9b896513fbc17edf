//! Just enough of XML to look a file over tag by tag, and write it out again.

use std::fmt;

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

/// What is left of a file.
pub struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// `None` at the end of the file, and where what follows is not XML.
    pub fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            let whole = self.rest;
            if self.skip("<![CDATA[") {
                self.until("]]>")?;
                return Some(Piece::Text(&whole[..whole.len() - self.rest.len()]));
            } else if self.skip("<!--") {
                self.until("-->")?;
            } else if self.skip("<?") || self.skip("<!") {
                self.until(">")?;
            } else if self.skip("</") {
                return Some(Piece::Close(self.until(">")?.trim_end()));
            } else if self.skip("<") {
                return self.tag().map(Piece::Open);
            } else {
                let (text, rest) = whole.split_at(whole.find('<')?);
                self.rest = rest;
                return Some(Piece::Text(text));
            }
        }
    }

    fn tag(&mut self) -> Option<Tag<'a>> {
        let mut tag = Tag {
            name: self.name()?,
            attributes: Vec::new(),
            is_empty: false,
        };
        while tag.attributes.len() <= MAX_ATTRIBUTES {
            self.rest = self.rest.trim_start();
            tag.is_empty = self.skip("/>");
            if tag.is_empty || self.skip(">") {
                return Some(tag);
            }
            let name = self.name_or_namespace()?;
            self.rest = self.rest.trim_start().strip_prefix('=')?.trim_start();
            let quote = ["\"", "'"].into_iter().find(|quote| self.skip(quote))?;
            let value = self.until(quote)?;
            if !name.contains(':') {
                tag.set(name, value);
            }
        }
        None
    }

    fn name(&mut self) -> Option<&'a str> {
        self.name_or_namespace().filter(|name| !name.contains(':'))
    }

    fn name_or_namespace(&mut self) -> Option<&'a str> {
        let is_past = |letter: char| !letter.is_alphanumeric() && !"_-.:".contains(letter);
        let (name, rest) = self.rest.split_at(self.rest.find(is_past)?);
        self.rest = rest;
        Some(name).filter(|name| !name.is_empty())
    }

    fn skip(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }
}
