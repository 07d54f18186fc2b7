#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const ruleSets = R"(
CREATE TABLE ruleSets (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    sequence INTEGER NOT NULL
) STRICT;
)";

} // namespace warledger::format::schema
