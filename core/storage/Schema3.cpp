#include "core/storage/Schema.h"

namespace warledger::format::schema {

// Tables that lose a column are made afresh, since the text that DROP COLUMN leaves is SQLite's to choose. Their old
// rows stay in temporary tables, from which Upgrade.cpp makes the dated rows.
const char* const datedFacts = R"(
CREATE TEMP TABLE oldArmies AS SELECT * FROM armies;
DROP TABLE armies;
CREATE TABLE armies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    colour TEXT NOT NULL,
    morale INTEGER NOT NULL,
    notes TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    roughStrength INTEGER NOT NULL,
    pace REAL,
    options TEXT NOT NULL,
    arms TEXT,
    picture BLOB
) STRICT;
INSERT INTO armies
    SELECT id, name, colour, morale, notes, hidden, roughStrength, pace, options, arms, picture FROM oldArmies;

CREATE TEMP TABLE oldPlaces AS SELECT * FROM places;
DROP TABLE places;
CREATE TABLE places (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    onMap INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    hidden INTEGER NOT NULL
) STRICT;
INSERT INTO places SELECT id, name, onMap, x, y, hidden FROM oldPlaces;

CREATE TEMP TABLE oldSightings AS SELECT * FROM sightings;
DROP TABLE sightings;
CREATE TABLE sightings (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    place INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED,
    toldTo INTEGER REFERENCES factions DEFERRABLE INITIALLY DEFERRED
) STRICT;
INSERT INTO sightings SELECT id, army, day, place, NULL FROM oldSightings;
DROP TABLE oldSightings;

ALTER TABLE heroes ADD COLUMN undercoverFor INTEGER REFERENCES factions DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE heroPasts ADD COLUMN retired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE heroPasts ADD COLUMN undercoverFor INTEGER REFERENCES factions DEFERRABLE INITIALLY DEFERRED;

CREATE TABLE allegiances (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    faction INTEGER NOT NULL REFERENCES factions DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE homes (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    place INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE walls (
    id INTEGER PRIMARY KEY,
    place INTEGER NOT NULL REFERENCES places DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    standing INTEGER NOT NULL
) STRICT;

CREATE TABLE retirements (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    ends INTEGER,
    mergedInto INTEGER REFERENCES armies DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE dismissals (
    id INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,
    armies TEXT NOT NULL
) STRICT;

ALTER TABLE battles ADD COLUMN acceptedFlags TEXT NOT NULL DEFAULT '[]';

CREATE TABLE rivalries (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL REFERENCES factions DEFERRABLE INITIALLY DEFERRED,
    second INTEGER NOT NULL REFERENCES factions DEFERRABLE INITIALLY DEFERRED
) STRICT;
)";

} // namespace warledger::format::schema
