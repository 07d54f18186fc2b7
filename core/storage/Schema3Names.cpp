#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const nameForms = R"(
CREATE TABLE nameForms (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    article TEXT,
    shortForm TEXT NOT NULL,
    plural INTEGER
) STRICT;
)";

} // namespace warledger::format::schema
