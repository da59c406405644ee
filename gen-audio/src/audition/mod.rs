//! `audition`: a sound played live under the keyboard, and swapped for its new self whenever its recipe is saved.

mod controls;
mod deck;
mod recording;
mod rival;
mod screen;
mod session;
#[cfg(test)]
mod tests;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use paddock_pipeline::{Diagnostic, Diagnostics, Result};
use paddock_synth::device::{self, Change, Playing, Speaker};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

use self::controls::Request;
use self::screen::{RECENT, View};
use self::session::Session;
use crate::cli::{Source, parse_seconds};
use crate::spectrum::Analyser;
use crate::{interrupt, wav};

const FRAME: Duration = Duration::from_millis(16);

#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    /// The sound's recipe. `--set` holds one of its inputs, or overrides a `let`
    #[arg(required_unless_present = "list_devices")]
    sound: Option<String>,
    /// The device's name, or a part of it [default: the system's own choice]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// Name the devices, and stop
    #[arg(long)]
    list_devices: bool,
    /// What the key `c` switches to, at the same revs and loudness: a recording, or a git revision [default: HEAD]
    #[arg(long, value_name = "RECORDING|REVISION")]
    against: Option<String>,
    /// Record all that is played
    #[arg(long, value_name = "WAV")]
    record: Option<PathBuf>,
    /// Stop after this long
    #[arg(long, value_parser = |text: &str| parse_seconds(text, 0.0, 1e6))]
    seconds: Option<f64>,
    /// The most sound to queue, in milliseconds. Raise it if a busy machine crackles
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u64).range(2..=2000))]
    buffer: u64,
}

pub(crate) fn run(args: &Args, source: &Source) -> Result<()> {
    let Some(name) = args.sound.as_ref().filter(|_| !args.list_devices) else {
        let names = device::names();
        source.args.print(&names, &names.join("\n"));
        return Ok(());
    };
    let began = SystemTime::now();
    let (sound, held, read) = source.load(name).finish()?;
    args.record.iter().try_for_each(|path| source.writer(&read).check(path, wav::NAMED))?;
    let no_device = |error: device::Error| -> Diagnostics {
        let hint = format!("to hear it from a file, run `paddock audio render {name} --sweep -o {name}.wav`");
        Diagnostic::failure(error).hint(hint).into()
    };
    let speaker = Speaker::open(args.device.as_deref(), Duration::from_millis(args.buffer)).map_err(no_device)?;
    let (device, rate) = (Change::Moved(speaker.name()), speaker.rate());
    let (mut session, mut deck) = Session::new(source, name, (sound, held), (read, began), rate)?;
    args.against.iter().try_for_each(|against| session.compare_with(against))?;
    args.record.clone().map_or(Ok(()), |path| session.record(path, wav::NAMED))?;
    let playing = speaker.play(move |frames| deck.render(frames)).map_err(no_device)?;

    let mut screen = None;
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        let terminal = ratatui::try_init().map_err(terminal_failed)?;
        screen = Some(Screen { terminal, sound: name.clone(), device, rate, analyser: Analyser::new(RECENT, rate) });
    } else {
        eprintln!(
            "{}. This is not a terminal, so there is no screen and there are no keys.",
            title(name, &device, rate)
        );
    }
    play(&mut session, &playing, screen, args.seconds).and(session.end_recording())
}

fn title(sound: &str, device: &Change, rate: u32) -> String {
    let device = if let Change::Moved(name) = device { name } else { "no device" };
    format!("Playing `{sound}` on {device} at {rate} Hz")
}

fn terminal_failed(cause: std::io::Error) -> Diagnostics {
    Diagnostic::failure(format!("cannot use the terminal: {cause}")).into()
}

fn play(session: &mut Session, playing: &Playing, mut screen: Option<Screen>, seconds: Option<f64>) -> Result<()> {
    // So that a recording is finished. On the screen, Ctrl-C is a key and no signal.
    let is_interrupted = interrupt::catch()?;
    let (start, mut before) = (Instant::now(), Duration::ZERO);
    while seconds.is_none_or(|seconds| before.as_secs_f64() < seconds) && !is_interrupted() {
        if let Some(change) = playing.change() {
            session.news = Some(Ok(change.to_string()));
            screen.iter_mut().for_each(|screen| screen.device = change.clone());
        }
        if let Some(screen) = &mut screen {
            if !screen.frame(session).map_err(terminal_failed)? {
                break;
            }
        } else {
            session.news.take().inspect(|(Ok(news) | Err(news))| eprintln!("{}", news.trim_end()));
            std::thread::sleep(FRAME);
        }
        let now = start.elapsed();
        session.step((now - std::mem::replace(&mut before, now)).as_secs_f32())?;
    }
    Ok(())
}

/// The terminal, which is put back as it was when this is dropped.
struct Screen {
    terminal: DefaultTerminal,
    sound: String,
    device: Change,
    rate: u32,
    analyser: Analyser,
}

impl Screen {
    /// Draws, and takes keys for one frame. `false` means quit.
    fn frame(&mut self, session: &mut Session) -> std::io::Result<bool> {
        let rival = session.rival.as_ref().filter(|rival| rival.is_heard);
        let title = title(rival.map_or(&self.sound, |rival| &rival.name), &self.device, self.rate);
        let view = View {
            title: format!("{title}{}", if session.recording.is_some() { "  ● recording" } else { "" }),
            controls: &session.controls,
            recent: &session.recent,
            analyser: &self.analyser,
            message: session.news.as_ref().map_or("Save the recipe to hear the change.", |(Ok(news) | Err(news))| news),
            failed: matches!(session.news, Some(Err(_))),
        };
        self.terminal.draw(|frame| view.draw(frame))?;
        let end = Instant::now() + FRAME;
        while event::poll(end.saturating_duration_since(Instant::now()))? {
            let Some(key) = event::read()?.as_key_event().filter(|key| !key.is_release()) else { continue };
            let request = match key.code {
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => Some(Request::Quit),
                KeyCode::Char(letter) => session.controls.press(KeyCode::Char(letter.to_ascii_lowercase())),
                other => session.controls.press(other),
            };
            match request {
                Some(Request::Quit) => return Ok(false),
                Some(Request::Compare) => session.switch(),
                Some(Request::Record) => session.toggle_recording(),
                Some(Request::Replay) => session.replay = true,
                None => {}
            }
        }
        Ok(true)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        ratatui::restore();
    }
}
