//! Tests of dungeons, on rooms that are drawn as text and on generated ones.

mod generated;
mod monsters;
mod movement;
mod proofs;

use super::room::{Room, Spawn};
use crate::engine::{Cell, Size, Tile};
use crate::game::components::Facing;
use crate::game::content::orchard;
use crate::game::entity::feet_in;

/// `#` rock, `-` platform, `H` ladder, `T` its top, `^` spikes, `S` start, `F` finish, `L` locked
/// finish, `k` key, `o` coin, and `m` a `monster`.
fn room_with(monster: &str, rows: &[&str]) -> Room {
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let mut room = Room::new(size);
    room.reset(size);
    for cell in Cell::all_in(size.into()) {
        let letter = rows[cell.y as usize].as_bytes()[cell.x as usize];
        let (tile, prefab) = match letter {
            b'#' => (Tile::SOLID, ""),
            b'-' => (Tile::ONE_WAY, ""),
            b'H' => (Tile::LADDER, ""),
            b'T' => (Tile::LADDER | Tile::ONE_WAY, ""),
            b'^' => (Tile::HAZARD, ""),
            b'F' => (Tile::EMPTY, "door"),
            b'L' => (Tile::EMPTY, "locked_door"),
            b'k' => (Tile::EMPTY, "key"),
            b'o' => (Tile::EMPTY, "coin"),
            b'm' => (Tile::EMPTY, monster),
            _ => (Tile::EMPTY, ""),
        };
        room.tiles.set(cell, tile);
        let spawn = |prefab| Spawn {
            prefab,
            at: feet_in(cell),
            facing: Facing::Right,
        };
        room.spawns.extend(orchard().names.find(prefab).map(spawn));
        match letter {
            b'S' => room.start = cell,
            b'F' | b'L' => room.finish = cell,
            _ => {}
        }
    }
    room
}

fn room(rows: &[&str]) -> Room {
    room_with("", rows)
}
