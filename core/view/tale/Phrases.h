#pragma once

// Small judgements of wording that several parts of a tale share.

#include "core/view/tale/Cast.h"

namespace warledger::tale {

/// A list in which "the Orc warlord" cannot be heard as the title of the name before it.
Name spokenList(std::vector<Name> names);
/// The heroes, who are all of one side, and whose they are unless the listener knows.
Name introduced(Cast& cast, const std::vector<HeroIx>& heroes, Side side);
/// Wordings for the head of a sentence that goes against the last.
QString concessions();
/// "at", "on" or "in".
QString prepositionFor(const Name& place);
/// "only about three thousand" for "nearly three thousand".
QString asFew(const QString& number);
/// "fiery breath" for "Fiery breath", but "Wrath of Kord" as it is.
QString asCommonNoun(const QString& name);
/// "a war elephant", "twelve Ogres", or empty where the name takes no number.
QString countedTroops(const TaleFacts::Troops& line);
/// Whether they are beasts, monsters or engines, by their name.
bool areNoSoldiers(const TaleFacts::Troops& troops);
bool hasBeasts(const TaleFacts::Party& party);
/// Whether the side led by enough for a tale to make something of it.
bool isWellAhead(const TaleFacts::Standing& standing, Side side);

} // namespace warledger::tale
