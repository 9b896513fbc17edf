//! Drawing entities, in the order of the render graph. Their components say how.

use crate::engine::{Flip, Fx, Node, Paint, Point, Rect, Size, Sprite, Style, View};
use crate::game::Game;
use crate::game::components::{Badge, Facing, Layer, Look, Picture, Pose};
use crate::game::content::{Content, Costume, Overlay};
use crate::game::entity::Entity;
use crate::game::overworld::components::Emitter;
use crate::game::place::Place;

/// Puffs can drift this far into the picture from an emitter that is outside it.
const DRIFT_REACH: i32 = 128;

/// A hat, a sign or a slide can reach this far from a figure that is outside the picture.
const OVERHANG: i32 = 24;

fn picture_of(entity: &Entity) -> Option<Picture> {
    let look = entity.look.as_ref()?;
    let posed = || {
        entity
            .poses
            .as_ref()?
            .picture(look.pose, entity.facing.unwrap_or_default())
    };
    Some(entity.disguise.or_else(posed).unwrap_or(look.art))
}

/// An entity's picture at this moment.
pub(super) struct Figure<'c> {
    pub sprite: &'c Sprite,
    feet: Point,
    pub corner: Point,
    flip: Flip,
}

impl<'c> Figure<'c> {
    pub fn of(entity: &Entity, now: u32, content: &'c Content) -> Option<Figure<'c>> {
        let (look, facing, feet) = (
            entity.look?,
            entity.facing.unwrap_or_default(),
            entity.at?.floor() + entity.slide.map_or(Point::ZERO, |slide| slide.offset(now)),
        );
        let picture = picture_of(entity)?;
        // Things that have stood still from the start are put out of step by where they stand.
        let lead = if look.since == 0 && look.pose == Pose::Idle {
            entity
                .home
                .map_or(0, |home| (home.x + home.y).floor() as u32 / 2)
        } else {
            0
        };
        let sprite = content
            .art
            .frame(picture, now.wrapping_sub(look.since).wrapping_add(lead));
        Some(Figure {
            sprite,
            feet,
            corner: sprite.standing_at(feet),
            flip: Flip {
                x: facing == Facing::Left,
                y: false,
            },
        })
    }

    fn bounds(&self) -> Rect {
        Rect::at(self.corner, self.sprite.size())
    }

    /// The middle of its topmost pixels.
    pub fn crown(&self) -> Point {
        self.corner
            .offset(self.sprite.size().width / 2, self.sprite.headroom())
    }
}

impl Game {
    pub(super) fn draw_entities(&self, view: &mut View) {
        let (content, scene, seen) = (&*self.content, &self.state.scene, view.visible());
        let top_down = !matches!(self.state.place, Place::Dungeon(_) | Place::Title(_));
        let in_mine = matches!(self.state.place, Place::Mine(_));
        let node = |entity: &Entity| {
            if let Some(child) = entity.child {
                return Some(Node::Child(child.parent));
            }
            if in_mine && !self.state.notebook.shows(entity) {
                return None;
            }
            let feet = entity.at?.floor();
            let smokes = entity.emitter.is_some() && seen.inset(-DRIFT_REACH).contains(feet);
            // Only the size is looked at: finding the very frame costs several cache misses.
            let shows = || {
                picture_of(entity).is_some_and(|picture| {
                    let Size { width, height } = content.art.pictures[picture].extent();
                    let bounds = Rect::new(feet.x - width / 2, feet.y - height, width, height);
                    !bounds.intersect(seen.inset(-OVERHANG)).is_empty()
                })
            };
            let layer = entity.look.map_or(Layer::Air, |look| look.layer) as u8;
            (smokes || shows()).then_some(Node::Root {
                layer,
                depth: if top_down { feet.y } else { 0 },
            })
        };
        let costume = self.progress.costume(content);
        self.graph
            .borrow_mut()
            .walk(&scene.entities, node, |entity, parent| {
                match entity.child.zip(parent) {
                    Some((child, parent)) => self.draw_badge(view, child.shows, parent, costume),
                    None => self.draw_root(view, entity, costume),
                }
            });
    }

    /// While nothing can hurt it, the pear blinks.
    fn is_blinked_out(&self, entity: &Entity) -> bool {
        self.settings.flashes
            && entity
                .recovery
                .is_some_and(|recovery| recovery.safe / 4 % 2 == 1)
    }

    fn draw_root(&self, view: &mut View, entity: &Entity, costume: Option<&Costume>) {
        let (content, now, feet) = (
            &*self.content,
            self.state.scene.tick,
            entity.at.unwrap_or_default().floor(),
        );
        if let Some(figure) =
            Figure::of(entity, now, content).filter(|_| !self.is_blinked_out(entity))
        {
            if entity.look.is_some_and(|look| look.shadow) {
                let shadow = content.art.frame(content.ui.shadow, 0);
                view.sprite(
                    shadow,
                    Rect::around(figure.feet.offset(0, -1), shadow.size()).corner(),
                );
            }
            if let Some((home, body)) = entity
                .home
                .zip(entity.hitbox)
                .filter(|_| entity.swoop.is_some_and(|swoop| swoop.thread))
            {
                let ceiling = home.floor().y - body.height;
                view.fill(
                    Rect::new(feet.x, ceiling, 1, figure.crown().y - ceiling + 2),
                    content.ui.soft,
                );
            }
            let remap = costume
                .filter(|_| entity.badge == Some(Badge::Costume))
                .and_then(|costume| costume.remap.as_ref());
            view.styled(
                figure.sprite,
                figure.corner,
                Style {
                    flip: figure.flip,
                    paint: remap.map_or(Paint::Plain, Paint::Remapped),
                },
            );
            if entity.health.is_some_and(|health| health.shield) {
                view.circle(
                    figure.bounds().centre(),
                    13 + (now / 20 % 2) as i32,
                    content.ui.soft,
                );
            }
        }
        if let Some(emitter) = entity.emitter {
            self.draw_puffs(view, emitter, feet);
        }
    }

    fn draw_badge(
        &self,
        view: &mut View,
        badge: Badge,
        parent: &Entity,
        costume: Option<&Costume>,
    ) {
        let (content, now) = (&*self.content, self.state.scene.tick);
        let is_shown = |look: &Look| badge != Badge::Warning || look.pose == Pose::Warning;
        let Some(look) = parent.look.filter(is_shown) else {
            return;
        };
        let Some(figure) = Figure::of(parent, now, content) else {
            return;
        };
        match badge {
            Badge::Costume => {
                let Some(overlay) = costume
                    .and_then(|costume| costume.overlay)
                    .filter(|_| !self.is_blinked_out(parent))
                else {
                    return;
                };
                let facing = if look.pose == Pose::Climbing {
                    Facing::Up
                } else {
                    parent.facing.unwrap_or_default()
                };
                let hat = content.art.frame(overlay.picture(facing), now);
                view.styled(
                    hat,
                    figure
                        .crown()
                        .offset(-hat.size().width / 2, -Overlay::CROWN),
                    figure.flip,
                );
            }
            Badge::Warning => {
                let mark = content.art.frame(content.ui.alert, now);
                let hangs = parent.habitat.is_some_and(|habitat| habitat.hangs);
                let foot = if hangs {
                    figure.crown().offset(13, 12)
                } else {
                    figure.crown().offset(0, -2)
                };
                view.sprite(mark, mark.standing_at(foot));
            }
            Badge::Vitals => self.draw_vitals(view, parent, figure.feet, figure.crown()),
        }
    }

    fn draw_puffs(&self, view: &mut View, Emitter { art, every, drift }: Emitter, source: Point) {
        const LONGEST: u32 = 600;
        let (animation, every) = (&self.content.art.pictures[art], u32::from(every.max(4)));
        let youngest = self.state.scene.tick.wrapping_add(source.x as u32) % every;
        for age in (youngest..animation.duration().min(LONGEST)).step_by(every as usize) {
            let (sprite, blown) = (animation.frame(age), |speed: Fx| {
                (speed * age as i32).floor()
            });
            view.sprite(
                sprite,
                sprite.standing_at(source.offset(blown(drift.x), blown(drift.y))),
            );
        }
    }
}
