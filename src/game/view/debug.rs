//! Boxes, triggers and bounds, drawn over the game.
