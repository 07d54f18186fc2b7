#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const aftermaths = R"(
CREATE TABLE aftermaths (
    id INTEGER PRIMARY KEY REFERENCES battles DEFERRABLE INITIALLY DEFERRED,
    decisions TEXT NOT NULL
) STRICT;
)";

} // namespace warledger::format::schema
