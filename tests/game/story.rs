//! The whole story, from a new game to the credits, through ordinary inputs and with nothing given.

use crate::Player;

#[test]
fn the_bot_reaches_the_credits_and_the_game_goes_on() {
    let mut player = Player::new("");
    assert_eq!(player.run("auto 1000000").mode, "credits");
    let progress = player.progress();
    for errand in ["thimble", "spectacles", "letter"] {
        assert!(
            progress.contains(&format!("\"{errand}_done\"")),
            "{errand} in {progress}"
        );
    }
    let after = player.run("wait 2000");
    assert_eq!((after.mode, after.page), ("overworld", "none"));
    let next_trip = player.until("auto 100", |now| now.mode != "overworld");
    assert!(["dungeon", "mine"].contains(&next_trip.mode));
}
