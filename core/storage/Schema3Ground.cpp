#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const ground = R"(
ALTER TABLE places ADD COLUMN highGround INTEGER NOT NULL DEFAULT 0;
)";

} // namespace warledger::format::schema
