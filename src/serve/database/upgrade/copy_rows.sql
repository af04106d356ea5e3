-- The rows of schema 1 that need only new ids.

-- A key may have been moved to another guest, but a guest's own id is always theirs.
INSERT OR IGNORE INTO old_ids SELECT key, person FROM old_keys JOIN old_ids ON id = guest;

INSERT INTO devices SELECT key, phrase FROM old_keys;
INSERT OR IGNORE INTO devices SELECT id, NULL FROM old_guests WHERE id != 'host';
INSERT INTO device_people (device, person, phrase)
SELECT key, person, phrase FROM old_keys JOIN old_ids ON id = guest;
INSERT OR IGNORE INTO device_people (device, person)
SELECT id, person FROM old_guests JOIN old_ids USING (id) WHERE id != 'host';

UPDATE people SET is_banned = 1 WHERE id IN (SELECT person FROM old_banned JOIN old_ids ON id = guest);

-- Reviews are a cache, and have other people's names in them.
INSERT OR IGNORE INTO documents
SELECT person, name, text FROM old_documents JOIN old_ids ON id = guest WHERE name NOT LIKE 'reviews-%';

INSERT INTO host_files SELECT id, content FROM old_host_files;
INSERT OR IGNORE INTO host_files SELECT id, content FROM old_lists;
INSERT INTO lists SELECT name, id, shared FROM old_lists ORDER BY rowid;

INSERT INTO classes SELECT rowid, name, lower(hex(randomblob(8))), rowid FROM old_classes;
INSERT OR IGNORE INTO pupils
SELECT classes.id, person FROM old_pupils JOIN old_ids ON old_ids.id = guest JOIN classes ON name = class;

INSERT INTO theme_corrections SELECT theme, points FROM old_theme_corrections;
