//! What is chosen before every game: first the mode, and for those who ask, everything else.

mod modes;

use ratatui::layout::{Layout, Rect};
use strum::VariantArray;

use crate::catalogue::Options;
use crate::engine::{Entry, Rival, Row, TextKind, Tone};
use crate::session::Start;
use crate::store::History;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, Fields, FileCheck};

const FORM_COLUMNS: u16 = 54;
const BUTTON_COLUMNS: u16 = 11;

/// The screen on which a new game's options are chosen.
pub(crate) struct SetupScreen {
    options: Box<Options>,
    rows: Vec<Row>,
    fields: Fields,
    /// Whether the whole form is on show, in place of the modes.
    shows_form: bool,
    /// The player's own file, while it is being looked over.
    check: Option<FileCheck<Options>>,
}

impl SetupScreen {
    pub(crate) fn new(options: Box<Options>, context: &Context) -> Self {
        let mut setup = Self {
            rows: options.rows(),
            options,
            fields: Fields::default(),
            shows_form: false,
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
        let [options, uncorrected] = [self.options.clone(), self.options.clone()];
        self.check = Some(FileCheck::new(
            "Is this right?",
            &context.workers,
            move |columns| options.reread(columns),
            move |lines| uncorrected.corrected(lines),
        ));
    }

    /// Changes the mode or the rival. True if the game is to start.
    fn act_on_modes(&mut self, action: Action) -> bool {
        let rivals = Rival::VARIANTS;
        let mut cursor = Cursor(modes::chosen(&self.options));
        match (action, self.options.rival()) {
            (Action::Next, _) => self.shows_form = true,
            (Action::Left, Some(rival)) => self
                .options
                .choose_rival(rivals[(rival as usize + rivals.len() - 1) % rivals.len()]),
            (Action::Right, Some(rival)) => {
                self.options.choose_rival(rival.next().unwrap_or_default())
            }
            _ => {}
        }
        let modes = &self.options.game().guide().modes;
        let starts = cursor.browse(action, modes.len()).is_some();
        // The guide lists only modes that the game has.
        _ = self.options.set_mode(&modes[cursor.0].id);
        self.rows = self.options.rows();
        starts
    }

    fn start(&mut self, context: &mut Context) -> Transition {
        if matches!(self.options.own_file(), Some((_, false))) {
            self.inspect(context);
            return Transition::Stay;
        }
        if !self.shows_form
            && let Some(row) = self.missing_name()
        {
            self.shows_form = true;
            self.fields.go_to(row);
            return context.say(
                Tone::Heading,
                "Who is playing? You can leave a name as it is.",
            );
        }
        Transition::Replace(Route::Play(Start::New(self.options.clone())))
    }

    fn name_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| self.rows[row].text_kind() == Some(TextKind::Name))
    }

    /// The row of the first person who has no name, in a game for several people.
    fn missing_name(&self) -> Option<usize> {
        self.name_rows().nth(1)?;
        self.name_rows().find(|&row| match &self.rows[row].entry {
            Entry::Text { text, .. } => text.is_empty(),
            Entry::Choice { .. } => false,
        })
    }

    fn draw_form(&self, canvas: &mut Canvas, area: Rect) {
        let size = canvas.size;
        let area = area.pad(1, 0).middle(FORM_COLUMNS, area.height);
        let note = |row: &Row| wrapped(Ink::Dim.span(row.note), area.pad(2, 0).width);
        let note_rows = self
            .rows
            .iter()
            .map(|row| note(row).len())
            .max()
            .unwrap_or(0) as u16;
        let room = area.height.saturating_sub(1 + size.tap_rows() + note_rows);
        let roomy = Fields::roomy_rows(size, self.rows.len());
        let form_rows = Fields::rows_within(size, self.rows.len(), room);
        let gap = u16::from(form_rows < room && !size.is_narrow());
        let rows = [
            form_rows,
            u16::from(roomy > room),
            size.tap_rows(),
            gap,
            note_rows,
        ];
        let [mut form, _, button, _, foot] =
            area.layout(&Layout::vertical(rows).flex(Fields::alignment(size)));
        self.fields.draw(canvas, &mut form, &self.rows);
        canvas.button(
            button.pad(2, 0).take_left(BUTTON_COLUMNS),
            Ink::Accent.solid("Start"),
            Action::Start,
        );
        canvas.lines(&mut foot.pad(2, 0), note(&self.rows[self.fields.at()]));
    }

    /// The row that Enter goes to, if a name has just been typed and another is still to come.
    fn next_name(&self) -> Option<usize> {
        self.name_rows()
            .find(|&row| self.fields.is_typing() && row > self.fields.at())
    }
}

impl Screen for SetupScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let game = self.options.game();
        let has_unfinished = !self.shows_form && context.history_loader.in_progress.contains(&game);
        Chrome {
            note: has_unfinished.then(|| Tone::Plain.say("An unfinished game is under Continue.")),
            corner: if self.shows_form {
                "options"
            } else {
                "new game"
            }
            .into(),
            ..Chrome::of_mode(game.guide(), self.options.mode())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(check) = &self.check {
            return check.commands("use it");
        }
        let enter = match self.options.own_file() {
            _ if self.next_name().is_some() => "next",
            Some((_, false)) => "read the file",
            _ => "start",
        };
        let mut commands = vec![Action::Confirm.to(enter)];
        if self.shows_form {
            commands.extend(self.fields.commands(&self.rows));
        } else {
            commands.push(Action::Next.to("options"));
            commands.extend(self.options.rival().map(|_| Keys::LEFT_RIGHT.to("rival")));
            let modes = self.options.game().guide().modes.len();
            if modes > 1 {
                commands.extend([
                    Keys::UP_DOWN.to("mode"),
                    Keys::Digits(modes).to("start that mode"),
                ]);
            }
        }
        if self.options.own_file().is_some() {
            commands.push(Action::INSPECT.to("check the file"));
        }
        commands
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        let player = context
            .store
            .players
            .named_or_present(&self.options.seating().names[0]);
        history.unlock(&mut self.options, player.id);
        self.options.offer_rival(history.next_rival(player.id));
        self.rows = self.options.rows();
    }

    fn paste_lines(&mut self, pasted: &str, context: &mut Context) -> bool {
        self.check
            .as_mut()
            .is_some_and(|check| check.paste(pasted, context))
    }

    fn keeps_esc(&self) -> bool {
        self.check.is_some() || self.shows_form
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
            let closes = action == Action::Back && !check.keeps_esc();
            if let Some(loaded) = check.act(action) {
                // The file was read into a copy, from before the next rival was known.
                let rival = self.options.seating().rival;
                *self.options = loaded.value;
                self.options.offer_rival(rival);
                self.rows = self.options.rows();
                self.check = None;
            }
            if closes {
                self.check = None;
            }
            return Transition::Stay;
        }
        match action {
            Action::INSPECT => self.inspect(context),
            Action::Back => {
                self.shows_form = false;
                self.fields.go_to(0);
            }
            _ if !self.shows_form => {
                if self.act_on_modes(action) {
                    return self.start(context);
                }
            }
            Action::Confirm if let Some(row) = self.next_name() => self.fields.go_to(row),
            Action::Confirm | Action::Start => return self.start(context),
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
        if self.shows_form {
            self.draw_form(canvas, area);
        } else {
            modes::draw(canvas, area, &self.options);
        }
        if let Some(check) = &self.check {
            check.draw(canvas, area);
        }
    }
}
