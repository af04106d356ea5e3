//! The form before every game.

use ratatui::layout::Rect;

use crate::catalogue::{GameId, Options};
use crate::engine::{Row, TextKind};
use crate::session::Start;
use crate::store::History;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Sky, cover, figures_on_sky, headline};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};

use crate::tui::widgets::{Fields, FileCheck};

/// The screen on which a new game's options are chosen.
pub(crate) struct SetupScreen {
    options: Box<Options>,
    rows: Vec<Row>,
    fields: Fields,
    /// The player's own file, while it is being looked over.
    check: Option<FileCheck<Options>>,
}

impl SetupScreen {
    pub(crate) fn new(options: Box<Options>, context: &Context) -> Self {
        let mut setup = Self {
            rows: options.rows(),
            options,
            fields: Fields::default(),
            check: None,
        };
        // A file from the command line is shown first if it could have been read another way.
        if setup.options.own_file().is_some()
            && (!setup.options.notices.is_empty() || setup.options.preview.columns.len() > 1)
        {
            setup.inspect(context);
        }
        setup
    }

    fn inspect(&mut self, context: &Context) {
        let options = self.options.clone();
        self.check = Some(FileCheck::new(
            "Is this right?",
            &context.workers,
            move |columns| options.reread(columns),
        ));
    }

    /// Whether Enter would end a name that has just been typed, with another still to come.
    fn is_between_names(&self) -> bool {
        let later = &self.rows[self.fields.at() + 1..];
        self.fields.is_typing()
            && later
                .iter()
                .any(|row| row.text_kind() == Some(TextKind::Name))
    }

    /// Saves the first name typed for each seat as its default. Later names do not replace it.
    fn remember_names(&mut self, context: &mut Context) {
        let mut names: Vec<String> = (self.options.seating().names.iter().enumerate())
            .map(|(seat, typed)| {
                let known = context
                    .config
                    .names
                    .get(seat)
                    .filter(|known| !known.is_empty());
                crate::text::clean(known.unwrap_or(typed))
            })
            .collect();
        names.truncate(
            names
                .iter()
                .rposition(|name| !name.is_empty())
                .map_or(0, |last| last + 1),
        );
        // A problem with the settings file was reported at the start, and a lost name is harmless.
        _ = context.configure(|config| config.names = names);
    }
}

impl Screen for SetupScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            corner: "new game".into(),
            ..Chrome::of(self.options.game().guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(check) = &self.check {
            return check.commands("use it");
        }
        let enter = match self.options.own_file() {
            _ if self.is_between_names() => "next",
            Some((_, false)) => "read the file",
            _ => "start",
        };
        let mut commands = [
            vec![Action::Confirm.to(enter)],
            self.fields.commands(&self.rows),
        ]
        .concat();
        if self.options.own_file().is_some() {
            commands.push(Action::Inspect.to("check the file"));
        }
        commands
    }

    fn needs(&self) -> Option<Scope> {
        (self.options.game() == GameId::Genz).then_some(Scope::All)
    }

    fn read(&mut self, history: History, _: &mut Context) {
        let game = self.options.game();
        self.options
            .unlock_from_history(&|kind| history.tags(game, kind));
        self.rows = self.options.rows();
    }

    fn keeps_esc(&self) -> bool {
        self.check.is_some()
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if let Some(error) = self.check.as_mut().and_then(FileCheck::poll) {
            self.check = None;
            context.refuse(error);
        }
        Transition::Stay
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let Some(check) = &mut self.check {
            if let Some(loaded) = check.act(action) {
                *self.options = loaded.value;
                self.rows = self.options.rows();
                self.check = None;
            }
            if action == Action::Back {
                self.check = None;
            }
            return Transition::Stay;
        }
        let is_unread = matches!(self.options.own_file(), Some((_, false)));
        match action {
            Action::Confirm if self.is_between_names() => self.fields.go_to(self.fields.at() + 1),
            Action::Inspect => self.inspect(context),
            Action::Confirm | Action::Start if is_unread => self.inspect(context),
            Action::Confirm | Action::Start => {
                self.remember_names(context);
                return Transition::Replace(Route::Play(Start::New(self.options.clone())));
            }
            _ => {
                if let Some(change) = self.fields.act(action, &self.rows) {
                    self.options.change(self.fields.at(), change);
                    self.rows = self.options.rows();
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let whole = area;
        let mut area = area;
        let guide = self.options.game().guide();
        let sky = Sky::of(canvas.shade(Ink::Accent));
        figures_on_sky(
            canvas,
            area.take_left(canvas.size.pick([0, 30, 58, 104])),
            sky,
            &[cover(guide.art)],
        );

        let mut area = area.pad(1, 0);
        let mut note = area.take_bottom(canvas.size.pick([2, 3, 4, 5])).pad(2, 0);
        canvas.paragraph(&mut note, self.rows[self.fields.at()].note, Ink::Dim);
        let rows = self.rows.len() as u16;
        let form = if 2 * rows + 2 <= area.height {
            2 * rows + 2
        } else {
            rows + 3
        };
        let title = area.take_top(area.height.saturating_sub(form) * 2 / 3);
        headline(canvas, title, &guide.name, Ink::Accent);
        let mut area = area.middle(54, form);
        let button = area.take_bottom(2).row(0).pad(2, 0).take_left(11);
        self.fields.draw(canvas, &mut area, &self.rows);
        canvas.line(button, Ink::Accent.solid("   Start   "));
        canvas.target(button, Action::Start);
        if let Some(check) = &self.check {
            check.draw(canvas, whole);
        }
    }
}
