//! Simple polygons on whole pixels, for ground whose edges are not those of tiles.

use std::fmt;

use super::Point;

/// A closed outline that does not cross itself. It may wind either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polygon {
    corners: Vec<Point>,
}

/// Why some points make no polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolygonFlaw {
    /// There are too few of them, or too many.
    Corners,
    /// The edges that start at these two cross.
    Crossing(Point, Point),
}

impl fmt::Display for PolygonFlaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PolygonFlaw::Corners => {
                write!(f, "a polygon has 3 to {} corners", Polygon::MAX_CORNERS)
            }
            PolygonFlaw::Crossing(a, b) => write!(
                f,
                "the polygon crosses itself: see the edges from ({}, {}) and from ({}, {})",
                a.x, a.y, b.x, b.y
            ),
        }
    }
}

impl Polygon {
    /// Every pair of edges is compared when a polygon is made.
    pub const MAX_CORNERS: usize = 1024;

    /// The polygon through these corners. The last joins the first.
    pub fn new(corners: Vec<Point>) -> Result<Polygon, PolygonFlaw> {
        if !(3..=Self::MAX_CORNERS).contains(&corners.len()) {
            return Err(PolygonFlaw::Corners);
        }
        let polygon = Polygon { corners };
        let straddles = |(a, b), (c, d)| side(a, b, c) * side(a, b, d) < 0;
        for (index, first) in polygon.edges().enumerate() {
            if let Some(second) = polygon
                .edges()
                .skip(index)
                .find(|&other| straddles(first, other) && straddles(other, first))
            {
                return Err(PolygonFlaw::Crossing(first.0, second.0));
            }
        }
        Ok(polygon)
    }

    /// Each edge, as its two ends.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners
            .iter()
            .copied()
            .zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Whether a point is inside or on the edge: a ray from it crosses an odd number of edges.
    pub fn contains(&self, point: Point) -> bool {
        let mut inside = false;
        for (a, b) in self
            .edges()
            .filter(|(a, b)| (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y))
        {
            let turn = side(a, b, point);
            if turn == 0 && (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x) {
                return true;
            }
            inside ^= (a.y > point.y) != (b.y > point.y) && (turn > 0) == (b.y > a.y);
        }
        inside
    }
}

/// Which side of the line from `a` to `b` a point is on: -1, 1, or 0 on it.
fn side(a: Point, b: Point, point: Point) -> i64 {
    let (along, to) = (b - a, point - a);
    (i64::from(along.x) * i64::from(to.y) - i64::from(along.y) * i64::from(to.x)).signum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Rect;

    fn polygon(corners: &[(i32, i32)]) -> Result<Polygon, PolygonFlaw> {
        Polygon::new(corners.iter().map(|&(x, y)| Point::new(x, y)).collect())
    }

    #[test]
    fn a_diamond_holds_the_same_points_whichever_way_it_winds() {
        for corners in [
            [(0, -5), (5, 0), (0, 5), (-5, 0)],
            [(0, -5), (-5, 0), (0, 5), (5, 0)],
        ] {
            let diamond = polygon(&corners).unwrap();
            for point in Rect::new(-7, -7, 15, 15).points() {
                assert_eq!(
                    diamond.contains(point),
                    point.x.abs() + point.y.abs() <= 5,
                    "{point:?}"
                );
            }
        }
    }

    #[test]
    fn a_bow_tie_is_refused() {
        assert!(matches!(
            polygon(&[(0, 0), (9, 9), (9, 0), (0, 9)]),
            Err(PolygonFlaw::Crossing(..))
        ));
    }
}
