//! The drawings of `out/pose`: each seat cut down its middle with the rider in it, and a rig by itself.

use glam::{IVec2, Mat4, Quat, Vec2, Vec3};
use paddock_formats::pose::{Bone, SeatFit, Side};
use paddock_pipeline::svg::Drawing;
use paddock_rig::{Character, Head, Posture, Walk};

use super::report::TOLERANCE;
use super::section::{cut, hull, seen_from_the_side};
use super::{Rider, describe_move};
use crate::figure::{Figure, heaviest};
use crate::shell::Shell;

/// In centimetres, the drawing's unit.
const TEXT_WIDTH: f32 = 230.0;
const LINE_HEIGHT: f32 = 9.0;
const MARGIN: f32 = 12.0;

fn styled(title: &str, size: Vec2) -> Drawing {
    let mut drawing = Drawing::new(title, Vec2::ZERO, size, 1);
    for (name, css) in [
        ("paper", "fill:#fff"),
        ("cut", "fill:none;stroke:#59636e;stroke-width:.6;stroke-linejoin:round"),
        ("near", "fill:#9cc3ec;stroke:#2f6cab;stroke-width:.3"),
        ("far", "fill:#d3e3f4;stroke:#8fb0d3;stroke-width:.3"),
        ("bone", "fill:none;stroke:#173b61;stroke-width:.7;stroke-linejoin:round"),
        ("roof", "fill:none;stroke:#8b949e;stroke-width:.4;stroke-dasharray:2"),
        ("text", "font-size:6px;fill:#24292f"),
        ("title", "font-size:8px;font-weight:bold"),
        ("good", "fill:#1a7f37"),
        ("bad", "fill:#cf222e"),
    ] {
        drawing.class(name, css);
    }
    drawing.rect("paper", Vec2::ZERO, size);
    drawing
}

/// Draws a posed figure. `view` takes a point of the posture's frame to one whose Z runs across the page, and
/// `page` takes that, in millimetres, to the drawing.
fn draw_body(
    drawing: &mut Drawing,
    (character, figure): (&Character, &Figure),
    posture: &Posture,
    view: &dyn Fn(Vec3) -> Vec3,
    page: &dyn Fn(IVec2) -> Vec2,
) {
    let mut by_joint = [Mat4::IDENTITY; Bone::COUNT];
    character.skin(posture, Head::Shown, &mut by_joint);
    let mut matrices = [Mat4::IDENTITY; Bone::COUNT];
    character.rig().bones.keys().zip(by_joint).for_each(|(bone, matrix)| matrices[bone.index()] = matrix);
    let drawn_with = |bone: Bone| match bone.side() {
        Some(_) if bone.is_twist() => bone.parent().unwrap_or(bone),
        Some(side) if bone.index() >= Bone::BODY_COUNT => Bone::hand(side),
        Some(side) if bone == Bone::toes(side) => Bone::foot(side),
        _ => bone,
    };
    let parts: Vec<Bone> = Bone::all().map(drawn_with).collect();
    let mut points = vec![Vec::new(); Bone::BODY_COUNT];
    for (position, influences) in
        figure.shells.iter().flat_map(|shell| shell.geometry.positions.iter().zip(&shell.influences))
    {
        let moved: Vec3 =
            influences.iter().map(|(bone, weight)| matrices[*bone].transform_point3(*position) * *weight).sum();
        // A vertex near a joint goes to both bones, so that their outlines overlap.
        let shared = influences.iter().filter(|(_, weight)| *weight > 0.25).map(|(bone, _)| *bone);
        shared
            .chain([heaviest(influences)])
            .for_each(|bone| points[parts[bone].index()].push(seen_from_the_side(view(moved))));
    }
    for (class, side) in [("far", Some(Side::Left)), ("near", None), ("near", Some(Side::Right))] {
        let bones = Bone::all().take(Bone::BODY_COUNT).filter(|bone| bone.side() == side);
        drawing.path(class, bones.map(|bone| hull(points[bone.index()].iter().copied()).into_iter().map(page)));
    }
    let places = character.places(posture);
    let at = |point: Vec3| page(seen_from_the_side(view(point)));
    let spine =
        Bone::all().take_while(|bone| bone.side().is_none()).filter(|bone| character.rig().bones.contains_key(bone));
    drawing.polyline("bone", spine.map(|bone| at(places[bone.index()].position)));
    for side in Side::BOTH {
        for (limb, tip) in [
            (crate::humanoid::arm(side), character.palm(posture, side)),
            (crate::humanoid::leg(side), character.sole(posture, side)),
        ] {
            drawing.polyline("bone", limb.into_iter().map(|bone| places[bone.index()].position).chain([tip]).map(at));
        }
    }
}

/// A rig standing, from the front and the side, and through a stride.
pub(crate) fn of_rig(name: &str, character: &Character, figure: &Figure) -> String {
    let height = character.rig().height * 100.0;
    let (column, ground) = (0.7 * height, 1.15 * height + MARGIN);
    let walking = |speed: f32, phase: f32| Walk { velocity: Vec3::Z * speed, phase, ..Walk::default() };
    let views = [
        ("front", Walk::default(), 1.0),
        ("side", Walk::default(), 0.0),
        ("1.4 m/s", walking(1.4, 0.0), 0.0),
        ("5 m/s", walking(5.0, 0.35), 0.0),
    ];
    let mut drawing = styled(name, Vec2::new(column * views.len() as f32, ground + 2.0 * MARGIN));
    drawing.text("title", Vec2::splat(MARGIN), &format!("{name}: {height:.0} cm"));
    drawing.line("cut", Vec2::new(0.0, ground), Vec2::new(column * views.len() as f32, ground));
    for (index, (label, walk, quarter_turns)) in views.into_iter().enumerate() {
        let origin = Vec2::new(column * (index as f32 + 0.5), ground);
        let turn = Quat::from_rotation_y(-quarter_turns * std::f32::consts::FRAC_PI_2);
        let page = |point: IVec2| origin + point.as_vec2() * Vec2::new(0.1, -0.1);
        draw_body(&mut drawing, (character, figure), &character.walk(&walk), &|point| turn * point, &page);
        drawing.text("text", origin + Vec2::new(-8.0, MARGIN), label);
    }
    drawing.finish()
}

/// Each line of a seat's figures, with its class.
pub(crate) fn captions(name: &str, fit: &SeatFit) -> Vec<(&'static str, String)> {
    let verdict = |good: bool| if good { "text good" } else { "text bad" };
    let mut lines = vec![("title", format!("{name}: {}", fit.pose))];
    if let Some(by) = fit.adjusted {
        let [slide, height, _, reach] = by.to_array().map(|metres| (metres * 100.0).round() + 0.0);
        lines.push((
            "text",
            format!("slide {slide:+} cm, height {height:+} cm, recline {:+}°, reach {reach:+} cm", by.recline),
        ));
    }
    lines.extend((fit.lean > 0.0).then(|| ("text", format!("leans {}° off the seat's back", fit.lean))));
    for (limb, target) in &fit.targets {
        let steering =
            target.moving.map(|far| format!(", up to {:.1} mm as it moves", far * 1000.0)).unwrap_or_default();
        let worst = target.distance.max(target.moving.unwrap_or_default());
        lines.push((
            verdict(worst <= TOLERANCE),
            format!("{limb}: {:.1} mm from {}{steering}", target.distance * 1000.0, target.socket),
        ));
    }
    for (joint, angle) in &fit.angles {
        lines.push(match angle.comfort {
            Some([least, most]) => (
                verdict((least..=most).contains(&angle.degrees)),
                format!("{joint}: {}° (comfortable from {least}° to {most}°)", angle.degrees),
            ),
            None => ("text", format!("{joint}: {}°", angle.degrees)),
        });
    }
    lines.extend(
        fit.head_clearance.map(|room| (verdict(room >= 0.0), format!("head clearance: {:.1} cm", room * 100.0))),
    );
    if fit.warnings.is_empty() {
        lines.push(("text good", "fits".to_owned()));
    } else {
        lines.extend(describe_move(fit.move_seat).split("; ").map(|part| ("text bad", part.to_owned())));
    }
    lines
}

/// A panel for each rider, who faces right. `body` is the vehicle's meshes, each with its group.
pub(crate) fn of_seats(
    title: &str,
    riders: &[(Rider, SeatFit)],
    figure: &Figure,
    body: &[(Shell, Option<String>)],
) -> String {
    let mut panels = Vec::new();
    let (mut top, mut width) = (MARGIN, 0.0_f32);
    for (rider, fit) in riders {
        let (name, seat) = rider.vehicle.seats.get_index(rider.seat).expect("a rider has a seat");
        // A millimetre off the seat's middle, where a mirrored body has its seam.
        let back = Quat::from_rotation_y(-seat.facing);
        let view = move |point: Vec3| back * (point - seat.hips.with_y(0.0)) + Vec3::X * 0.0013;
        let groups = rider.groups(0.0);
        let placed = |(shell, group): &(Shell, Option<String>)| {
            let index = group.as_ref().and_then(|name| rider.vehicle.model.groups.get_index_of(name));
            let moved = index.map_or(glam::Affine3A::IDENTITY, |index| groups[index]);
            shell.geometry.positions.iter().map(|point| view(moved.transform_point3(*point))).collect()
        };
        let seen: Vec<Vec<Vec3>> = body.iter().map(placed).collect();
        let triangles = body.iter().zip(&seen).flat_map(|((shell, _), seen)| {
            let is_left = |at: u32| seen[at as usize].x > 0.0;
            let crossed = shell
                .geometry
                .triangles
                .iter()
                .filter(move |&&[a, b, c]| is_left(a) != is_left(b) || is_left(a) != is_left(c));
            crossed.map(|corners| corners.map(|at| seen[at as usize]))
        });
        let lines = cut(triangles);
        let reach = rider.character.rig().height;
        let around = [Vec3::new(0.0, 0.0, -0.4 * reach), Vec3::new(0.0, seat.hips.y + 0.75 * reach, 0.7 * reach)]
            .map(seen_from_the_side);
        let (min, max) =
            lines.iter().flatten().fold((around[0], around[1]), |(min, max), point| (min.min(*point), max.max(*point)));
        let (size, captions) = ((max - min).as_vec2() / 10.0, captions(name, fit));
        let origin = Vec2::new(TEXT_WIDTH - min.x as f32 / 10.0, top + max.y as f32 / 10.0);
        let height = size.y.max(captions.len() as f32 * LINE_HEIGHT);
        panels.push((rider, name, view, lines, captions, origin, top));
        (top, width) = (top + height + 2.0 * MARGIN, width.max(size.x));
    }
    let mut drawing = styled(title, Vec2::new(TEXT_WIDTH + width + MARGIN, top));
    for (rider, name, view, lines, captions, origin, top) in panels {
        let page = |point: IVec2| origin + point.as_vec2() * Vec2::new(0.1, -0.1);
        let at = |point: Vec3| page(seen_from_the_side(view(point)));
        let (seat, (posture, targets)) = (&rider.vehicle.seats[rider.seat], rider.at(0.0));
        drawing.group(name, |drawing| {
            draw_body(drawing, (rider.character, figure), &posture, &view, &page);
            lines.iter().for_each(|line| drawing.polyline("cut", line.iter().copied().map(page)));
            if let Some(roof) = seat.roof(rider.seating.adjustment()).map(|roof| at(posture.hips().with_y(roof))) {
                drawing.line("roof", roof - Vec2::X * 50.0, roof + Vec2::X * 30.0);
            }
            for side in Side::BOTH {
                let (hand, foot) = (targets.hands[side as usize], targets.feet[side as usize]);
                for (target, tip) in
                    [(hand, rider.character.palm(&posture, side)), (foot, rider.character.sole(&posture, side))]
                {
                    let Some(target) = target else { continue };
                    drawing.circle(
                        if tip.distance(target.position) <= TOLERANCE { "good" } else { "bad" },
                        at(target.position),
                        1.5,
                    );
                }
            }
            for (row, (class, text)) in captions.iter().enumerate() {
                drawing.text(class, Vec2::new(MARGIN, top + LINE_HEIGHT * (row as f32 + 0.5)), text);
            }
        });
    }
    drawing.finish()
}
