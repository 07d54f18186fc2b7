#pragma once

namespace warledger {
class Annals;
} // namespace warledger

namespace warledger::rated {

/// What a rated battle gives to its tale.
void recount(Annals& annals);

} // namespace warledger::rated
