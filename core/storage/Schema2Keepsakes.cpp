#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const keepsakes = R"(
ALTER TABLE armies ADD COLUMN arms TEXT;
ALTER TABLE armies ADD COLUMN picture BLOB;
ALTER TABLE heroes ADD COLUMN portrait BLOB;
ALTER TABLE battles ADD COLUMN tale TEXT;
)";

} // namespace warledger::format::schema
