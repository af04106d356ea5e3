//! The form before every game.

use ratatui::layout::Rect;

use super::play::Play;
use crate::catalogue::{Field, Options, with_game};
use crate::engine::Tone;
use crate::store::SavedGame;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::job::Job;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Change, Form, Row, art};

const START: Action = Action::Pick(usize::MAX);

/// A game that a worker has set up, ready to be shown.
type Begun = Box<dyn FnOnce(&mut Context) -> Transition + Send>;

pub(crate) struct Setup {
    options: Options,
    form: Form,
    starting: Option<Job<Result<Begun, String>>>,
}

impl Setup {
    pub(crate) fn new(options: Options, context: &mut Context) -> Self {
        if !options.notices.is_empty() {
            context.say(Tone::Plain, options.notices.join(" "));
        }
        Self { options, form: Form::default(), starting: None }
    }

    /// Starts at once with the same settings and a fresh seed.
    pub(crate) fn again(mut options: Options, context: &Context) -> Self {
        options.seed.clear();
        let mut setup = Self { options, form: Form::default(), starting: None };
        setup.start(context);
        setup
    }

    /// Whether Enter would end a name that has just been typed, with another still to come.
    fn is_between_fields(&self) -> bool {
        let later = &self.options.fields()[self.form.at() + 1..];
        self.form.is_typing() && later.iter().any(|field| matches!(field, Field::Name(_)))
    }

    fn start(&mut self, context: &Context) {
        let mut options = self.options.clone();
        let store = context.store.clone();
        self.starting = Some(Job::start(context, move |watch| {
            let said = options.notices.clone();
            options.load().map_err(|error| error.to_string())?;
            watch.check().map_err(|stopped| stopped.to_string())?;
            with_game!(options.game, G => {
                let saved = SavedGame::<G>::begin(&store, &options, None).map_err(|bad| bad.0)?;
                Ok(Box::new(move |context: &mut Context| {
                    if options.notices != said && !options.notices.is_empty() {
                        context.say(Tone::Plain, options.notices.join(" "));
                    }
                    Transition::replace(Play::new(saved, Some(options), context))
                }) as Begun)
            })
        }));
    }

    /// A seat's first name is offered from then on. A guest's name does not replace it.
    fn remember_names(&self, context: &mut Context) {
        let mut names: Vec<String> = (self.options.names.iter().enumerate())
            .map(|(seat, typed)| {
                let known = context.config.names.get(seat).filter(|known| !known.is_empty());
                crate::text::clean(known.unwrap_or(typed))
            })
            .collect();
        names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        // Any mistake in the settings was reported at the start, and a name is no great loss.
        _ = context.configure(|config| config.names = names);
    }
}

fn rows(options: &Options) -> Vec<Row<'_>> {
    options.fields().into_iter().map(|field| (options.label(field), options.entry(field))).collect()
}

impl Screen for Setup {
    fn chrome(&self, context: &Context) -> Chrome {
        let note = Job::progress(&self.starting, "Setting up", context);
        Chrome { corner: "new game".into(), note, ..Chrome::of(self.options.game.guide()) }
    }

    fn commands(&self) -> Vec<Command> {
        [
            vec![Action::Confirm.to(if self.is_between_fields() { "next" } else { "start" })],
            self.form.commands(&rows(&self.options)),
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let field = self.options.fields()[self.form.at()];
        match action {
            _ if self.starting.is_some() => {}
            Action::Confirm if self.is_between_fields() => self.form.go_to(self.form.at() + 1),
            Action::Confirm | START => {
                self.remember_names(context);
                self.start(context);
            }
            _ => match self.form.act(action, &rows(&self.options)) {
                Some(Change::Choice(chosen)) => self.options.choose(field, chosen),
                Some(Change::Text(text)) => self.options.set_text(field, &text),
                None => {}
            },
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match Job::finish(&mut self.starting) {
            Some(Ok(begun)) => begun(context),
            Some(Err(why)) => context.refuse(why),
            None => Transition::Stay,
        }
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.starting.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let large = area.width >= 118 && area.height >= 30;
        let mut area = if large {
            area.middle(116, 28)
        } else {
            area.pad(1, u16::from(area.height > 20)).middle(84, 22)
        };
        let mut note = area.take_bottom(3);
        note.take_top(1);
        canvas.paragraph(
            &mut note.pad(2, 0),
            self.options.note(self.options.fields()[self.form.at()]),
            Ink::Dim,
        );
        if area.width >= 74 {
            art(canvas, area.take_left(if large { 62 } else { 31 }), self.options.game.guide().art);
        }
        let rows = rows(&self.options);
        let spread = rows.len() as u16 * 2 + 1;
        let mut area = area
            .middle(area.width, if spread <= area.height { spread } else { rows.len() as u16 + 2 });
        let button = area.take_bottom(1).pad(2, 0).take_left(11);
        self.form.draw(canvas, &mut area, &rows);
        canvas.line(button, Ink::Accent.solid("   Start   "));
        canvas.target(button, START);
    }
}
