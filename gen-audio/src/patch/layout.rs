//! An engine's cylinders, from the way a workshop manual lists them.

use std::f32::consts::PI;

use paddock_formats::sound::{
    Cylinder, EngineLayout, MAX_BANKS, MAX_CYLINDERS, MAX_HEADER, MAX_RESONANCES, MAX_STRENGTH, Resonance,
};
use paddock_pipeline::{Diagnostic, Form, Result, Span};

use super::formula::{Names, read_port};
use super::setting::{BANKS, CYLINDERS, FIRING_INTERVALS, FIRING_ORDER, HEADERS, RESONANCES, STRENGTHS, STROKES};
use super::spec::Ports;

/// In metres.
const HEADER: f32 = 0.5;

fn ensure(holds: bool, span: &Span, message: String, hint: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Diagnostic::error(span, message).hint(hint).into()) }
}

fn each_once(numbers: &[usize], count: usize, span: &Span, hint: &str) -> Result<()> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    ensure(sorted.into_iter().eq(1..=count), span, format!("this must list each cylinder from 1 to {count} once"), hint)
}

pub(super) fn read(ports: &Ports) -> Result<EngineLayout> {
    let count = CYLINDERS.required(ports)?;
    let message = format!("an engine has from 1 to {MAX_CYLINDERS} cylinders");
    ensure((1..=MAX_CYLINDERS).contains(&count), &count.span, message, "for more, add a second engine")?;
    let count = count.value;

    let mut strokes = 4;
    if let Some(written) = STROKES.optional(ports)? {
        strokes = written.value;
        let hint = "a rotary fires as a two-stroke does, with a cylinder for each rotor";
        ensure([2, 4].contains(&strokes), &written.span, "an engine has 2 or 4 strokes".to_owned(), hint)?;
    }
    let cycle = PI * f32::from(strokes);

    let mut order: Vec<usize> = (1..=count).collect();
    if let Some(written) = FIRING_ORDER.optional(ports)? {
        each_once(&written, count, &written.span, "a straight six's is `[1, 5, 3, 6, 2, 4]`")?;
        order = written.value;
    }
    let mut intervals = vec![cycle / count as f32; count];
    if let Some(written) = FIRING_INTERVALS.optional(ports)? {
        intervals = written.iter().map(|angle| angle.0).collect();
        let whole = (intervals.iter().sum::<f32>() - cycle).abs() < 0.01 && intervals.iter().all(|gap| *gap >= 0.0);
        let message = format!("there must be {count} intervals that add up to {} degrees", 180 * u32::from(strokes));
        ensure(
            whole && intervals.len() == count,
            &written.span,
            message,
            "each is the angle from one firing to the next",
        )?;
    }
    let mut banks = vec![order.clone()];
    if let Some(written) = BANKS.optional(ports)? {
        let hint = "a bank is the cylinders that share an exhaust: `[[1, 3, 5, 7], [2, 4, 6, 8]]`";
        each_once(&written.concat(), count, &written.span, hint)?;
        ensure(written.len() <= MAX_BANKS, &written.span, format!("an engine has at most {MAX_BANKS} banks"), hint)?;
        banks = written.value;
    }
    let mut headers = vec![HEADER; count];
    if let Some(written) = HEADERS.optional(ports)? {
        headers = match &written.value {
            Form::Scalar(all) | Form::Map(all) => vec![all.0; count],
            Form::List(each) => each.iter().map(|length| length.0).collect(),
        };
        let fit = headers.len() == count && headers.iter().all(|length| (0.0..=MAX_HEADER).contains(length));
        let message = format!("there must be one length, or {count}, of at most {MAX_HEADER} m");
        ensure(fit, &written.span, message, "they go by cylinder number, not by firing order")?;
    }
    let mut strengths = vec![1.0; count];
    if let Some(written) = STRENGTHS.optional(ports)? {
        let fit = written.len() == count && written.iter().all(|strength| (0.0..=MAX_STRENGTH).contains(strength));
        let message = format!("there must be {count} strengths, each from 0 to {MAX_STRENGTH}");
        ensure(fit, &written.span, message, "they go by cylinder number, and 1 is the usual")?;
        strengths = written.value;
    }

    let cylinders = (1..=count).zip(headers).zip(strengths).map(|((number, header), strength)| Cylinder {
        fires_at: order
            .iter()
            .zip(&intervals)
            .take_while(|(other, _)| **other != number)
            .fold(0.0, |sum, (_, gap)| sum + gap),
        bank: banks.iter().position(|bank| bank.contains(&number)).unwrap_or_default(),
        header,
        strength,
    });
    Ok(EngineLayout { strokes, cylinders: cylinders.collect(), resonances: resonances(ports)? })
}

fn resonances(ports: &Ports) -> Result<Vec<Resonance>> {
    let Some(written) = RESONANCES.optional(ports)? else { return Ok(Vec::new()) };
    let message = format!("an engine has at most {MAX_RESONANCES} resonances");
    ensure(written.len() <= MAX_RESONANCES, &written.span, message, "for more, add `bandpass` nodes")?;
    let resonances = written.iter().map(|each| {
        let written = [Some(&each.frequency), Some(&each.gain), each.q.as_ref()];
        let [frequency, gain, q] = std::array::from_fn(|key| -> Result<f32> {
            let port = &Resonance::PORTS[key];
            let signal = written[key].map(|value| read_port(value, port, &Names::new())).transpose()?;
            Ok(signal.and_then(|signal| signal.number()).or(port.default).unwrap_or_default())
        });
        Ok(Resonance { frequency: frequency?, gain: gain?, q: q? })
    });
    resonances.collect()
}
