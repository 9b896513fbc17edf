//! Working menus and dialogue, one key at a time.

use super::errands::{Errand, Trade};
use super::mine;
use crate::engine::Actions;
use crate::game::content::Effect;
use crate::game::menu::{Command, Page, Sheet};
use crate::game::talk::Talk;
use crate::game::{Game, Request, action};

/// The key to tap on the page or in the conversation that is in front.
pub fn answer(game: &Game, errand: Errand, reckless: bool) -> Actions {
    let trade = if let Errand::Visit(.., trade) = errand {
        trade
    } else {
        None
    };
    let (Some(page), Some(sheet)) = (game.state.menus.top(), game.sheet(&game.content)) else {
        return game
            .state
            .talk
            .map_or(Actions::NONE, |talk| reply(game, &talk, trade));
    };
    let item = mine::wanted_item(game);
    let goes_deeper = sheet
        .rows
        .iter()
        .any(|row| matches!(row.command, Some(Command::Travel(_))))
        && (reckless || !mine::should_leave(game));
    let wanted = |command| match (page, command) {
        (Page::Title, Command::Ask(request)) => {
            matches!(request, Request::Continue | Request::NewGame)
        }
        (Page::Bag, Command::Open(Page::Inventory)) => item.is_some(),
        (Page::Inventory, Command::Use(offered)) => item == Some(offered),
        (Page::Stairs, Command::Travel(_)) => goes_deeper,
        (Page::Stairs, Command::Surface) => !goes_deeper,
        (Page::Levels, Command::Play(level, _)) => errand == Errand::Dungeon(level),
        (Page::GameOver | Page::Cleared(_), _) => command == Command::Travel(game.home()),
        (_, Command::Open(Page::Buy(shop, number)))
        | (Page::Buy(..), Command::Buy(shop, number)) => trade == Some(Trade::Buy(shop, number)),
        (_, Command::Open(Page::Sell(shop, number)) | Command::Sell(shop, number, 1)) => {
            trade == Some(Trade::Sell(shop, number))
        }
        _ => false,
    };
    choose(&sheet, wanted)
}

/// The next key on the way to choosing a row. With no such row, it is back.
pub fn choose(sheet: &Sheet, wanted: impl Fn(Command) -> bool) -> Actions {
    let target = sheet
        .rows
        .iter()
        .find(|row| row.command.is_some_and(&wanted));
    match target
        .zip(sheet.chosen())
        .map(|(target, chosen)| target.cell - chosen.cell)
    {
        None => action::BACK.into(),
        Some(gap) if gap.y != 0 => Actions::towards(0, gap.y),
        Some(gap) if gap.x != 0 => Actions::towards(gap.x, 0),
        Some(_) => action::CONFIRM.into(),
    }
}

fn reply(game: &Game, talk: &Talk, trade: Option<Trade>) -> Actions {
    let Some(chosen) = talk.chosen else {
        return action::CONFIRM.into();
    };
    let shop = trade.map(|(Trade::Buy(shop, _) | Trade::Sell(shop, _))| Effect::Shop(shop));
    match game
        .choices_of(talk, &game.content)
        .position(|choice| shop.is_some_and(|shop| choice.then.contains(&shop)))
    {
        Some(wanted) if wanted == chosen => action::CONFIRM.into(),
        Some(_) => action::DOWN.into(),
        None => action::BACK.into(),
    }
}
