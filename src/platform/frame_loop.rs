//! The frame loop: poll, update, draw, present, sleep.
//!
//! It polls right after sleeping, so that the keys it reads are as fresh as they can be when the
//! frame is shown.

use std::thread::sleep;
use std::time::Instant;

use super::allocations::return_freed_memory;
use super::window::Window;
use super::{WindowError, WindowOptions};
use crate::engine::{Canvas, Flow, Game, Pacer, Phase, Rest};

/// The ticks from one frame to the next, while the game dozes.
const DOZING_TICKS: u32 = 5;

/// Opens a window and plays `game` in it, until either ends.
pub fn run(game: &mut impl Game, options: &WindowOptions) -> Result<(), WindowError> {
    let mut options = WindowOptions {
        scale: game.scale().unwrap_or(options.scale),
        ..options.clone()
    };
    let mut window = Window::open(&options)?;
    let mut canvas = Canvas::new(options.canvas);
    return_freed_memory();
    let (start, mut pacer) = (Instant::now(), Pacer::default());
    loop {
        game.frame_began();
        if !window.poll()? {
            return Ok(());
        }
        game.phase_ended(Phase::Poll);
        for _ in 0..pacer.ticks_due(start.elapsed()) {
            let input = window.next_input(game.bindings());
            match game.update(input) {
                Flow::Continue => {}
                Flow::Loaded => pacer.forgive(start.elapsed()),
                Flow::Quit => return Ok(()),
            }
        }
        game.phase_ended(Phase::Update);
        pacer.set_rate(game.tick_rate());
        if let Some(scale) = game.scale().filter(|&scale| scale != options.scale) {
            options.scale = scale;
            window = window.resized(&options)?;
        }
        game.draw(&mut canvas);
        game.phase_ended(Phase::Draw);
        window.show(&canvas, || game.phase_ended(Phase::Upscale))?;
        game.phase_ended(Phase::Present);

        match game.rest(window.is_unattended()) {
            Rest::Dozing if window.can_doze() => {
                // Ticks that were owed to a menu must not be paid to the game that a key resumes.
                if window.doze(pacer.time_until(DOZING_TICKS, start.elapsed()))? {
                    pacer.restart(start.elapsed());
                }
            }
            Rest::Awake | Rest::Dozing => {
                sleep(pacer.time_until(options.ticks_per_frame, start.elapsed()))
            }
            Rest::Asleep => {
                sleep(pacer.time_until(options.ticks_per_frame, start.elapsed()));
                window.nap()?;
                pacer.restart(start.elapsed());
            }
        }
    }
}
