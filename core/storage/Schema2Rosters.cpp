#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const rosters = R"(
ALTER TABLE troops ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE heroes ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE service ADD COLUMN mission TEXT NOT NULL DEFAULT '';
ALTER TABLE service ADD COLUMN missionWon INTEGER NOT NULL DEFAULT 0;
)";

} // namespace warledger::format::schema
