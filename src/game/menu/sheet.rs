//! What is on a page: its rows, where they are, and how a cursor moves among them.

use std::fmt::Display;

use arrayvec::ArrayVec;

use super::Command;
use crate::assets::Id;
use crate::engine::{Actions, Cell, Text};
use crate::game::components::Picture;
use crate::game::content::{Item, Offer};
use crate::game::dungeon::level::Level;

/// The most things that a world may put on one page. A few rows more are the page's own.
pub const MAX_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// One column, in a box that fits it.
    #[default]
    List,
    /// A column, and beside it a pane about the chosen row.
    Catalogue,
    /// Icons, this many across, and the same pane.
    Grid(i32),
    /// Small buttons, this many across.
    Keypad(i32),
}

/// What stands at the right end of a row.
#[derive(Clone, Copy, Debug, Default)]
pub enum Value {
    #[default]
    None,
    Text(Text<40>),
    Coins(u32),
    /// How full it is, in percent, and what to write beside it.
    Slider(u8, Text<8>),
    Switch(bool),
    /// How many are earned, of how many.
    Stars(u8, u8),
    Icon(Picture),
    Tick,
    Lock,
}

/// What the pane shows.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'c> {
    Item(Id<Item>),
    Offer(&'c Offer),
    Level(Id<Level>),
}

#[derive(Clone, Debug, Default)]
pub struct Row<'c> {
    pub label: Text<56>,
    pub value: Value,
    /// Shown while the cursor is on it.
    pub about: &'c str,
    pub subject: Option<Subject<'c>>,
    /// With none it is only there to be read, and the cursor passes over it.
    pub command: Option<Command>,
    /// Whether it looks out of reach.
    pub dim: bool,
    pub is_heading: bool,
    pub cell: Cell,
}

#[derive(Debug, Default)]
pub struct Sheet<'c> {
    pub title: Text<56>,
    /// A paragraph above the rows.
    pub intro: Text<320>,
    pub layout: Layout,
    pub rows: ArrayVec<Row<'c>, { MAX_ROWS + 8 }>,
    pub cursor: usize,
}

impl<'c> Row<'c> {
    pub fn value(&mut self, value: Value) -> &mut Self {
        self.value = value;
        self
    }

    pub fn text(&mut self, text: impl Display) -> &mut Self {
        self.value(Value::Text(Text::of(text)))
    }

    pub fn about(&mut self, about: &'c str) -> &mut Self {
        self.about = about;
        self
    }

    pub fn subject(&mut self, subject: Subject<'c>) -> &mut Self {
        self.subject = Some(subject);
        self
    }
}

impl<'c> Sheet<'c> {
    pub fn begin(&mut self, title: impl Display, layout: Layout) {
        (self.title, self.layout) = (Text::of(title), layout);
    }

    pub fn button(&mut self, label: impl Display, command: Command) -> &mut Row<'c> {
        let columns = if let Layout::Grid(columns) | Layout::Keypad(columns) = self.layout {
            columns
        } else {
            1
        };
        let beside = self
            .rows
            .last()
            .filter(|last| last.command.is_some() && last.cell.x + 1 < columns)
            .map(|last| last.cell.offset(1, 0));
        let row = self.label(label);
        (row.command, row.cell) = (Some(command), beside.unwrap_or(row.cell));
        row
    }

    /// A row to read. When the sheet is full it takes the place of the last.
    pub fn label(&mut self, label: impl Display) -> &mut Row<'c> {
        self.rows.truncate(self.rows.capacity() - 1);
        let (index, y) = (
            self.rows.len(),
            self.rows.last().map_or(0, |last| last.cell.y + 1),
        );
        self.rows.push(Row {
            label: Text::of(label),
            cell: Cell::new(0, y),
            ..Row::default()
        });
        &mut self.rows[index]
    }

    pub fn heading(&mut self, label: impl Display) {
        self.label(label).is_heading = true;
    }

    fn buttons(&self) -> impl Iterator<Item = (usize, &Row<'c>)> {
        self.rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.command.is_some())
    }

    /// Puts the cursor on the button nearest to a row, which may have gone.
    pub fn put_cursor(&mut self, wanted: usize) {
        self.cursor = self
            .buttons()
            .map(|(index, _)| index)
            .min_by_key(|index| index.abs_diff(wanted))
            .unwrap_or(0);
    }

    pub fn chosen(&self) -> Option<&Row<'c>> {
        self.rows
            .get(self.cursor)
            .filter(|row| row.command.is_some())
    }

    /// The button that the arrows lead to. Past an edge they come round to the other.
    pub fn neighbour(&self, arrows: Actions) -> Option<usize> {
        let (here, span) = (self.chosen()?.cell, self.rows.len() as i32);
        let distance = |cell: Cell| match (arrows.x(), arrows.y()) {
            (0, 0) => None,
            (x, 0) => (cell.y == here.y).then_some((((cell.x - here.x) * x).rem_euclid(span), 0)),
            (_, y) => Some((
                ((cell.y - here.y) * y).rem_euclid(span),
                (cell.x - here.x).abs(),
            )),
        };
        let ahead = self.buttons().filter_map(|(index, row)| {
            Some((distance(row.cell).filter(|(along, _)| *along > 0)?, index))
        });
        ahead.min().map(|(_, index)| index)
    }
}
