#include "core/storage/Schema.h"

namespace warledger::format::schema {

const char* const systemOptions = R"(
ALTER TABLE armies ADD COLUMN options TEXT NOT NULL DEFAULT '{}';
)";

} // namespace warledger::format::schema
