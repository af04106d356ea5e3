//! `recess simulate`: has bots play many games, and prints the statistics.

use serde_json::{Value, json};

use super::Failure;
use super::args::Simulate;
use super::output::{answer, histogram, table, warn_all, with_progress};
use crate::catalogue::{AnyGame, GameId, Options, Playable, each_game};
use crate::engine::{Bot, MOST_SEATS, Params, Seed, Simulation, Totals};
use crate::games::{genz, hangman, lion, mastermind};
use crate::store::fresh_seed;
use crate::text::commas;

pub(crate) fn run(mut options: Options, args: &Simulate) -> Result<(), Failure> {
    warn_all(&options.notices);
    let game = options.game();
    options.load()?;
    if args.year.is_some() && options.mode() != <&str>::from(genz::Mode::Semester) {
        return Err(Failure::Usage("--year is for genz --mode semester.".into()));
    }
    if args.together && options.mode() != <&str>::from(lion::Mode::Family) {
        return Err(Failure::Usage(
            "--together is for lion --mode family.".into(),
        ));
    }
    if let (AnyGame::Genz(params), Some(year)) = (&mut options.params, args.year) {
        params.year = usize::from(year) - 1;
    }
    match &mut options.params {
        AnyGame::Lion(params) => {
            let named = |id: &String| lion::Path::ALL.into_iter().find(|path| path.id() == id);
            params.paths = args.paths.iter().filter_map(named).collect();
            params.company = args.together.then_some(lion::Company::Together);
        }
        _ if args.paths.is_empty() => {}
        _ => return Err(Failure::Usage("--paths is for lion only.".into())),
    }
    let seed = if options.seed.is_empty() {
        fresh_seed()
    } else {
        Seed::new(&options.seed)
    };
    let totals = each_game!(options.params, params => simulate(params, seed, args))?;
    let mut json =
        json!({"games": totals.games, "wins": totals.wins, "mean_score": totals.mean_scores()});
    let seat = |(seat, (&wins, score)): (usize, (&usize, f64))| {
        let bot = args.bots[seat.min(args.bots.len() - 1)].clone();
        [
            (seat + 1).to_string(),
            bot,
            commas(wins),
            format!("{:.2}%", wins as f64 * 100.0 / totals.games as f64),
            format!("{score:.3}"),
        ]
    };
    let mut lines = vec![
        format!(
            "{}: {}",
            game.name(),
            crate::text::count(totals.games, "game")
        ),
        String::new(),
    ];
    lines.extend(table(
        ["Seat", "Bot", "Wins", "Rate", "Mean score"],
        totals
            .wins
            .iter()
            .zip(totals.mean_scores())
            .enumerate()
            .map(seat),
    ));
    let seen = |kind: &str, name: &str| {
        totals
            .tagged(kind)
            .find(|(other, _)| *other == name)
            .map_or(0, |(_, count)| count.seen)
    };
    match game {
        GameId::Genz => {
            let endings =
                genz::Ending::ALL.map(|ending| (ending.id(), seen(genz::ENDING, ending.id())));
            let activities = genz::Plan::second_activities()
                .flatten()
                .map(|activity| (activity.id(), seen(genz::ACTIVITY, activity.id())));
            for (key, heading, counts) in [
                ("endings", "Ending", Vec::from(endings)),
                ("activities", "Activity", activities.collect()),
            ] {
                json[key] = counts.iter().copied().collect();
                lines.extend(histogram(heading, counts));
            }
            if totals.tagged(genz::PLAN_REPEATS).next().is_some() {
                let repeats = totals.percentile(genz::PLAN_REPEATS, 50);
                json["median_plan_repeats"] = repeats.into();
                lines.extend([
                    String::new(),
                    format!(
                        "In the median game, the commonest plan is used on {}.",
                        crate::text::count(repeats, "day")
                    ),
                ]);
            }
            let offers = |name: &str| seen(genz::OFFER, name) as f64;
            let taken = totals.tagged(genz::OFFER).map(|(name, _)| {
                (
                    name.to_owned(),
                    seen(genz::PERK, name) as f64 / offers(name),
                )
            });
            rates(
                &mut json,
                &mut lines,
                "win_rate_by_student",
                ["Student", "Wins"],
                win_rates(&totals, genz::STUDENT),
            );
            rates(
                &mut json,
                &mut lines,
                "take_rate_by_perk",
                ["Perk", "Taken"],
                taken.collect(),
            );
            rates(
                &mut json,
                &mut lines,
                "win_rate_by_ambition",
                ["Ambition", "Wins"],
                win_rates(&totals, genz::AMBITION),
            );
            for (key, heading, kind) in [
                ("favourites", "Favourite activity", genz::FAVOURITE),
                ("epilogues", "Story and ending", genz::EPILOGUE),
            ] {
                let shares = totals.tagged(kind).map(|(name, count)| {
                    (name.to_owned(), count.seen as f64 / totals.games as f64)
                });
                rates(
                    &mut json,
                    &mut lines,
                    key,
                    [heading, "Games"],
                    shares.collect(),
                );
            }
        }
        GameId::Lion => {
            json["spins_p99"] = totals.percentile(lion::SPINS, 99).into();
            lines.extend([
                String::new(),
                format!("99% of players finish within {} spins.", json["spins_p99"]),
            ]);
            for (kind, heading) in [
                (lion::PATH, "Path"),
                (lion::LION, "Character"),
                (lion::ADVISOR, "First advisor"),
            ] {
                let key = format!("win_rate_by_{kind}");
                json[&key] = json!({});
                rates(
                    &mut json,
                    &mut lines,
                    &key,
                    [heading, "Wins"],
                    win_rates(&totals, kind),
                );
            }
        }
        GameId::Hangman => lines.extend(histogram("Misses", totals.histogram(hangman::MISSES))),
        GameId::Mastermind => {
            lines.extend(histogram("Guesses", totals.histogram(mastermind::GUESSES)))
        }
        _ => {}
    }
    answer(args.format, json, || lines)
}

fn win_rates(totals: &Totals, kind: &str) -> Vec<(String, f64)> {
    totals
        .tagged(kind)
        .map(|(name, count)| (name.to_owned(), count.won as f64 / count.seen as f64))
        .collect()
}

/// Adds a table of rates to both the JSON and the text, unless it is empty.
fn rates(
    json: &mut Value,
    lines: &mut Vec<String>,
    key: &str,
    headings: [&str; 2],
    rates: Vec<(String, f64)>,
) {
    if !rates.is_empty() {
        json[key] = rates.iter().cloned().collect();
        lines.push(String::new());
        lines.extend(table(
            headings,
            rates
                .into_iter()
                .map(|(name, rate)| [name, format!("{:.2}%", rate * 100.0)]),
        ));
    }
}

fn simulate<G: Playable>(
    mut params: impl Params<Game = G>,
    seed: Seed,
    args: &Simulate,
) -> Result<Totals, Failure> {
    let wanted = args.bots.len().max(args.paths.len());
    let seating = params.seating();
    seating.count = seating.count.max(wanted).min(MOST_SEATS);
    seating.bots_only = true;
    let seats = params.seats();
    if wanted > seats {
        return Err(Failure::Usage(format!(
            "This game has room for {} here.",
            crate::text::count(seats, "bot")
        )));
    }
    let named = |name: &String| {
        Bot::<G>::named(name).ok_or_else(|| {
            Failure::Usage(format!(
                "{} has no bot \"{name}\". Try random, casual, expert, or rival:1 to rival:6.",
                G::GAME.name()
            ))
        })
    };
    let bots: Vec<Bot<G>> = (0..seats)
        .map(|seat| named(&args.bots[seat.min(args.bots.len() - 1)]))
        .collect::<Result<_, _>>()?;
    let refused = |bad: crate::engine::BadSetup| {
        if params.is_custom() {
            Failure::Data(bad.0)
        } else {
            Failure::Usage(bad.0)
        }
    };
    let first = params.setup(&seed).map_err(refused)?;
    let setup = |seed: &Seed| params.reseed(&first, seed);
    let simulation = Simulation {
        setup: &setup,
        bots: &bots,
        seed,
        games: args.games as usize,
    };
    with_progress(|control| simulation.run(rayon::current_num_threads(), control)).map_err(refused)
}
