// A dnd5e slot's "value" is what is left. The full number follows from the classes, unless it is overridden.

#include "core/exchange/roster/structured/Foundry.h"

namespace warledger::foundry {
namespace {

/// The slots of each level for a caster of that level.
SpellSlots slotsOfCaster(int level) {
    // The caster levels at which each spell level gains a slot.
    static const std::vector<int> gains[] = {{1, 1, 2, 3}, {3, 3, 4}, {5, 5, 6}, {7, 8, 9}, {9, 10, 18},
                                             {11, 19},     {13, 20},  {15},      {17}};
    SpellSlots spellSlots{};
    for (std::size_t spell = 0; spell < std::min(spellSlots.size(), std::size(gains)); ++spell)
        spellSlots[spell] =
            static_cast<int>(std::ranges::count_if(gains[spell], [&](int from) { return level >= from; }));
    return spellSlots;
}

/// The level that gives ordinary slots, and the level that gives pact slots.
std::pair<int, int> casterLevels(const QJsonArray& items) {
    QHash<QString, QString> ofSubclasses;
    for (const QJsonValue item : items)
        if (item["type"] == "subclass")
            ofSubclasses[systemOf(item)["classIdentifier"].toString()] =
                at(systemOf(item), "spellcasting.progression").toString();
    int level = 0;
    int alone = 0;
    int casters = 0;
    int pact = 0;
    for (const QJsonValue item : items) {
        if (item["type"] != "class")
            continue;
        const QJsonValue system = systemOf(item);
        QString pace = ofSubclasses.value(system["identifier"].toString(item["name"].toString().toLower()));
        if (pace.isEmpty() || pace == "none")
            pace = at(system, "spellcasting.progression").toString();
        const int levels = classLevels(item);
        const int divisor = pace == "full" ? 1 : pace == "half" || pace == "artificer" ? 2 : pace == "third" ? 3 : 0;
        pact = std::min(pact + (pace == "pact" ? levels : 0), 20);
        if (divisor == 0)
            continue;
        // A lone casting class rounds up, once it has slots at all.
        const int roundedUp = (levels + divisor - 1) / divisor;
        const int share = pace == "artificer" ? roundedUp : levels / divisor;
        level = std::min(level + share, 20);
        alone = share > 0 ? roundedUp : 0;
        ++casters;
    }
    return {casters == 1 ? alone : level, pact};
}

} // namespace

int classLevels(const QJsonValue& item) {
    return std::clamp(figure(systemOf(item)["levels"]).value_or(1), 0, 1000);
}

std::pair<QString, QString> spellSlotsOf(const QJsonValue& system, const QJsonArray& items, int characterLevel) {
    const auto [level, pact] = casterLevels(items);
    SpellSlots full = slotsOfCaster(level);
    SpellSlots left{};
    const auto settle = [&](const QString& key, int usual) {
        const QJsonValue slot = system[QString("spells")][key];
        const int have = std::max(figure(slot["value"]).value_or(0), 0);
        return std::pair(have, std::max(have, figure(slot["override"]).value_or(usual)));
    };
    for (std::size_t at = 0; at < full.size(); ++at)
        std::tie(left[at], full[at]) = settle(fill("spell%1", at + 1), full[at]);
    const auto [pactLeft, pactFull] = settle("pact", pact == 0 ? 0 : pact == 1 ? 1 : pact < 11 ? 2 : pact < 17 ? 3 : 4);
    const int pactLevel = std::clamp(((pact > 0 ? pact : characterLevel) + 1) / 2, 1, 5);
    left[pactLevel - 1] += pactLeft;
    full[pactLevel - 1] += pactFull;
    return {values::slotsText(left), values::slotsText(full)};
}

} // namespace warledger::foundry
