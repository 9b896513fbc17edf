//! The prover on rooms that were built to be impossible, each beside a twin that is not.

use super::room;
use crate::engine::Size;
use crate::game::content::orchard;
use crate::game::dungeon::audit::{Monsters, Outcome};
use crate::game::dungeon::level::Effort;
use crate::game::dungeon::prover::{Rejection, Survey, prove};
use crate::game::dungeon::room::Room;
use crate::game::scene::Scene;

/// A room that is accepted is also played.
fn judge_against(least: Effort, rows: &[&str]) -> Result<Room, Rejection> {
    let (mut room, content) = (room(rows), orchard());
    prove(
        &mut room,
        &mut Survey::new(Size::new(32, 32)),
        least,
        &content,
    )?;
    assert_eq!(
        room.run_route(&mut Scene::new(32), Monsters::Aside, &content),
        Outcome::Finished
    );
    Ok(room)
}

fn judge(rows: &[&str]) -> Option<Rejection> {
    judge_against(Effort::default(), rows).err()
}

#[test]
#[rustfmt::skip]
fn a_wall_that_needs_the_double_jump_is_rejected() {
    let with_step = |step| judge(&[
        "        ",
        "        ",
        "      F ",
        "     ###",
        step,
        " S   ###",
        "########",
    ]);
    assert_eq!(with_step("     ###"), Some(Rejection::FinishOutOfReach));
    assert_eq!(with_step("   --###"), None);
}

#[test]
fn more_spikes_than_a_jump_clears_are_rejected() {
    let air = "            ";
    let over = |floor| judge(&[air, air, air, " S        F ", floor, "############"]);
    assert_eq!(over("####^^^^^###"), Some(Rejection::FinishOutOfReach));
    assert_eq!(over("####^^######"), None);
}

#[test]
fn a_jump_that_must_be_timed_to_the_tick_is_not_relied_on() {
    // The best possible jump, from the last tick of grace, crosses five tiles.
    let air = "             ";
    assert_eq!(
        judge(&[
            air,
            air,
            air,
            " S         F ",
            "####^^^^#####",
            "#############"
        ]),
        Some(Rejection::FinishOutOfReach)
    );
}

#[test]
#[rustfmt::skip]
fn a_pit_with_no_way_out_is_rejected_though_the_route_avoids_it() {
    let with_pit = |top, shaft| judge(&[
        "          ",
        "    S   F ",
        top, shaft, shaft, shaft, shaft,
        "##########",
    ]);
    assert_eq!(with_pit("  ########", "  ########"), Some(Rejection::Trap));
    assert_eq!(with_pit(" T########", " H########"), None);
}

#[test]
#[rustfmt::skip]
fn a_pit_that_only_a_double_jump_leads_to_is_rejected_too() {
    let wall = "   #        ";
    assert_eq!(judge(&[
        "            ",
        "            ",
        wall, wall,
        "   #  S   F ",
        "############",
    ]), Some(Rejection::Trap));
}

#[test]
fn a_key_must_be_within_reach_and_is_fetched_first() {
    let with = |row| {
        judge_against(
            Effort::default(),
            &[
                row,
                "          ",
                "          ",
                "          ",
                "          ",
                "   S    L ",
                "##########",
            ],
        )
        .err()
    };
    assert_eq!(with("k         "), Some(Rejection::KeyOutOfReach));
    assert_eq!(with("          "), Some(Rejection::KeyOutOfReach));
    assert_eq!(judge(&["          ", "k  S    L ", "##########"]), None);
}

#[test]
fn coins_that_cannot_be_collected_are_taken_out() {
    let rows = [
        "  o       ",
        "          ",
        "          ",
        "    o     ",
        "          ",
        " S o  F  o",
        "##########",
    ];
    let room = judge_against(Effort::default(), &rows).unwrap();
    let coins = room
        .spawns
        .iter()
        .filter(|spawn| orchard().prefabs[spawn.prefab].pickup.is_some());
    let columns: Vec<i32> = coins.map(|coin| room.tiles.cell_at(coin.at).x).collect();
    assert_eq!(
        columns,
        [4, 3],
        "the one in the sky and the one behind the open door go"
    );
}

#[test]
fn a_dull_room_is_rejected() {
    let flat = ["          ", " S      F ", "##########"];
    assert_eq!(
        judge_against(
            Effort {
                tiles: 20,
                jumps: 0
            },
            &flat
        )
        .err(),
        Some(Rejection::TooShort)
    );
    assert_eq!(
        judge_against(Effort { tiles: 5, jumps: 1 }, &flat).err(),
        Some(Rejection::TooFewJumps)
    );
}
