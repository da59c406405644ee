//! Every solid, over the ranges of its parameters, is closed, faces outward and has no triangle of zero area.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, DVec3, Vec2, Vec3};
use paddock_pipeline::Recipe;
use paddock_pipeline::random::{Random, seeded};
use rand::Rng;

use super::carve::Carving;
use super::lathe::on_circle;
use super::{Fault, Solid, SolidSpec, area_vector};

const CASES: usize = 150;

fn make(yaml: &str) -> Result<Solid, Fault> {
    Recipe::parse("solid", &format!("kind: prop\n{yaml}")).unwrap().decode::<SolidSpec>().unwrap().solid()
}

/// 1 inside a closed surface that faces outward and 0 outside it, from the solid angles of its triangles.
fn winding_number(solid: &Solid, point: DVec3) -> f64 {
    let angle = |face| {
        let [a, b, c] = solid.triangle(face).map(|corner| (corner.as_dvec3() - point).normalize());
        2.0 * libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    solid.faces.iter().map(angle).sum::<f64>() / (4.0 * std::f64::consts::PI)
}

/// What is wrong with a solid, judged from its coordinates alone, as a program that loads it would.
fn flaw(solid: &Solid) -> Option<String> {
    let mut edges = BTreeMap::new();
    for face in &solid.faces {
        let corners = solid.triangle(face);
        let area = area_vector(corners);
        let longest = super::edges(&corners).map(|(from, to)| from.distance(to)).fold(0.0, f32::max);
        // A triangle no higher than the rounding of its coordinates has no area to speak of.
        let rounding = f32::EPSILON * corners.map(|corner| corner.abs().max_element()).into_iter().fold(0.0, f32::max);
        if area.length() <= longest * rounding {
            return Some(format!("the triangle {corners:?} has no area"));
        }
        if !face.normals.iter().all(|normal| normal.is_normalized() && normal.dot(area) > 0.0) {
            return Some(format!("the triangle {corners:?} has the normals {:?}", face.normals));
        }
        if !face.uvs.iter().all(|uv| uv.is_finite()) {
            return Some(format!("the triangle {corners:?} has the UVs {:?}", face.uvs));
        }
        for edge in super::edges(&corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits))) {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    if edges.iter().any(|(&(from, to), count)| edges.get(&(to, from)) != Some(count)) {
        return Some("it is not closed".to_owned());
    }
    let faces_inward = |face| {
        let corners = solid.triangle(face).map(|corner| corner.as_dvec3());
        let step = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize() * 1e-8;
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        winding_number(solid, middle + step) < -0.5 || winding_number(solid, middle - step) < 0.5
    };
    let inward = solid.faces.iter().step_by(solid.faces.len() / 6 + 1).any(faces_inward);
    (inward || solid.volume() <= 0.0).then(|| "it faces inward".to_owned())
}

/// Writes a solid's parameters at random. A wild one also writes zero, negative and tiny values.
struct Dice {
    random: Random,
    is_wild: bool,
}

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        if self.is_wild && self.random.random_bool(0.08) {
            return self.pick(&[0.0, -0.5, 0.0001, 0.001, 1.0, 1.0, 30.0]);
        }
        self.random.random_range(low..high)
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.random_range(0..options.len())]
    }

    /// From 2 cm to 20 m, each tenfold range alike.
    fn size(&mut self) -> f32 {
        if self.is_wild { self.between(0.02, 3.0) } else { 0.02 * libm::powf(1000.0, self.between(0.0, 1.0)) }
    }

    fn maybe(&mut self, most: f32) -> f32 {
        self.pick(&[0.0, 1.0, 1.0]) * self.between(0.0, 1.0) * most
    }

    fn span(&mut self, size: f32) -> String {
        let (from, length) = (self.between(-1.0, 1.0) * size, self.between(0.3, 2.0) * size);
        format!("[{from}, {}]", from + length * self.pick(&[-1.0, 1.0]))
    }

    fn spans(&mut self, size: f32) -> String {
        format!("along: {}, up: {}, across: {}", self.span(size), self.span(size), self.span(size))
    }

    fn vector(&mut self, size: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0))) * size
    }

    fn direction(&mut self) -> Vec3 {
        let any = self.vector(1.0).normalize_or(Vec3::X);
        self.pick(&[Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::Z, any, any, any])
    }

    fn ends(&mut self, size: f32) -> String {
        let from = self.vector(size);
        format!("from: {}, to: {}", point(from), point(from + self.direction() * size * self.between(1.0, 5.0)))
    }

    fn segments(&mut self) -> u32 {
        self.pick(&[3, 4, 5, 7, 12, 24, 64])
    }

    /// Corners round a centre, at any distance from half of `size` to all of it, wound either way.
    fn star(&mut self, count: usize, centre: Vec2, size: f32) -> String {
        let way = self.pick(&[-1.0, 1.0]);
        let corner = |index: usize| {
            let out = on_circle(way * TAU * (index as f32 + self.between(0.0, 0.4)) / count as f32);
            let at = centre + out * size * self.between(0.5, 1.0);
            format!("[{}, {}, {}]", at.x, at.y, self.maybe(size).abs())
        };
        format!("[{}]", (0..count).map(corner).collect::<Vec<_>>().join(", "))
    }

    fn solid(&mut self, kind: &str) -> String {
        let size = self.size();
        let (radius, corners) = (size * self.between(0.2, 1.0), self.pick(&[5, 6, 9]));
        let keys = match kind {
            "box" => {
                let top = format!(", top: {{along: {}, across: {}}}", self.span(size), self.span(size));
                format!("{}, bevel: {}{}", self.spans(size), self.maybe(size), self.pick(&["", &top]))
            }
            "wedge" => format!("{}, rises: {}", self.spans(size), self.pick(&["forward", "back", "left", "right"])),
            "hull" => {
                // Points on a grid lie in lines and planes, as a recipe's do.
                let grid = self.pick(&[2.0, 1000.0]);
                let some = (0..corners * 3).map(|_| point((self.vector(grid)).round() / grid * size));
                format!("points: [{}]", some.collect::<Vec<_>>().join(", "))
            }
            "cylinder" | "cone" => {
                let tip = if kind == "cone" { format!(", tip: {}", self.maybe(size)) } else { String::new() };
                let (ends, bevel) = (self.ends(size), self.maybe(size));
                format!("{ends}, radius: {radius}, bevel: {bevel}, segments: {}{tip}", self.segments())
            }
            "capsule" => {
                let tip = size * self.between(0.2, 1.0);
                format!("{}, radius: {radius}, tip: {tip}, segments: {}", self.ends(size), self.segments())
            }
            "sphere" => {
                let radii = [radius.to_string(), point((self.vector(1.0).abs() + 0.1) * size)];
                let (centre, which) = (point(self.vector(size)), self.pick(&[0, 1]));
                format!("centre: {centre}, radius: {}, segments: {}", radii[which], self.segments())
            }
            "torus" => {
                let (axis, tube) = (point(self.direction()), size * self.between(0.05, 0.9));
                format!("axis: {axis}, radius: {size}, tube: {tube}, segments: {}", self.segments())
            }
            "lathe" => {
                let ring = self.star(corners, Vec2::X * 1.5 * size, size);
                let row = |row: usize| {
                    format!("[{}, {}, {}]", size * self.between(0.1, 1.0), size * row as f32, self.maybe(size).abs())
                };
                let open = format!("[{}]", (0..corners).map(row).collect::<Vec<_>>().join(", "));
                let (is_ring, profile) = self.pick(&[(true, &ring), (false, &open)]);
                format!(
                    "axis: {}, ring: {is_ring}, profile: {profile}, segments: {}",
                    point(self.direction()),
                    self.segments()
                )
            }
            "extrude" => {
                let hole = |side: f32| self.star(5, Vec2::X * side * size, 0.09 * size);
                let [first, second] = [-0.12, 0.12].map(hole);
                let holes = format!(", holes: {{first: {first}, second: {second}}}");
                let (axis, span) = (self.pick(&["along", "up", "across"]), self.span(size));
                let (outline, bevel) = (self.star(corners, Vec2::ZERO, size), self.maybe(0.3 * size));
                format!("{axis}: {span}, outline: {outline}, bevel: {bevel}{}", self.pick(&["", &holes]))
            }
            "sweep" => {
                let stop = |index: usize| {
                    point((on_circle(TAU * index as f32 / corners as f32).extend(0.0) + self.vector(0.15)) * 8.0 * size)
                };
                let path = (0..corners).map(stop).collect::<Vec<_>>().join(", ");
                let round = format!("radius: {}, segments: {}", radius / 2.0, self.segments());
                let shaped = format!("outline: {}", self.star(corners, Vec2::ZERO, size / 2.0));
                let (bend, taper) = (self.pick(&[0.0, 2.0, 9.0]) * size, format!("taper: {}", self.between(0.3, 1.5)));
                format!(
                    "path: [{path}], bend: {bend}, {}, {}",
                    self.pick(&[&round, &shaped]),
                    self.pick(&["closed: true", &taper])
                )
            }
            "loft" => {
                let [axis, first, second] =
                    self.pick(&[["along", "up", "across"], ["up", "across", "along"], ["across", "along", "up"]]);
                let (is_shaped, count) = (self.pick(&[true, false]), self.pick(&[2, 3, 6]));
                let station = |index: usize| {
                    let at = size * (index as f32 + self.between(0.0, 0.3));
                    // A station that bows or leans cannot also be far to one side of the next.
                    let bend = if is_shaped { 0.0 } else { 0.1 * size };
                    let mut span = || {
                        let centred =
                            format!("[{}, {}]", -size * self.between(0.7, 1.0), size * self.between(0.7, 1.0));
                        if is_shaped { self.span(size) } else { centred }
                    };
                    let spans = format!("{first}: {}, {second}: {}", span(), span());
                    let bow = self.maybe(bend) * self.pick(&[-1.0, 1.0]);
                    format!(
                        "s{index}: {{{axis}: {at}, {spans}, round: {}, bow: {bow}, lean: {}}}",
                        self.maybe(size),
                        self.maybe(bend)
                    )
                };
                let stations = (0..count).map(station).collect::<Vec<_>>().join(", ");
                let outline = if is_shaped {
                    format!(", outline: {}", self.star(corners, Vec2::ZERO, size))
                } else {
                    String::new()
                };
                format!(
                    "stations: {{{stations}}}, bevel: {}, smooth: {}{outline}",
                    self.maybe(0.3 * size),
                    self.pick(&[true, false])
                )
            }
            _ => {
                let letters: Vec<char> = ('#'..='[').chain(']'..='~').chain("ÅéßøŁžΩλЖю€".chars()).collect();
                let mut word = || (0..3).map(|_| self.pick(&letters)).collect::<String>();
                let (text, facing) = (
                    format!("A{} {}\\n{}", word(), word(), word()),
                    self.pick(&["forward", "back", "left", "right", "up"]),
                );
                let (align, width) = (self.pick(&["left", "centre", "right"]), size * self.between(2.0, 9.0));
                format!(
                    "text: \"{text}\", height: {size}, depth: {radius}, width: {width}, facing: {facing}, align: {align}"
                )
            }
        };
        format!("{kind}: {{{keys}}}")
    }
}

fn point(at: Vec3) -> String {
    format!("{{along: {}, up: {}, across: {}}}", at.z, at.y, at.x)
}

const KINDS: [&str; 13] = [
    "box", "wedge", "hull", "cylinder", "cone", "capsule", "sphere", "torus", "lathe", "extrude", "sweep", "loft",
    "text",
];

/// Gives the cases that went wrong, a few of each kind.
fn failures(is_wild: bool) -> Vec<String> {
    let of_kind = |kind: &'static str| {
        let mut dice = Dice { random: seeded(kind), is_wild };
        let failure = move |_| {
            let yaml = dice.solid(kind);
            let cause = make(&yaml).map_or_else(|fault| (!is_wild).then_some(fault.cause), |solid| flaw(&solid))?;
            Some(format!("{cause}\n    {yaml}"))
        };
        // Lofts have by far the most parameters.
        (0..if kind == "loft" { 4 * CASES } else { CASES }).filter_map(failure).take(2)
    };
    KINDS.into_iter().flat_map(of_kind).collect()
}

#[test]
fn every_solid_is_closed_faces_outward_and_has_no_flat_triangle() {
    let failures = failures(false);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn senseless_parameters_give_a_sound_solid_or_a_reason() {
    let failures = failures(true);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_printable_letter_is_sound() {
    for letter in ('!'..='~').chain('¡'..='ÿ').filter(|&letter| letter != '\u{ad}') {
        let solid = make(&format!("text: {{text: \"x\\u{:04x}\", height: 1}}", u32::from(letter))).unwrap();
        assert_eq!(flaw(&solid), None, "{letter}");
    }
}

#[test]
fn the_check_sees_a_hole_a_flat_triangle_and_an_inward_face() {
    let cube = make("box: {along: [0, 1], up: [0, 1], across: [0, 1]}").unwrap();
    let (mut holed, mut flat, mut inward) = (cube.clone(), cube.clone(), cube);
    holed.faces.pop();
    let [a, b, c] = flat.faces[0].corners.map(|corner| corner as usize);
    flat.positions[a] = flat.positions[b].midpoint(flat.positions[c]);
    inward.faces.iter_mut().for_each(|face| face.corners.swap(0, 1));
    assert_eq!(flaw(&holed).unwrap(), "it is not closed");
    assert!(flaw(&flat).unwrap().contains("no area"));
    assert_eq!(flaw(&inward.faceted()).unwrap(), "it faces inward");
}

#[test]
fn volumes_are_those_of_the_true_shapes() {
    let square = "[[0, 0], [2, 0], [2, 2], [0, 2]]";
    let cases = [
        ("box: {along: [0, 1], up: [0, 2], across: [0, 3]}", 6.0),
        ("box: {along: [-1, 1], up: [0, 3], across: [-1, 1], top: {along: [0, 0], across: [0, 0]}}", 4.0),
        ("wedge: {along: [0, 1], up: [0, 2], across: [0, 3]}", 3.0),
        ("cylinder: {from: {up: 1}, to: {up: 1, along: 2}, radius: 1, segments: 96}", 2.0 * PI),
        ("cone: {from: {}, to: {up: 3}, radius: 1, segments: 96}", PI),
        ("sphere: {radius: {along: 1, up: 2, across: 3}, segments: 96}", 8.0 * PI),
        ("capsule: {from: {}, to: {up: 2}, radius: 1, segments: 96}", 10.0 / 3.0 * PI),
        ("torus: {radius: 2, tube: 1, segments: 192}", 4.0 * PI * PI),
        (&format!("extrude: {{up: [0, 1], outline: {square}, round: 1}}"), PI),
        (&format!("extrude: {{up: [0, 1], outline: {square}, holes: {{a: [[1, 1], [1.5, 1], [1, 1.5]]}}}}"), 3.875),
        ("sweep: {path: [{}, {up: 3}, {up: 3, along: 4}], radius: 1, segments: 96}", 7.0 * PI),
        (
            "loft: {stations: {a: {up: 0, along: [0, 2], across: [0, 2]}, b: {up: 3, along: [0, 1], across: [0, 1]}}}",
            7.0,
        ),
    ];
    for (yaml, expected) in cases {
        let volume = make(yaml).unwrap().volume();
        assert!((volume / expected - 1.0).abs() < 0.005, "{yaml} has a volume of {volume}, not {expected}");
    }
}

#[test]
fn normals_follow_the_true_surface_and_uvs_are_in_metres() {
    let ball = make("sphere: {radius: 1}").unwrap();
    for face in &ball.faces {
        let mut corners = ball.triangle(face).into_iter().zip(face.normals);
        assert!(corners.all(|(position, normal)| position.distance(normal) < 0.01));
    }
    for yaml in ["box: {along: [0, 1], up: [0, 2], across: [0, 3]}", "cylinder: {from: {}, to: {up: 2}, radius: 1}"] {
        let solid = make(yaml).unwrap();
        let mapped: f32 = solid.faces.iter().map(|face| area_vector(face.uvs.map(|uv| uv.extend(0.0))).length()).sum();
        let real: f32 = solid.faces.iter().map(|face| area_vector(solid.triangle(face)).length()).sum();
        assert!((mapped / real - 1.0).abs() < 0.01, "{yaml} maps {mapped} onto {real}");
    }
}

#[test]
fn a_cut_keeps_the_volume_the_materials_and_outward_normals() {
    let mut dice = Dice { random: seeded("cuts"), is_wild: false };
    let ball = make("sphere: {radius: 1}").unwrap().painted(1);
    for _ in 0..40 {
        let ends = dice.ends(0.5);
        let cutter = make(&format!("cylinder: {{{ends}, radius: 0.3}}")).unwrap().painted(2);
        let mirrored = cutter.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
        let (whole, knife) = (Carving::new(&ball).unwrap(), Carving::new(&mirrored).unwrap());
        let (rest, piece) = (whole.without(&knife).solid(), whole.within(&knife).solid());
        assert!((rest.volume() + piece.volume() - ball.volume()).abs() < 1e-4, "{ends}");
        assert!(rest.faces.iter().any(|face| face.material == 2), "{ends}");
        for face in rest.faces.iter().filter(|face| area_vector(rest.triangle(face)).length() > 1e-6) {
            assert!(face.normals.iter().all(|normal| normal.dot(area_vector(rest.triangle(face))) > 0.0), "{ends}");
        }
    }
}
