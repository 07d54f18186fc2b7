#pragma once

namespace warledger {
class TaleRecorder;
} // namespace warledger

namespace warledger::rated {

/// What a rated battle gives to its tale.
void recount(TaleRecorder& recorder);

} // namespace warledger::rated
