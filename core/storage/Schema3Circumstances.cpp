#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const circumstances = R"(
CREATE TABLE circumstances (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    effects TEXT NOT NULL,
    places TEXT NOT NULL
) STRICT;
)";

} // namespace warledger::format::schema
