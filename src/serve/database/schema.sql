-- Schema 2. A change needs a new number in file.rs, and a step under upgrade/.
-- Whatever is someone's refers to `people`, so that deleting them is one cascade.

-- `likeness` is the same for names that look the same, and `stem` is the likeness of the name
-- without its number. `phrase` is the last pass phrase that they gave. Someone who is not kept has
-- stored nothing yet, and is forgotten after they leave. Only the host has a `home_player`, which is
-- their id in `players.toml`.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    likeness TEXT NOT NULL,
    stem TEXT NOT NULL,
    number INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    face INTEGER,
    phrase TEXT,
    is_kept INTEGER NOT NULL DEFAULT 0,
    is_banned INTEGER NOT NULL DEFAULT 0,
    home_player INTEGER
);
CREATE INDEX people_by_likeness ON people (likeness);
CREATE INDEX people_by_stem ON people (stem, number);
CREATE INDEX people_not_kept ON people (id) WHERE NOT is_kept;
CREATE INDEX people_banned ON people (id) WHERE is_banned;

-- The hash of a cookie or of an SSH key, with the last pass phrase that was typed on it.
CREATE TABLE devices (
    key TEXT NOT NULL PRIMARY KEY,
    phrase TEXT
);

-- Who has used each device. `phrase` was in force when they were last let in there, by whatever
-- means. `login` is the likeness of the SSH user name that they came under.
CREATE TABLE device_people (
    device TEXT NOT NULL REFERENCES devices ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    phrase TEXT,
    login TEXT,
    UNIQUE (device, person)
);
CREATE INDEX device_people_by_person ON device_people (person);

-- Settings, tables, puzzle tries and so on, under the names that they have as a player's files.
CREATE TABLE documents (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (person, name)
);

-- Word lists and packs, as JSON.
CREATE TABLE host_files (
    id TEXT NOT NULL PRIMARY KEY,
    content TEXT NOT NULL
);

-- The teacher's word lists.
CREATE TABLE lists (
    name TEXT NOT NULL UNIQUE,
    host_file TEXT NOT NULL REFERENCES host_files,
    is_shared INTEGER NOT NULL
);

-- `link` is the secret in the class's own link.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    link TEXT NOT NULL UNIQUE,
    last_used INTEGER NOT NULL
);

CREATE TABLE pupils (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    UNIQUE (class, person)
);
CREATE INDEX pupils_by_person ON pupils (person);

-- A list that a class has been set: homework if it has a last day, and otherwise a lesson, which has
-- `digits` until it ends. `words` is JSON, in the order of play, and `rules` is Hangman's version.
CREATE TABLE assignments (
    id INTEGER NOT NULL UNIQUE,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    list_name TEXT NOT NULL,
    words TEXT NOT NULL,
    rules INTEGER NOT NULL,
    picture TEXT NOT NULL,
    set_on TEXT NOT NULL,
    last_day TEXT,
    is_closed_early INTEGER NOT NULL,
    digits TEXT UNIQUE,
    is_locked INTEGER NOT NULL
);
CREATE INDEX assignments_by_class ON assignments (class, set_on);

-- One go at an assignment, by a pupil or under a name that the teacher has yet to check. In a
-- lesson, `device` is the one that may play it.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,
    person INTEGER REFERENCES people ON DELETE CASCADE,
    typed_name TEXT,
    device TEXT,
    guesses TEXT NOT NULL DEFAULT '',
    CHECK ((person IS NULL) != (typed_name IS NULL)),
    UNIQUE (assignment, person)
);
CREATE INDEX attempts_by_person ON attempts (person);
CREATE UNIQUE INDEX attempts_by_typed_name ON attempts (assignment, typed_name) WHERE typed_name NOT NULL;

-- The first go at one word. `outcome` is 'found', 'missed', or 'learnt' for missed and found since.
CREATE TABLE marks (
    attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    place INTEGER NOT NULL,
    word TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (attempt, place)
) WITHOUT ROWID;

-- One game at a table, or one race. It outlasts its room, so that its results can be worked out.
-- `file_due` counts the changes that its file in results/ lacks.
CREATE TABLE rounds (
    seed TEXT NOT NULL PRIMARY KEY,
    room_code TEXT NOT NULL,
    number INTEGER NOT NULL,
    opener INTEGER REFERENCES people ON DELETE SET NULL,
    is_filed INTEGER NOT NULL,
    results_file TEXT,
    file_due INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rounds_by_opener ON rounds (opener, room_code);
CREATE INDEX rounds_with_file_due ON rounds (seed) WHERE file_due > 0;

-- The results of a round that an older store had only as CSV. The first line is the heading.
CREATE TABLE result_lines (
    round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE,
    person INTEGER REFERENCES people ON DELETE CASCADE,
    line TEXT NOT NULL
);
CREATE INDEX result_lines_by_round ON result_lines (round);
CREATE INDEX result_lines_by_person ON result_lines (person);

-- Each game once, however many played it. `record` is its TOML, which has names and no ids, and
-- `summary` is JSON worked out from that. `name` is what it is called as a file.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    round TEXT REFERENCES rounds,
    is_finished INTEGER NOT NULL,
    summary TEXT,
    record TEXT NOT NULL
);
CREATE INDEX games_by_name ON games (name);
CREATE INDEX games_by_round ON games (round, name);

-- Whose each game is. `seat` is NULL for someone who keeps a game that they only set up. A room's
-- game enters its players' histories when its round is filed. The host's leaves again once it has
-- been copied to the host's own folder, for the `home_player` who sat down to it.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    seat INTEGER,
    is_in_history INTEGER NOT NULL,
    is_in_results INTEGER NOT NULL DEFAULT 1,
    home_player INTEGER,
    PRIMARY KEY (game, person),
    UNIQUE (game, seat)
);
CREATE INDEX seats_by_person ON seats (person, is_in_history, game);

CREATE TABLE contests (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    title TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);

-- An index of the ranked seats. `kind` is which of the five games, and more `merit` is better.
CREATE TABLE scores (
    game INTEGER NOT NULL,
    person INTEGER NOT NULL,
    kind TEXT NOT NULL,
    contest TEXT NOT NULL,
    score REAL NOT NULL,
    merit REAL NOT NULL,
    date TEXT NOT NULL,
    daily TEXT,
    PRIMARY KEY (game, person),
    FOREIGN KEY (game, person) REFERENCES seats ON DELETE CASCADE,
    FOREIGN KEY (kind, contest) REFERENCES contests
);
CREATE INDEX scores_by_merit ON scores (kind, contest, merit DESC, date) WHERE daily IS NULL;
CREATE INDEX scores_by_day ON scores (kind, daily, score, person) WHERE daily IS NOT NULL;

-- The open rooms. `options` is TOML. `state` and `waiting_for` are worked out from the games, and
-- `active_day` is how many rows `days` had at the last change.
CREATE TABLE rooms (
    code TEXT NOT NULL PRIMARY KEY,
    opener INTEGER REFERENCES people ON DELETE SET NULL,
    options TEXT NOT NULL,
    host_file TEXT REFERENCES host_files,
    round TEXT REFERENCES rounds,
    is_locked INTEGER NOT NULL DEFAULT 0,
    state TEXT,
    waiting_for INTEGER REFERENCES people ON DELETE SET NULL,
    active_day INTEGER NOT NULL DEFAULT 0
);

-- In the order in which they sit. `alias` is what they are called in this room alone.
CREATE TABLE members (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    alias TEXT,
    stand_in TEXT NOT NULL,
    is_removed INTEGER NOT NULL,
    rematch TEXT NOT NULL,
    has_seen_result INTEGER NOT NULL,
    UNIQUE (room, person)
);
CREATE INDEX members_by_person ON members (person);

-- Every date that the server's clock has shown.
CREATE TABLE days (day TEXT NOT NULL PRIMARY KEY);

-- What a deletion has still to do outside its transaction: clear one seat in the host's copy of a
-- game or, in a row with no game, wipe what was deleted from the database's files.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_name TEXT,
    seat INTEGER
);

-- The rating points that guests' first tries have added to each theme's puzzles.
CREATE TABLE theme_corrections (
    theme TEXT NOT NULL PRIMARY KEY,
    points REAL NOT NULL
);
