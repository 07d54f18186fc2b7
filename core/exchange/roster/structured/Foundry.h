#pragma once

// What the readers of Foundry VTT's actors share.

#include "core/exchange/roster/Readers.h"

#include <QJsonArray>
#include <QJsonObject>

namespace warledger::foundry {

bool isActor(const QJsonObject& object);
/// Gives nothing for an item, a vehicle, or an actor of another game.
std::optional<SourceRecord> readActor(const QJsonObject& actor);

/// Gives the value at a path such as "attributes.hp.max".
QJsonValue at(QJsonValue value, const QString& path);
/// Gives the "system" member, which was called "data" before Foundry 10.
QJsonValue systemOf(const QJsonValue& document);
QString plainText(const QJsonValue& value);
/// Reads a whole number, which some versions store as text.
std::optional<int> figure(const QJsonValue& value);
/// Reads a set, which is a list in some versions and an object of flags in others.
QStringList wordsOf(const QJsonValue& value);

/// One change that an active effect makes.
struct Change {
    enum Mode : quint8 { Custom, Multiply, Add, Downgrade, Upgrade, Override, Subtract };
    Mode mode = Custom;
    QJsonValue value;
    int priority = 0;
};
/// Changes by the path that they alter, without its "system.", each list in the order in which it applies.
using Changes = std::map<QString, std::vector<Change>>;

/// Gathers the changes of the actor's own effects, and of those that its items pass on.
Changes changesOfActor(const QJsonObject& actor);
/// Gathers the changes of the enchantments on an item.
Changes changesOfItem(const QJsonValue& item);
/// Whether it needs attunement and lacks it.
bool isUnattuned(const QJsonValue& item);

int classLevels(const QJsonValue& item);
/// Gives the slots left and the full slots, each as "4 3 2". Pact slots count among those of their level.
std::pair<QString, QString> spellSlotsOf(const QJsonValue& system, const QJsonArray& items, int characterLevel);
SourceRecord readFifthEditionActor(const QJsonObject& actor);

} // namespace warledger::foundry
