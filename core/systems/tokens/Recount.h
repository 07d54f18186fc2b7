#pragma once

namespace warledger {
class TaleRecorder;
} // namespace warledger

namespace warledger::tokens {

/// What a token battle gives to its tale.
void recount(TaleRecorder& recorder);

} // namespace warledger::tokens
