#pragma once

namespace warledger {
class Annals;
} // namespace warledger

namespace warledger::tokens {

/// What a token battle gives to its tale.
void recount(Annals& annals);

} // namespace warledger::tokens
