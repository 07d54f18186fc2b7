#pragma once

namespace warledger {
class Annals;
} // namespace warledger

namespace warledger::units {

/// What a unit battle gives to its tale.
void recount(Annals& annals);

} // namespace warledger::units
