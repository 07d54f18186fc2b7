// Which active effects apply, and to what.

#include "core/exchange/roster/structured/Foundry.h"

#include <QSet>

namespace warledger::foundry {
namespace {

/// Up to Foundry 13 a change has a numbered mode. From 14 it stands under "system" and has a named type.
void addChanges(Changes& changes, const QJsonValue& effect) {
    static const QStringList types{"custom", "multiply", "add", "downgrade", "upgrade", "override", "subtract"};
    const QJsonValue newer = at(effect, "system.changes");
    for (const QJsonValue change : (newer.toArray().isEmpty() ? effect["changes"] : newer).toArray()) {
        const qsizetype mode = change["type"].isString() ? types.indexOf(change["type"].toString())
                                                         : figure(change["mode"]).value_or(Change::Add);
        const auto known = mode >= 0 && mode < types.size() ? static_cast<Change::Mode>(mode) : Change::Custom;
        QString path = change["key"].toString();
        if (path.startsWith("system.") || path.startsWith("data."))
            path = path.section('.', 1);
        const int usual = 10 * (known == Change::Subtract ? Change::Add : known);
        const int priority = figure(change["priority"]).value_or(usual);
        std::vector<Change>& list = changes[path];
        list.insert(std::ranges::upper_bound(list, priority, {}, &Change::priority),
                    {known, change["value"], priority});
    }
}

bool isOn(const QJsonValue& effect) {
    return !effect["disabled"].toBool() && !at(effect, "duration.expired").toBool();
}

bool isEnchantment(const QJsonValue& effect) {
    return effect["type"] == "enchantment" || at(effect, "flags.dnd5e.type") == "enchantment";
}

QString nameOfEffect(const QJsonValue& effect) {
    return effect["name"].toString(effect["label"].toString());
}

} // namespace

bool isUnattuned(const QJsonValue& item) {
    const QJsonValue system = systemOf(item);
    return (system["attunement"] == "required" && !system["attuned"].toBool()) || system["attunement"] == 1;
}

Changes changesOfActor(const QJsonObject& actor) {
    Changes changes;
    // Before version 3 of the system, an item's effects were copied to its owner.
    QSet<QString> copied;
    for (const QJsonValue effect : actor["effects"].toArray()) {
        copied.insert(nameOfEffect(effect));
        if (isOn(effect) && !isEnchantment(effect))
            addChanges(changes, effect);
    }
    for (const QJsonValue item : actor["items"].toArray()) {
        if (!systemOf(item)["equipped"].toBool(true) || isUnattuned(item))
            continue;
        // A rider waits on the enchanting item until it goes along with the enchantment.
        const QStringList riders = wordsOf(at(item, "flags.dnd5e.riders.effect"));
        for (const QJsonValue effect : item["effects"].toArray())
            if (isOn(effect) && effect["transfer"].toBool() && !isEnchantment(effect) &&
                !copied.contains(nameOfEffect(effect)) && !riders.contains(effect["_id"].toString()))
                addChanges(changes, effect);
    }
    return changes;
}

Changes changesOfItem(const QJsonValue& item) {
    Changes changes;
    for (const QJsonValue effect : item["effects"].toArray()) {
        // One with no origin, or with this item as its origin, is only on offer.
        const QString origin = effect["origin"].toString();
        if (isOn(effect) && isEnchantment(effect) && !origin.isEmpty() &&
            !origin.endsWith("Item." + item["_id"].toString()))
            addChanges(changes, effect);
    }
    return changes;
}

} // namespace warledger::foundry
