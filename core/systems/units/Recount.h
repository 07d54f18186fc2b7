#pragma once

namespace warledger {
class TaleRecorder;
} // namespace warledger

namespace warledger::units {

/// What a unit battle gives to its tale.
void recount(TaleRecorder& recorder);

} // namespace warledger::units
