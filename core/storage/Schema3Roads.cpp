#include "core/storage/Schema.h"

namespace warledger::format::schema {

// The end of a route is a place or a junction, so it has no foreign key.
const char* const roads = R"(
ALTER TABLE places ADD COLUMN population INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN byWater INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE orders ADD COLUMN shortOf INTEGER REFERENCES places DEFERRABLE INITIALLY DEFERRED;

CREATE TABLE junctions (
    id INTEGER PRIMARY KEY,
    x REAL NOT NULL,
    y REAL NOT NULL
) STRICT;

CREATE TEMP TABLE oldRoutes AS SELECT * FROM routes;
DROP TABLE routes;
CREATE TABLE routes (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    length REAL,
    days REAL,
    kind INTEGER NOT NULL,
    bends TEXT NOT NULL
) STRICT;
INSERT INTO routes SELECT id, first, second, length, days, 0, '[]' FROM oldRoutes;
DROP TABLE oldRoutes;
)";

} // namespace warledger::format::schema
