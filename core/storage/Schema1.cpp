// The format of a campaign file, version by version: see docs/campaign-file.md.
// A file is compared with this text when it is opened, so a released migration never changes. Add another.

#include "core/storage/Format.h"

namespace warledger::format {
namespace {

// References are checked at the end of a transaction, as its rows are written in any order.
constexpr const char* version1 = R"(
CREATE TABLE revision (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    stamp INTEGER NOT NULL
) STRICT;
INSERT INTO revision VALUES (1, 0);

CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    title TEXT NOT NULL,
    calendar TEXT NOT NULL,
    today INTEGER NOT NULL,
    houseRules TEXT NOT NULL,
    descendingAc INTEGER NOT NULL,
    recovery TEXT NOT NULL,
    playersSeeStatistics INTEGER NOT NULL,
    playersSeeOdds INTEGER NOT NULL
) STRICT;

CREATE TABLE map (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE places (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    onMap INTEGER NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    hidden INTEGER NOT NULL
) STRICT;

CREATE TABLE armies (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    colour TEXT NOT NULL,
    faction TEXT NOT NULL,
    morale INTEGER NOT NULL,
    notes TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    roughStrength INTEGER NOT NULL,
    retired INTEGER NOT NULL
) STRICT;

CREATE TABLE troops (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    name TEXT NOT NULL,
    stats TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    mergedInto INTEGER REFERENCES troops DEFERRABLE INITIALLY DEFERRED,
    mergedOn INTEGER NOT NULL,
    sequence INTEGER NOT NULL
) STRICT;

CREATE TABLE heroes (
    id INTEGER PRIMARY KEY,
    army INTEGER REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    name TEXT NOT NULL,
    stats TEXT NOT NULL,
    general INTEGER NOT NULL,
    notes TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    retired INTEGER NOT NULL
) STRICT;

CREATE TABLE battles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    system TEXT NOT NULL,
    status TEXT NOT NULL,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    place INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED,
    hidden INTEGER NOT NULL,
    sides TEXT NOT NULL,
    ending TEXT,
    rounds INTEGER NOT NULL,
    draft TEXT
) STRICT;

CREATE TABLE troopLedger (
    id INTEGER PRIMARY KEY,
    troop INTEGER NOT NULL REFERENCES troops DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    kind TEXT NOT NULL,
    change INTEGER NOT NULL,
    involved INTEGER NOT NULL,
    battle INTEGER REFERENCES battles DEFERRABLE INITIALLY DEFERRED,
    other INTEGER REFERENCES troops DEFERRABLE INITIALLY DEFERRED,
    note TEXT NOT NULL
) STRICT;

CREATE TABLE heroLedger (
    id INTEGER PRIMARY KEY,
    hero INTEGER NOT NULL REFERENCES heroes DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    kind TEXT NOT NULL,
    hp INTEGER NOT NULL,
    potions INTEGER NOT NULL,
    spellSlots TEXT,
    status TEXT,
    battle INTEGER REFERENCES battles DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE service (
    id INTEGER PRIMARY KEY,
    hero INTEGER NOT NULL REFERENCES heroes DEFERRABLE INITIALLY DEFERRED,
    battle INTEGER NOT NULL REFERENCES battles DEFERRABLE INITIALLY DEFERRED,
    side INTEGER NOT NULL,
    commanded INTEGER NOT NULL,
    wounds INTEGER NOT NULL,
    fell INTEGER NOT NULL,
    spells INTEGER NOT NULL,
    deeds TEXT NOT NULL,
    duels TEXT NOT NULL
) STRICT;

CREATE TABLE marches (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    place INTEGER NOT NULL REFERENCES places DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,
    place INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED,
    text TEXT NOT NULL,
    secret INTEGER NOT NULL
) STRICT;

CREATE TABLE logs (
    battle INTEGER PRIMARY KEY REFERENCES battles DEFERRABLE INITIALLY DEFERRED,
    stamp INTEGER NOT NULL,
    cursor INTEGER NOT NULL
) STRICT;

CREATE TABLE setups (
    battle INTEGER PRIMARY KEY REFERENCES logs ON DELETE CASCADE,
    setup TEXT NOT NULL
) STRICT;

CREATE TABLE steps (
    battle INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (battle, number)
) STRICT;
)";

} // namespace

const Migrations& migrations() {
    static const Migrations all{[](sql::Database& database) { database.runScript(version1); }};
    return all;
}

} // namespace warledger::format
