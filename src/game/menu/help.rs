//! How to play: the keys as they are bound, and what the signs on the screen mean.

use super::{Command, Layout, Sheet, Value};
use crate::game::action::{DIAGONALS, DOWN, EXPLORE, JUMP, RESPAWN, UP};
use crate::game::place::Place;
use crate::game::{Content, Game};

pub fn help(game: &Game, sheet: &mut Sheet, content: &Content) {
    sheet.begin("How to play", Layout::List);
    let (ui, signs) = (&content.ui, &content.ui.signs);
    let keys = |action| Value::Text(game.settings.keys.listed(action));
    let [up_left, up_right, down_left, down_right] = DIAGONALS.map(|(action, _)| keys(action));
    let rows: &[_] = match game.state.place {
        Place::Mine(_) => &[
            (
                "It will strike, if you are still near",
                Value::Icon(signs.attack),
            ),
            ("It will shoot along the red marks", Value::Icon(signs.aim)),
            ("It will steal a gem", Value::Icon(signs.steal)),
            ("It will come closer", Value::Icon(signs.chase)),
            ("It will run away", Value::Icon(signs.flee)),
            ("It will wander", Value::Icon(signs.wander)),
            ("It will stay where it is", Value::Icon(signs.rest)),
            (
                "It sleeps, until you dig or come close",
                Value::Icon(signs.sleep),
            ),
            ("Step up and left", up_left),
            ("Step up and right", up_right),
            ("Step down and left", down_left),
            ("Step down and right", down_right),
            ("Wait a turn", keys(JUMP)),
            ("Explore until something turns up", keys(EXPLORE)),
        ],
        _ => &[
            ("Jump, higher if held", keys(JUMP)),
            ("Climb", keys(UP)),
            ("Drop through a platform", keys(DOWN)),
            ("Go back to the start, for a heart", keys(RESPAWN)),
            ("You can jump again in the air", Value::Icon(ui.wing[1])),
            (
                "Those after the + are yours at the door",
                Value::Icon(ui.coin),
            ),
            ("Opens a locked door", Value::Icon(ui.key)),
            (
                "For all rooms, most coins, and no lost heart",
                Value::Stars(3, 3),
            ),
        ],
    };
    for &(words, value) in rows {
        sheet.button(words, Command::Close).value(value);
    }
}
