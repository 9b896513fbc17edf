//! A platformer: `cargo run --example platformer`. Arrows run, up jumps, and down drops.
//!
//! Positions are fixed point, a box is swept through tiles, and a camera follows it.

use seckel::engine::{
    Aabb, Action, Camera, Canvas, Cell, Colour, Flow, Fx, Game, Input, OneWay, Palette, Rect, Rgb,
    Size, Tile, TileMap, Vec2,
};
use seckel::platform::{self, WindowError, WindowOptions};

const CANVAS: Size = Size::new(320, 128);
const TILE: i32 = 16;
const BODY: Size = Size::new(10, 14);
const START: Vec2 = Vec2::px(24, 112);

// In pixels a tick.
const RUN: Fx = Fx::px(2);
const GRIP: Fx = Fx::ratio(1, 4);
const GRAVITY: Fx = Fx::ratio(1, 4);
const JUMP: Fx = Fx::ratio(9, 2);

const LEVEL: [&str; 8] = [
    "                                ",
    "                                ",
    "                    --      ####",
    "          ---                ###",
    "                 --     --    ##",
    "      ---                      #",
    "   #         ##                #",
    "#########^^#####^^^^############",
];
const KINDS: [(char, Tile, Rgb, i32); 3] = [
    ('#', Tile::SOLID, Rgb::new(122, 70, 50), TILE),
    ('-', Tile::ONE_WAY, Rgb::new(208, 150, 90), 4),
    ('^', Tile::HAZARD, Rgb::new(207, 53, 64), TILE),
];

struct Platformer {
    tiles: TileMap,
    camera: Camera,
    feet: Vec2,
    velocity: Vec2,
    grounded: bool,
}

impl Game for Platformer {
    fn update(&mut self, input: Input) -> Flow {
        self.velocity.x = self.velocity.x.approach(RUN * input.held.x(), GRIP);
        self.velocity.y += GRAVITY;
        if self.grounded && input.pressed.has(Action::UP) {
            self.velocity.y = -JUMP;
        }
        let one_way = if input.held.has(Action::DOWN) {
            OneWay::Pass
        } else {
            OneWay::Land
        };
        let contacts = self
            .tiles
            .sweep(Aabb::standing(self.feet, BODY), self.velocity, one_way);
        // What is left of the speed is how far the box really went.
        (self.velocity, self.grounded) = (contacts.moved, contacts.floor);
        self.feet += contacts.moved;
        if contacts.entered.has(Tile::HAZARD) {
            (self.feet, self.velocity) = (START, Vec2::ZERO);
        }
        self.camera.follow(self.feet.floor(), Size::new(24, 0));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let others = [Rgb::new(127, 208, 242), Rgb::new(29, 80, 56)];
        canvas.palette = Palette::new(KINDS.map(|kind| kind.2).into_iter().chain(others));
        // This view takes the world's coordinates.
        let mut world = self.camera.view(canvas, CANVAS.into());
        world.clear(Colour(4));
        for cell in self.tiles.grid().cells() {
            for ((_, tile, _, height), colour) in KINDS.into_iter().zip(1..) {
                if self.tiles.get(cell) == tile {
                    world.fill(
                        Rect::at(cell.corner(TILE), Size::new(TILE, height)),
                        Colour(colour),
                    );
                }
            }
        }
        let corner = Aabb::standing(self.feet, BODY).min.floor();
        world.fill(Rect::at(corner, BODY), Colour(5));
    }
}

fn main() -> Result<(), WindowError> {
    let mut tiles = TileMap::new(Size::new(32, 8), TILE);
    for cell @ Cell { x, y } in tiles.grid().cells() {
        let mark = LEVEL[y as usize].chars().nth(x as usize);
        let kind = KINDS.iter().find(|kind| Some(kind.0) == mark);
        tiles.set(cell, kind.map_or(Tile::EMPTY, |kind| kind.1));
    }
    let area = Camera::area_within(tiles.size().times(TILE), CANVAS);
    let mut game = Platformer {
        tiles,
        camera: Camera::new(area, START.floor()),
        feet: START,
        velocity: Vec2::ZERO,
        grounded: false,
    };
    platform::run(&mut game, &WindowOptions::new("Platformer", CANVAS))
}
