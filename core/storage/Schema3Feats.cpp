#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const feats = R"(
ALTER TABLE service ADD COLUMN feats TEXT NOT NULL DEFAULT '[]';
)";

} // namespace warledger::format::schema
