#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const aftermaths = R"(
CREATE TABLE aftermaths (
    id INTEGER PRIMARY KEY REFERENCES battles DEFERRABLE INITIALLY DEFERRED,
    decisions TEXT NOT NULL
) STRICT;

ALTER TABLE service ADD COLUMN fate TEXT NOT NULL DEFAULT 'lives';
)";

} // namespace warledger::format::schema
