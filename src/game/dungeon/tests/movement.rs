//! The feel of the pear, and the faults that platformers are known for.

use proptest::prelude::*;

use super::room;
use crate::engine::{Action, Actions, Fx, Input, Tile, Vec2};
use crate::game::action::{DOWN, JUMP, LEFT, RIGHT, UP};
use crate::game::content::orchard;
use crate::game::cue::Cue;
use crate::game::dungeon::movement::{Course, Footing, Runner, Tuning};
use crate::game::dungeon::room::Room;
use crate::game::entity::feet_in;

struct Pear {
    room: Room,
    tuning: Tuning,
    at: Vec2,
    runner: Runner,
    input: Input,
    cues: Vec<Cue>,
    highest: Fx,
}

impl Pear {
    fn at_start(rows: &[&str]) -> Pear {
        let room = room(rows);
        let at = feet_in(room.start);
        Pear {
            room,
            tuning: orchard().world.movement,
            at,
            runner: Runner::default(),
            input: Input::default(),
            cues: Vec::new(),
            highest: at.y,
        }
    }

    fn hold(&mut self, actions: &[Action], ticks: u32) -> &mut Pear {
        let course = Course {
            tiles: &self.room.tiles,
            tuning: &self.tuning,
            body: orchard().runner_body(),
        };
        for _ in 0..ticks {
            self.input = self
                .input
                .then(actions.iter().copied().collect::<Actions>());
            self.cues
                .extend(course.step(&mut self.at, &mut self.runner, self.input));
            self.highest = self.highest.min(self.at.y);
            assert!(
                !course
                    .tiles
                    .touching(course.bounds(self.at))
                    .has(Tile::SOLID),
                "inside rock at {:?}",
                self.at
            );
        }
        self
    }

    /// The row whose top the pear stands on.
    fn floor(&self) -> Option<i32> {
        (self.runner.footing == Footing::Ground).then_some(self.at.y.floor() / 16)
    }

    fn gave(&self, cue: Cue) -> usize {
        self.cues.iter().filter(|&&given| given == cue).count()
    }
}

const OPEN: [&str; 8] = [
    "     ", "     ", "     ", "     ", "     ", "     ", "  S  ", "#####",
];

#[test]
fn running_over_a_hundred_seams_loses_no_speed_and_never_leaves_the_ground() {
    let rows = [
        format!("S{}", " ".repeat(109)),
        "#-T".repeat(37)[..110].to_owned(),
    ];
    for offset in (0..256).step_by(17) {
        let mut pear = Pear::at_start(&[&rows[0], &rows[1]]);
        pear.at.x += Fx::from_units(offset);
        pear.hold(&[RIGHT], 10);
        while pear.at.x < Fx::px(101 * 16) {
            let before = pear.at.x;
            pear.hold(&[RIGHT], 1);
            assert_eq!(
                (pear.at.x - before, pear.floor()),
                (pear.tuning.run, Some(1))
            );
        }
    }
}

#[test]
fn a_held_jump_clears_two_tiles_but_not_three_and_a_tap_is_much_lower() {
    let height = |ticks| {
        7 * 16
            - Pear::at_start(&OPEN)
                .hold(&[JUMP], ticks)
                .hold(&[], 60)
                .highest
                .floor()
    };
    assert!((36..48).contains(&height(40)), "{}", height(40));
    assert!(height(1) < 16 && height(1) < height(6) && height(6) < height(40));
}

#[test]
fn the_apex_is_softer_while_jump_is_held() {
    let airtime = |apex| {
        let mut pear = Pear::at_start(&OPEN);
        pear.tuning.apex = apex;
        (1..)
            .find(|_| pear.hold(&[JUMP], 1).floor().is_some())
            .unwrap()
    };
    assert!(airtime(orchard().world.movement.apex) >= airtime(Fx::ZERO) + 3);
}

#[test]
fn a_jump_works_for_six_ticks_after_a_ledge() {
    for late in 0..10 {
        let mut pear = Pear::at_start(&[
            "    ", "    ", "    ", "S   ", "#   ", "    ", "    ", "    ", "    ",
        ]);
        while pear.hold(&[RIGHT], 1).floor().is_some() {}
        pear.hold(&[], late).hold(&[JUMP], 1);
        assert_eq!(
            pear.cues,
            [if late < 6 { Cue::Jump } else { Cue::AirJump }],
            "{late} ticks late"
        );
    }
}

#[test]
fn a_jump_pressed_up_to_five_ticks_early_is_kept() {
    let falling = || {
        let mut pear = Pear::at_start(&["S", " ", " ", " ", " ", " ", "#"]);
        (pear.runner.footing, pear.tuning.air_jump) = (Footing::Air, Fx::ZERO);
        pear
    };
    let mut probe = falling();
    let landing = (1..)
        .find(|_| probe.hold(&[], 1).floor().is_some())
        .unwrap();
    for early in 0..10 {
        let jumps = falling()
            .hold(&[], landing - early)
            .hold(&[JUMP], 12)
            .gave(Cue::Jump);
        assert_eq!(jumps, usize::from(early <= 5), "{early} ticks early");
    }
}

#[test]
fn a_head_slips_round_a_corner_by_up_to_four_pixels() {
    for overlap in 1..=6 {
        let mut pear = Pear::at_start(&["   ", "   ", "#  ", "   ", " S ", "###"]);
        pear.at.x = Fx::px(16 + 5 - overlap);
        assert_eq!(
            pear.hold(&[JUMP], 30).highest < Fx::px(3 * 16 + 14),
            overlap <= 4,
            "overlap {overlap}"
        );
    }
}

#[test]
fn the_double_jump_takes_two_seconds_to_come_back() {
    for (wait, expected) in [(119, 1), (120, 2)] {
        let mut pear = Pear::at_start(&OPEN);
        pear.hold(&[JUMP], 10)
            .hold(&[], 1)
            .hold(&[JUMP], 1)
            .hold(&[], wait - 10);
        assert_eq!(
            pear.hold(&[JUMP], 8)
                .hold(&[], 1)
                .hold(&[JUMP], 1)
                .gave(Cue::AirJump),
            expected
        );
    }
}

#[test]
fn a_jump_that_peaks_inside_a_platform_does_not_snap_onto_it() {
    assert_eq!(
        Pear::at_start(&[" ", " ", "-", " ", "S", "#"])
            .hold(&[JUMP], 90)
            .floor(),
        Some(5)
    );
    assert_eq!(
        Pear::at_start(&[" ", " ", " ", "-", "S", "#"])
            .hold(&[JUMP], 90)
            .floor(),
        Some(3)
    );
}

#[test]
fn holding_down_drops_through_one_of_two_stacked_platforms() {
    let mut pear = Pear::at_start(&["S", "-", "-", " ", "#"]);
    assert_eq!(pear.hold(&[DOWN], 60).floor(), Some(2));
    assert_eq!(pear.hold(&[], 1).hold(&[DOWN], 60).floor(), Some(4));
}

#[test]
fn every_kind_of_ladder_top_can_be_climbed_stood_on_crossed_and_gone_down() {
    let tops = [
        ["   ", " T "],
        ["   ", "#T#"],
        ["   ", "-T-"],
        ["###", "#T#"],
    ];
    for [ceiling, top] in tops {
        let mut pear = Pear::at_start(&[ceiling, "   ", top, " H ", " H ", "SH ", "###"]);
        assert_eq!(
            pear.hold(&[RIGHT], 9)
                .hold(&[UP], 120)
                .hold(&[], 30)
                .floor(),
            Some(2),
            "{top}"
        );
        if top != " T " {
            for way in [LEFT, RIGHT] {
                assert!(
                    (0..40).all(|_| pear.hold(&[way], 1).floor() == Some(2)),
                    "{top}"
                );
            }
            pear.hold(&[LEFT], 12).hold(&[], 10);
        }
        assert_eq!(pear.hold(&[DOWN], 120).floor(), Some(6), "{top}");
    }
}

proptest! {
    #![proptest_config(crate::engine::seeded(48))]

    /// Ladders are left out: feet exactly between two columns must belong to one of them.
    #[test]
    fn a_mirrored_room_and_input_give_the_mirrored_path(
        rows in prop::collection::vec("[    #-]{11}", 8),
        moves in prop::collection::vec((0..16_usize, 1..20_u32), 40),
    ) {
        let rows: Vec<String> = ["     S     ".to_owned()].into_iter().chain(rows).collect();
        let mirrored: Vec<String> = rows.iter().map(|row| row.chars().rev().collect()).collect();
        let [mut pear, mut twin] = [rows, mirrored]
            .map(|rows| Pear::at_start(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
        for (keys, ticks) in moves {
            let pick = |all: [Action; 4]| {
                (0..4)
                    .filter(|bit| keys >> bit & 1 == 1)
                    .map(|bit| all[bit])
                    .collect::<Vec<_>>()
            };
            pear.hold(&pick([LEFT, RIGHT, JUMP, DOWN]), ticks);
            twin.hold(&pick([RIGHT, LEFT, JUMP, DOWN]), ticks);
            prop_assert_eq!(pear.at, Vec2::new(Fx::px(11 * 16) - twin.at.x, twin.at.y));
        }
    }
}
