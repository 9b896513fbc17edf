//! Each kind of mistake is shown at its line, once, and hides no other.

use crate::{FOLDER, Run, World};

/// A file, text to replace in it and what with; then the text that is underlined, and the message.
type Case = [&'static str; 5];

#[rustfmt::skip]
const SYNTAX: &[Case] = &[
    ["world.ron", "walk: 1.5", "wakl: 1.5", "wakl", "no field \"wakl\" here; did you mean \"walk\"?"],
    ["items.ron", "Supplies", "Suplies", "Suplies", "did you mean \"Supplies\"?"],
    ["prefabs/outdoors.ron", "talk: (", "tlak: (", "tlak", "did you mean \"talk\"?"],
    ["dialogue.ron", "\"Goodbye\"", "“Goodbye”", "“", "curly quote"],
    ["shops.ron", "\"magnet\", price", "\"magnet\" price", "p", "a comma"],
    ["levels/1.ron", "Ladders(", "ladders(", "ladders", "did you mean \"Ladders\"?"],
    ["areas/copse.ron", "    legend", "    tune: \"tiptoe\", legend", "tune", "given twice"],
    ["mine.ron", "rest: 6", "rest: 600", "600", "out of bounds"],
    ["sprites/fig.ron", "ticks: 10", "tick: 10", "tick", "did you mean \"ticks\"?"],
    ["sounds/sounds.ron", "Noise", "Nose", "Nose", "did you mean \"Noise\"?"],
];

/// These can all be made at once.
#[rustfmt::skip]
const MEANING: &[Case] = &[
    ["prefabs/outdoors.ron", "fig/walk", "fig/wlak", "fig/wlak", "did you mean \"fig/walk\"?"],
    ["areas/green.ron", "\"duck\"", "\"dukc\"", "dukc", "no prefab called \"dukc\"; did you mean \"duck\"?"],
    ["areas/green.ron", "ground/soil", "ground/soul", "village/ground/soul", "did you mean \"village/ground/soil\"?"],
    ["items.ron", "skins/farmer", "skins/framer", "\"skins/framer\"", "did you mean \"skins/farmer_side\"?"],
    ["items.ron", "    \"jam\"", "    \"coins\": (name: \"Twin\", icon: \"items/jam\"), \"jam\"", "\"coins\":", "already an item"],
    ["cues.ron", "Trade:", "Jump :(), Trade:", "Jump", "given twice"],
    ["areas/copse.ron", "'o': Prefab", "'b': Wall, 'o': Prefab", "'b':", "already has a meaning"],
    ["areas/copse.ron", "...m.....tt", "...?.....tt", "\"...?.....tt.......tt.....\"", "the legend has no '?'"],
    ["areas/copse.ron", "    legend", "    walkable: [(0, 0), (99, 0), (0, 99), (99, 99)], legend", "(99, 0)", "crosses itself"],
    ["areas/green.ron", "(372, 166)", "(300, 220)", "(300, 220)", "inside a wall"],
    ["dialogue.ron", "Maybe later", "Maybe 兔", "\"Maybe 兔\"", "the font has no '兔'"],
    ["goals.ron", "met_fig", "met_fgi", "(\"met_fgi\")", "did you mean \"met_fig\"?"],
    ["shops.ron", "(\"coins\", 5)", "(\"coins\", 1)", "\"jam\"", "sells for 2 but costs 1"],
    ["levels/1.ron", "tiles: 24", "tiles: 900", "least", "no playable room"],
    ["mine.ron", "(\"rat\", 4)", "(\"rat\", 900)", "\"The Hollow\"", "do not all fit"],
    ["sounds/sounds.ron", "\"a5\"", "\"h5\"", "\"h5\"", "is not a note"],
];

#[rustfmt::skip]
const ALONE: &[Case] = &[
    ["world.ron", "jump: 4.7", "jump: 1.2", "jump", "a jump rises"],
    ["areas/green.ron", "ggggg\",\n        ]", "gggg\",\n        ]", "\"gggggggggggggggggggggggg\"", "has 24 tiles"],
    ["areas/green.ron", "area: \"copse\"", "area: \"corpse\"", "corpse", "did you mean \"copse\"?"],
    ["areas/green.ron", "(136, 168)", "(128, 100)", "(128, 100)", "inside a wall"],
    ["dialogue.ron", "next: \"fig_gift\"", "next: \"fig_gif\"", "fig_gif", "did you mean \"fig_gift\"?"],
    ["levels/1.ron", "themes/grotto", "themes/groto", "\"themes/groto\"", "did you mean \"themes/grotto/wall\"?"],
    ["levels/1.ron", "finish: \"door\"", "finish: \"coin\"", "\"coin\"", "needs the component `door`"],
    ["prefabs/mine.ron", "mind: ()", "mind: (), thing: 3", "thing", "leave it out"],
    ["sprites/fig.ron", "[\"step\"", "[\"stpe\"", "\"walk\"", "did you mean \"step\"?"],
];

#[rustfmt::skip]
const WARNINGS: &[Case] = &[
    ["dialogue.ron", "\n}", "\"spare\": (branches:[(lines: [\"Hm.\"])])\n}", "\"spare\"", "nothing in an area leads to it"],
    ["dialogue.ron", "(lines: [\"Nice", "(when: [Cleared(\"1\"), Trips(2)], lines: [\"Again?\"]), (lines: [\"Nice", "\"Again?\"", "branch 2 comes first"],
    ["dialogue.ron", "branches: [", "branches: [(lines: [\"Ten!\"], when: [Has(\"jam\", 10)]),", "\"Ten!\"", "can never hold"],
    ["dialogue.ron", "{menu}", "{meun}", "", "did you mean \"menu\"?"],
    ["areas/copse.ron", "(286, 116, 36, 22)", "(286, 80, 36, 22)", "(286, 80, 36, 22)", "no one can walk to this exit"],
    ["areas/green.ron", "(206, 144)", "(206, 944)", "(206, 944)", "near enough to talk"],
    ["areas/copse.ron", "to: Mine),", "to: Mine), (zone: (200, 200, 9, 9), to: IfThere(area: \"gren\"))", "\"gren\"", "did you mean \"green\"?"],
];

fn with(cases: &[Case]) -> (World, Run) {
    let world = World::new();
    for [file, old, new, ..] in cases {
        world.edit(file, old, new);
    }
    let run = world.check();
    (world, run)
}

/// The message is there, and points into the text that was put in, or else at what it names.
#[track_caller]
fn assert_shown(world: &World, run: &Run, [file, _, new, underlined, message]: &Case) {
    let start = format!("--> {FOLDER}/{file}:");
    let mut problems = run.err.split("\n\n");
    let problem = problems.find(|it| it.contains(message) && it.contains(&start));
    let problem = problem.unwrap_or_else(|| panic!("no {message:?} in\n{}", run.err));
    let place = problem.split_once(&start).unwrap().1.lines().next();
    let (line, column) = place.unwrap().split_once(':').unwrap();
    let [line, column] = [line, column].map(|number| number.parse::<usize>().unwrap() - 1);
    let text = world.read(file);
    let line = text.lines().nth(line).unwrap();
    let rest: String = line.chars().skip(column).collect();
    assert!(rest.starts_with(underlined), "{problem}");
    assert!(
        problem.matches('^').count() >= underlined.chars().count(),
        "{problem}"
    );
    let is_named = ["least", "\"The Hollow\""].contains(underlined);
    assert!(
        is_named || line.contains(new.lines().next().unwrap()),
        "{problem}"
    );
}

#[test]
fn the_first_syntax_error_of_each_file_is_shown_with_no_false_alarm() {
    let (world, run) = with(SYNTAX);
    SYNTAX
        .iter()
        .for_each(|case| assert_shown(&world, &run, case));
    run.assert(1, &format!("has {} errors and 0 warnings", SYNTAX.len()));
}

#[test]
fn every_other_problem_is_shown_at_once() {
    let (world, run) = with(MEANING);
    MEANING
        .iter()
        .for_each(|case| assert_shown(&world, &run, case));
    run.assert(1, &format!("has {} errors and 0 warnings", MEANING.len()));
}

#[test]
fn a_file_that_cannot_be_read_hides_no_problem_in_another() {
    let others = [MEANING[1], MEANING[9], MEANING[10]];
    for broken in [SYNTAX[0], SYNTAX[1], SYNTAX[2], SYNTAX[6], SYNTAX[8]] {
        let cases = [&others[..], &[broken]].concat();
        let (world, run) = with(&cases);
        cases
            .iter()
            .for_each(|case| assert_shown(&world, &run, case));
        run.assert(1, "has 4 errors and 0 warnings");
    }
}

#[test]
fn one_mistake_makes_one_message() {
    for case in ALONE {
        let (world, run) = with(&[*case]);
        assert_shown(&world, &run, case);
        run.assert(1, "has 1 error and 0 warnings");
    }
}

#[test]
fn what_can_never_be_reached_is_a_warning() {
    let (world, run) = with(WARNINGS);
    WARNINGS
        .iter()
        .for_each(|case| assert_shown(&world, &run, case));
    run.assert(0, &format!("plays, with {} warnings", WARNINGS.len()));
}

#[test]
fn an_area_with_no_way_in_and_a_stray_file_are_warnings() {
    let world = World::new();
    world.write("areas/twin.ron", world.read("areas/copse.ron"));
    world.write("item.ron", "{}");
    let run = world.check();
    run.assert(0, "no way leads from \"green\" to the area \"twin\"");
    run.assert(0, "nothing reads this file; did you mean \"items.ron\"?");
}

#[test]
fn a_huge_room_that_cannot_be_made_is_given_up_sooner() {
    let world = World::new();
    world.edit("levels/1.ron", "(25, 18), (25, 18)", "(128, 64)");
    world.edit("levels/1.ron", "tiles: 24", "tiles: 9000");
    world.check().assert(1, "no playable room in 97 attempts");
}

#[test]
fn playing_refuses_a_mistake_but_tries_no_recipe() {
    let console = ["console", "--world", FOLDER];
    with(&[ALONE[3]])
        .0
        .seckel(&console)
        .assert(1, "inside a wall");
    with(&[ALONE[0]]).0.seckel(&console).assert(0, "");
}
