#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const supply = R"(
ALTER TABLE settings ADD COLUMN hardship TEXT NOT NULL DEFAULT '{}';

CREATE TABLE supplyOrders (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    place INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED,
    getsThrough INTEGER NOT NULL
) STRICT;

CREATE TABLE hardships (
    id INTEGER PRIMARY KEY,
    army INTEGER NOT NULL REFERENCES armies DEFERRABLE INITIALLY DEFERRED,
    day INTEGER NOT NULL,
    want TEXT NOT NULL,
    morale INTEGER NOT NULL,
    sequence INTEGER NOT NULL
) STRICT;
)";

} // namespace warledger::format::schema
