#pragma once

// Fits the names that a GM typed into the middle of an English sentence.

#include <QString>

namespace warledger::tale {

/// "the Elk tribe", "the Northern Host", "Lonely Wood", "Hrolf's raiders".
QString sideName(const QString& name);
/// "the tribe", "the Host", or nothing where a side has no shorter name.
QString shortSideName(const QString& name);
/// "Otter Ford", "the Barrows" for "The Barrows".
QString placeName(const QString& name);
/// "Leif", "the Wolf shaman".
QString heroName(const QString& name);
/// "the Archers", "the Troll", "Hrolf's guard".
QString troopsName(const QString& name);
/// The same, but "Archers 2" is "a company of the Archers", and "Archers (Elk tribe)" "the Archers of the Elk tribe".
QString unitName(const QString& name);

} // namespace warledger::tale
