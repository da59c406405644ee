use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::units::{Angle, Decibels, Frequency, Length, Rpm, Speed, Stiffness, Torque};
use super::{Form, Named, OneOf, Pairs, Recipe};
use crate::{Result, Spanned, Term, random};

#[derive(Deserialize)]
struct Holder<T> {
    value: T,
}

const LETS: &str = "kind: prop\nlet: { beltline: 88 cm, arch: beltline - 26 cm, sides: 4, words: [a, b] }\n";

fn read<T: DeserializeOwned>(value: &str) -> Result<T> {
    Recipe::parse("test", &format!("{LETS}value: {value}\n"))?.decode::<Holder<T>>().map(|holder| holder.value)
}

fn refusal<T: DeserializeOwned>(value: &str) -> String {
    read::<T>(value).err().unwrap_or_else(|| panic!("`{value}` was accepted")).to_string()
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Solid {
    Ball { radius: Length },
    Rod(Length),
    Dot,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Finish {
    material: String,
}

#[test]
fn arithmetic_has_the_usual_precedence_and_converts_units() {
    let near =
        |found: f32, expected: f32| assert!((found - expected).abs() < 1e-5 * expected.abs(), "{found} {expected}");
    let lengths = [
        ("arch + 2 * 4 cm", 0.70),
        ("\"1.5\"", 1.5),
        ("4cm/2", 0.02),
        ("-2^2 * 1 M", -4.0),
        ("2^3^2 * 1 mm", 0.512),
        ("1 m - 2 m - 3 m", -4.0),
        ("max(0, arch, 1 ft)", 0.62),
        ("hypot(3 m, 4 m) * cos(60 deg)", 2.5),
        ("sqrt(9 m2)", 3.0),
        ("1_000 mm * 50%", 0.5),
        ("1e-2 km", 10.0),
        ("36 km/h * 2 s", 20.0),
        ("lerp(1 m, 2 m, 25 %)", 1.25),
        ("$arch", 0.62),
    ];
    for (text, metres) in lengths {
        near(read::<Length>(text).unwrap().0, metres);
    }
    near(read::<Angle>("360 / sides").unwrap().0, std::f32::consts::FRAC_PI_2);
    near(read::<Angle>("atan2(1 m, 100 cm)").unwrap().0, std::f32::consts::FRAC_PI_4);
    near(read::<Speed>("70 mph").unwrap().0, 31.2928);
    near(read::<Rpm>("1 turn/s").unwrap().0, 60.0);
    near(read::<Frequency>("22/s").unwrap().0, 22.0);
    near(read::<Stiffness>("45 N/mm").unwrap().0, 45_000.0);
    near(read::<Torque>("2 kN * 50 cm").unwrap().0, 1000.0);
    near(read::<Decibels>("-6 dB").unwrap().0, -6.0);
    assert_eq!(read::<u8>("0.3 m / 10 cm").unwrap(), 3);
}

#[test]
fn bad_numbers_are_refused_with_their_cause() {
    let cases = [
        ("beltline - 4", "a unit, such as `m`"),
        ("beltline - sides", "--> test.yaml:2:"),
        ("3 kg", "expected a length, found a mass"),
        ("arch / beltline", "found a number with no unit"),
        ("beltlin", "did you mean `beltline`?"),
        ("4 cn", "did you mean `cm`?"),
        ("sides cm", "only straight after a number"),
        (".nan", "not a finite number"),
        ("sqrt(-1)", "NaN"),
        ("1 m / (sides - 4)", "divides by zero"),
        ("1 m / 0", "keep it above zero with `max`"),
        ("1e99", "larger than"),
        ("1,5", "decimals with a point"),
        ("sin(90)", "takes an angle"),
        ("mix(1, 2)", "unknown function"),
        ("clamp(1, 2)", "clamp(x, low, high)"),
        ("[max(1 m, 2 m)]", "quote this"),
        ("#ff8800", "quote it"),
        ("{ a: 1,5 }", "decimals with a point"),
        ("{ 1.5: a, 1.50: b }", "given twice"),
        ("\n\t- 1", "tab"),
        ("1\nnext:\u{a0}2\nlast: 3", "no-break space"),
        ("\n\u{a0}\u{a0}inner: 2", "no-break space"),
        ("1\n```\n", "remove the lines"),
        ("", "found nothing"),
        (&"(".repeat(5000), "levels of brackets"),
        (&"1+".repeat(5000), "operators"),
        (&format!("{}{}", "[".repeat(100), "]".repeat(100)), "nested more than"),
    ];
    for (text, cause) in cases {
        let message = refusal::<Length>(text);
        assert!(message.contains(cause) && message.contains("--> test.yaml:"), "{message}");
    }
}

#[test]
fn a_comma_between_digits_is_refused_only_among_spaced_ones() {
    assert_eq!(
        read::<Vec<Vec<u8>>>("[[1,5], [1,5,3], [1,5,3, 6,2,4]]").unwrap().concat(),
        [1, 5, 1, 5, 3, 1, 5, 3, 6, 2, 4]
    );
    for list in ["[0, 1,5]", "[3,7, 2,5]", "[0,5 m, 1 m]"] {
        assert!(refusal::<Vec<Length>>(list).contains("a comma splits this number"), "{list}");
    }
}

#[test]
fn a_list_that_is_too_long_is_blamed_on_decimal_commas_only_if_it_may_have_them() {
    for (list, is_blamed) in [("[0,1,5]", true), ("[0,5,1,5]", true), ("[0, 1, 5]", false), ("[1]", false)] {
        let message = refusal::<[Length; 2]>(list);
        assert!(message.contains("expected a list of 2"), "{message}");
        assert_eq!(message.contains("decimals with a point"), is_blamed, "{message}");
    }
}

#[test]
fn scalars_keep_their_text() {
    assert_eq!(
        read::<Vec<String>>("[000000, 1.10, y, 'null', $$x, $5]").unwrap(),
        ["000000", "1.10", "y", "null", "$x", "$5"]
    );
    assert_eq!(read::<Vec<String>>("$words").unwrap(), ["a", "b"]);
}

#[test]
fn places_are_right_after_letters_of_several_bytes() {
    assert_eq!(read::<Named<Spanned<String>>>("{ Nürburgring: 鈴鹿, b: here }").unwrap()["b"].span.text(), "here");
}

#[test]
fn repeat_numbers_its_copies_and_counts_from_zero() {
    let posts: Named<Holder<f32>> =
        read("{ post: { repeat: sides - 1, let: { at: index / count }, value: at * 3 } }").unwrap();
    let posts: Vec<_> = posts.iter().map(|(name, post)| (name.as_str(), post.value)).collect();
    assert_eq!(posts, [("post_1", 0.0), ("post_2", 1.0), ("post_3", 2.0)]);
    let grid: Named<Holder<u8>> = read("{ seat: { repeat: { row: 2, place: 3 }, value: row * 10 + place } }").unwrap();
    assert_eq!((grid.len(), grid["seat_2_3"].value), (6, 12));
    assert!(refusal::<Vec<Holder<u8>>>("[{ repeat: 1e9, value: 1 }]").contains("more than 100000 copies"));
    let nested = "[{ repeat: 1000, value: [{ repeat: 1000, value: 1 }] }]";
    assert!(refusal::<Vec<Holder<Vec<Holder<u8>>>>>(nested).contains("more than 100000 copies"));
}

#[test]
fn a_variant_is_a_key_or_a_word() {
    let part: OneOf<Solid, Finish> = read("{ material: paint, ball: { radius: 5 cm } }").unwrap();
    assert_eq!((part.variant, &*part.rest.material), (Solid::Ball { radius: Length(0.05) }, "paint"));
    assert_eq!(read::<OneOf<Option<Solid>, Finish>>("{ material: paint }").unwrap().variant, None);
    assert_eq!(read::<Vec<Solid>>("[Dot, { rod: 2 }]").unwrap(), [Solid::Dot, Solid::Rod(Length(2.0))]);
    assert!(refusal::<OneOf<Solid, Finish>>("{ rod: 1, dot: , material: a }").contains("cannot both be given"));
    assert!(refusal::<OneOf<Solid, Finish>>("{ material: a }").contains("needs one of `ball`, `rod`, `dot`"));
    assert!(refusal::<Solid>("ball").contains("`radius` is missing"));
    let curve: Form<f32, Vec<f32>, Pairs<Rpm, Torque>> = read("{ 1000 rpm: 300 Nm }").unwrap();
    assert_eq!(curve, Form::Map(Pairs(vec![(Rpm(1000.0), Torque(300.0))])));
}

#[test]
fn every_fault_is_reported_once_and_none_twice() {
    let parts = "
  a: { bal: { radius: 1 }, material: x }
  b: { ball: { radius: 1 kg }, materiel: x }
  c: { rod: nope }
  d: { rod: 1, material: [x] }
  e: { repeat: 9, ball: { radios: 1 }, material: x }";
    let errors = read::<Named<OneOf<Solid, Finish>>>(parts).unwrap_err();
    let mut messages: Vec<&str> = errors.iter().map(|error| error.message()).collect();
    messages.sort_unstable();
    let expected = [
        "`material` is missing here",
        "expected a length, found a mass",
        "expected text, found a list of 1",
        "unknown key `bal`",
        "unknown key `materiel`",
        "unknown key `radios`",
        "unknown name `nope`",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn a_cycle_is_one_error_however_it_is_reached() {
    let recipe = Recipe::parse("test", "kind: prop\nlet: { a: b + 1, b: c, c: a }\nvalue: [c, b]").unwrap();
    let errors = recipe.decode::<Holder<Vec<f32>>>().err().unwrap();
    assert_eq!(
        errors.iter().map(|error| error.message()).collect::<Vec<_>>(),
        ["`a` depends on itself: a -> b -> c -> a"]
    );
    assert_eq!(recipe.lint_lets(), errors);
}

#[test]
fn aliases_and_lets_cannot_multiply_without_bound() {
    let doubling = |line: fn(usize) -> String| (1..60).map(line).collect::<String>();
    let aliases = doubling(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    let refused = Recipe::parse("test", &format!("a0: &a0 1\n{aliases}")).err().unwrap();
    assert!(refused.to_string().contains("more than 2000000 values"));
    let lets = doubling(|n| format!("  a{n}: (a{0} + a{0}) / 2\n", n - 1));
    let recipe =
        |first: &str| Recipe::parse("test", &format!("kind: sound\nlet:\n  a0: {first}\n{lets}value: a59")).unwrap();
    assert_eq!(recipe("7").decode::<Holder<f32>>().unwrap().value, 7.0);
    assert!(recipe("rpm").decode::<Holder<super::Node>>().unwrap().value.expression().is_err());
}

#[test]
fn a_signal_keeps_its_unknown_names() {
    let Term::Binary(_, gain, input) = read::<super::Node>("-20 dB * engine.left").unwrap().expression().unwrap().term
    else {
        panic!("not a product");
    };
    assert!(matches!(gain.term, Term::Constant(gain) if (gain.signal() - 0.1).abs() < 1e-12));
    assert!(matches!(input.term, Term::Name(name) if name == "engine.left"));
}

#[test]
fn any_text_gives_a_finite_number_or_a_message() {
    let pieces: Vec<&str> =
        "1|0|.5|1e9| |m|cm|deg|°|/|*|^|-|+|(|)|,|max|sqrt|arch|$|é|%|[|]|{|}|: |'|\"|#|&a |*a|\n|  "
            .split('|')
            .collect();
    let mut random = random::seeded("expressions");
    let mut accepted = 0;
    for _ in 0..5000 {
        let text: String = (0..random.random_range(1..8)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        match read::<Length>(&text) {
            Ok(length) => {
                assert!(length.0.is_finite(), "{text}");
                accepted += 1;
            }
            Err(errors) => assert!(errors.to_string().contains("--> test.yaml:"), "{text}: {errors}"),
        }
    }
    assert!(accepted > 100);
}

fn with_lets<T: DeserializeOwned>(lets: &str, rest: &str) -> Result<T> {
    Recipe::parse("test", &format!("kind: prop\nlet: {lets}\n{rest}\n"))?.decode::<Holder<T>>().map(|it| it.value)
}

#[test]
fn a_condition_is_one_or_zero_and_chooses_what_is_there() {
    let lets = "{ drive: Front, same: $drive, doors: 2 + 2, length: 4 m, wing: false }";
    for (condition, holds) in [
        ("same is front", true),
        ("drive is not front", false),
        ("doors is 4 and length > 390 cm", true),
        ("doors is 2 or wing", false),
        ("wing or doors <= 4 and length >= 4 m", true),
        ("if(length < 4 m, 1, 0)", false),
    ] {
        assert_eq!(with_lets::<f32>(lets, &format!("value: {condition}")).unwrap(), f32::from(holds), "{condition}");
        let parts = format!("value:\n  a: {{ material: x }}\n  b:\n    if: {condition}\n    material: y");
        assert_eq!(with_lets::<Named<Finish>>(lets, &parts).unwrap().len(), 1 + usize::from(holds));
    }
    let copies =
        with_lets::<Named<Finish>>(lets, "value: { a: { repeat: 3, if: index is not 1, material: x } }").unwrap();
    assert_eq!(copies.keys().map(|name| name.as_str()).collect::<Vec<_>>(), ["a_1", "a_3"]);
    assert!(with_lets::<f32>(lets, "value: length > 4 kg").unwrap_err().to_string().contains("a mass"));
    assert!(with_lets::<Named<Finish>>(lets, "value: { if: { material: x } }").unwrap().contains_key("if"));
}

#[test]
fn a_match_goes_by_a_word_or_a_number_and_cannot_go_round_for_ever() {
    let lets = "{ fuel: diesel, big: 3 > 2, top: { match: fuel, petrol: 7, else: { match: big, 0: 4, 1: 5 } },
  note: { match: fuel, petrol: six, diesel: $fuel }, wrong: { match: fuel, petrol: 1 }, a: { match: b, 1: 1 }, b: a + 1 }";
    assert_eq!(with_lets::<f32>(lets, "value: top + 1").unwrap(), 6.0);
    assert_eq!(with_lets::<String>(lets, "value: $note").unwrap(), "diesel");
    for (name, cause) in [("wrong", "unknown choice of `fuel` `diesel`"), ("a", "depends on itself")] {
        let message = with_lets::<f32>(lets, &format!("value: {name}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(with_lets::<String>("{ a: { match: a, x: y } }", "value: $a").is_err());
}

#[test]
fn a_tyres_size_is_read_however_it_is_marked() {
    for (sizes, millimetres) in [
        (&["225/45R17", "225/45 R17", "P225/45ZR17 91W", "225/45-17", "lt225/45r17c"][..], [225.0, 317.15, 215.9]),
        (&["305/720R18", "305/720-18"], [305.0, 360.0, 228.6]),
        (&["7.0/22.0-13", "22x7-13"], [177.8, 279.4, 165.1]),
        (&["185R14", "185 R14C 102/100R", "185 SR 14"], [185.0, 329.5, 177.8]),
        (&["5.20-10"], [132.08, 259.08, 127.0]),
        (&["31x10.5R15", "31 X 10.50-15"], [266.7, 393.7, 190.5]),
    ] {
        for size in sizes {
            let list = "value: [tyre_width(size), tyre_radius(size), rim_radius(size)]";
            let read = with_lets::<[Length; 3]>(&format!("{{ size: {size} }}"), list).unwrap();
            assert!(
                read.iter().zip(millimetres).all(|(read, mm)| (read.0 * 1e3 - mm).abs() < 0.01),
                "{size}: {read:?}"
            );
        }
    }
    assert!(with_lets::<Length>("{ size: 225/45 }", "value: tyre_width(size)").is_err());
}

#[test]
fn torque_is_read_as_a_brochure_spells_it() {
    for unit in ["lbft", "lb ft", "lb-ft", "LB-FT", "ft-lb", "ft-lbs"] {
        let read = with_lets::<f32>("{}", &format!("value: 100 {unit} / 1 Nm")).unwrap();
        assert!((read - 135.58).abs() < 0.01, "{unit}: {read}");
    }
}

#[test]
fn a_digest_changes_with_all_that_a_part_could_come_to_and_with_nothing_else() {
    const TEXT: &str = "kind: prop\nlet: { a: 1 m, b: a * 2, c: 3, d: $e, e: red }\nlimits: { c: { range: [0, 5] } }
parts: { x: { size: b, paint: $d } }\nmotion: { mass: c }";
    let digest = |from: &str, to: &str| {
        assert!(TEXT.contains(from));
        let recipe = crate::Recipe::parse("a", &TEXT.replace(from, to)).unwrap();
        recipe.without(&["motion"]).ok().map(|part| *part.digest())
    };
    for (from, to) in [("c: 3", "c: 4"), ("mass: c", "mass: a"), ("parts:", "# More lines\n\nparts:"), ("{ x", "{  x")]
    {
        assert_eq!(digest(from, to), digest("", ""), "{to}");
    }
    for (from, to) in
        [("1 m", "2 m"), ("a * 2", "c * 2"), ("red", "blue"), ("x:", "y:"), ("b,", "[b],"), ("c: 3", "c: 6")]
    {
        assert_ne!(digest(from, to), digest("", ""), "{to}");
    }
}
