#pragma once

// What the readers of this folder share. They throw an Error as codec::Node does, and readWorld() catches it.

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/exchange/world/World.h"

namespace warledger::worlds {

using codec::Node;

World readAzgaarJson(const Node& root);
/// Nothing if the text has the headings of neither the burgs nor the regiments.
std::optional<World> readAzgaarCsv(const QString& text);
World readFantasyCalendar(const Node& root);
World readFirstFantasyCalendar(const Node& root);
World readSimpleCalendar(const Node& root);

constexpr double farthestPixel = 1'000'000;

/// A number, which older exports write as text.
double numberIn(const Node& node, double least, double most);
/// The same for a whole one. `usual` stands in for one that is absent.
int wholeIn(const Node& node, int least, int most, std::optional<int> usual = {});
/// True, any number but 0, or such a number as text.
bool isSet(const Node& node);
/// None for a list that is absent.
std::vector<Node> itemsIn(const Node& node);
/// On one line, and short enough to take a suffix. `usual` stands in for an empty one.
QString tidyName(const QString& name, const QString& usual = {});
QString nameIn(const Node& node, const QString& usual = {});

/// Hands out names that differ in more than case: "Thaw", "Thaw 2".
class UniqueNames {
public:
    QString take(const QString& name);

private:
    QHash<QString, int> m_lastNumbers;
};

/// A name that several states use gets each state after it in brackets, and one that a state uses twice a number.
void tellNamesApart(World& world);

/// How a kind of unit fights, by Azgaar's type for it. Nothing for ships.
std::optional<TroopStats> statsOfUnit(const QString& type, double power);
/// The same by its name, if the file defines no units.
std::optional<TroopStats> statsOfUnitNamed(const QString& name);
bool isUsualUnit(const QString& name);
QString fleetsText(int fleets, Count ships);

} // namespace warledger::worlds
