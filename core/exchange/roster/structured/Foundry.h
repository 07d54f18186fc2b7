#pragma once

// What the readers of Foundry VTT's actors share.

#include "core/exchange/roster/Sheet.h"

#include <QJsonArray>
#include <QJsonObject>

namespace warledger::foundry {

/// Along a path such as "attributes.hp.max".
QJsonValue at(QJsonValue value, const QString& path);
/// Foundry 10 renamed "data" to "system".
QJsonValue systemOf(const QJsonValue& document);
QString plainText(const QJsonValue& value);
/// Figures are numbers in some versions and text in others.
std::optional<int> figure(const QJsonValue& value);
/// A set, which is a list in some versions and an object of flags in others.
QStringList wordsOf(const QJsonValue& value);

/// One change that an active effect makes.
struct Change {
    enum Mode : quint8 { Custom, Multiply, Add, Downgrade, Upgrade, Override, Subtract };
    Mode mode = Custom;
    QJsonValue value;
    int priority = 0;
};
/// By the path that they change, without its "system.", and in the order in which they apply.
using Changes = std::map<QString, std::vector<Change>>;

/// From the actor's own effects, and those that its items pass on.
Changes changesOfActor(const QJsonObject& actor);
/// From the enchantments that have been laid on it.
Changes changesOfItem(const QJsonValue& item);
/// Whether it needs attunement and lacks it.
bool isUnattuned(const QJsonValue& item);

int classLevels(const QJsonValue& item);
/// Those that are left and those in full, each as "4 3 2". Pact slots count among those of their level.
std::pair<QString, QString> spellSlotsOf(const QJsonValue& system, const QJsonArray& items, int characterLevel);
SourceRecord readFifthEditionActor(const QJsonObject& actor);

} // namespace warledger::foundry
