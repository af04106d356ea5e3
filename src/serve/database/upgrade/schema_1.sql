-- Schema 1, which a new database passes through so that it can take in the folders of format 1.

-- Everyone who has stored something. `likeness` is the same for names that look the same, and
-- `stem` is the likeness of the name without its number.
CREATE TABLE guests (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    likeness TEXT NOT NULL,
    stem TEXT NOT NULL,
    number INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    phrase TEXT
);
CREATE INDEX guests_by_likeness ON guests (likeness);
CREATE INDEX guests_by_stem ON guests (stem, number);

-- SSH keys that have given the pass phrase, or that a guest has moved to with their code.
CREATE TABLE keys (
    key TEXT NOT NULL UNIQUE,
    guest TEXT NOT NULL,
    phrase TEXT
);

-- Settings, tables, puzzle tries and so on, under the names that they have as a player's files.
CREATE TABLE documents (
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (guest, name)
);

-- Each guest's games. `record` is the game's TOML, and `summary` is JSON worked out from it.
-- The host's rows only wait here until they have been written to the host's own folder.
CREATE TABLE games (
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    finished INTEGER NOT NULL,
    summary TEXT,
    record TEXT NOT NULL,
    UNIQUE (guest, name)
);
CREATE INDEX games_by_finished ON games (guest, finished, name);

-- One row for each ranked game in `games`. A higher `merit` is always better.
CREATE TABLE scores (
    guest TEXT NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    contest TEXT NOT NULL,
    score REAL NOT NULL,
    merit REAL NOT NULL,
    date TEXT NOT NULL,
    daily TEXT,
    UNIQUE (guest, name)
);
CREATE INDEX scores_by_merit ON scores (game, contest, merit DESC, date) WHERE daily IS NULL;
CREATE INDEX scores_by_day ON scores (game, daily, score) WHERE daily IS NOT NULL;

CREATE TABLE contests (
    game TEXT NOT NULL,
    id TEXT NOT NULL,
    title TEXT NOT NULL,
    PRIMARY KEY (game, id)
);

-- The open rooms. `record` is TOML, and `summary` is JSON for the list of rooms.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    summary TEXT,
    record TEXT NOT NULL
);

CREATE TABLE room_games (
    room TEXT NOT NULL,
    id TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (room, id)
);

-- The word lists and packs that rooms were opened with, as JSON.
CREATE TABLE host_files (
    id TEXT PRIMARY KEY,
    content TEXT NOT NULL
);

-- Every round that has ended. `unwritten` names a file in results/ that has yet to be written.
CREATE TABLE results (
    round TEXT NOT NULL UNIQUE,
    room TEXT NOT NULL,
    opener TEXT NOT NULL,
    unwritten TEXT,
    csv TEXT NOT NULL
);
CREATE INDEX results_by_room ON results (room, opener);
CREATE INDEX results_to_write ON results (unwritten) WHERE unwritten IS NOT NULL;

-- The teacher's word lists. `id` and `content` are as in `host_files`.
CREATE TABLE lists (
    name TEXT NOT NULL UNIQUE,
    id TEXT NOT NULL,
    content TEXT NOT NULL,
    shared INTEGER NOT NULL
);

CREATE TABLE classes (name TEXT NOT NULL UNIQUE);

CREATE TABLE pupils (
    class TEXT NOT NULL,
    guest TEXT NOT NULL,
    UNIQUE (class, guest)
);

-- A pupil's first go at each word of a class's race. `week` is the date of its Monday.
CREATE TABLE marks (
    class TEXT NOT NULL,
    guest TEXT NOT NULL,
    round TEXT NOT NULL,
    week TEXT NOT NULL,
    word TEXT NOT NULL,
    clue TEXT,
    found INTEGER NOT NULL
);
CREATE INDEX marks_by_guest ON marks (guest, class);
CREATE INDEX marks_by_round ON marks (round);

-- Guests whom the host has removed from the server.
CREATE TABLE banned (guest TEXT PRIMARY KEY);

-- The rating points that guests' first tries have added to each theme's puzzles.
CREATE TABLE theme_corrections (
    theme TEXT PRIMARY KEY,
    points REAL NOT NULL
);
