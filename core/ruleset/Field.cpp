#include "core/ruleset/Field.h"

namespace warledger::ruleset {

std::optional<QString> RuleSetValues::find(const RuleSet& rules, const QString& key) const {
    for (const RuleSetValue& entry : entries) {
        if (entry.key == key && entry.game == rules.game)
            return entry.value;
    }
    return std::nullopt;
}

void RuleSetValues::set(const RuleSet& rules, const QString& key, const std::optional<QString>& value) {
    std::erase_if(entries, [&](const RuleSetValue& entry) { return entry.key == key && entry.game == rules.game; });
    const auto rankOf = [](const RuleSetValue& entry) { return std::pair(entry.game, entry.key); };
    if (value)
        entries.insert(std::ranges::lower_bound(entries, std::pair(rules.game, key), {}, rankOf),
                       {rules.game, key, *value});
}

Recruit recruitOf(const BattleTroop& troop) {
    const Creature creature = troop.stats.creature();
    return {Roller::Unit,
            troop.side,
            {{"count", static_cast<double>(troop.count)},
             {"worth", troop.stats.worth.toDouble()},
             {"kind", numberOfWord(enumKey(creature.kind))},
             {"ac", creature.ac},
             {"attack", creature.attack},
             {"hd", creature.hd.toDouble()},
             {"morale", creature.morale},
             {"ranged", creature.ranged},
             {"mindless", creature.mindless}},
            troop.stats.options.get<RuleSetValues>(),
            troop.count == 0};
}

Recruit recruitOf(const BattleHero& hero) {
    const HeroStats& stats = hero.stats;
    return {Roller::Hero,
            hero.side,
            {{"attack", stats.attack},
             {"hp", hero.supplies.hp},
             {"level", stats.fighterLevel},
             {"casterLevel", stats.casterLevel},
             {"int", stats.intelligence},
             {"wis", stats.wisdom},
             {"cha", stats.charisma},
             {"pc", stats.pc}},
            stats.options.get<RuleSetValues>(),
            hero.supplies.hp == 0};
}

Recruit recruitOf(const BattleSetup& setup, Side side) {
    const BattleSide& own = setup.sides[side];
    const HeroStats leader = own.general ? setup.forces.heroes[*own.general].stats : HeroStats();
    return {Roller::Side,
            side,
            {{"morale", own.morale},
             {"level", leader.fighterLevel},
             {"int", leader.intelligence},
             {"wis", leader.wisdom},
             {"cha", leader.charisma}},
            own.options.get<RuleSetValues>()};
}

std::vector<Recruit> recruitsOf(const Forces& forces) {
    std::vector<Recruit> all;
    all.reserve(forces.troops.size() + forces.heroes.size());
    for (const BattleTroop& troop : forces.troops)
        all.push_back(recruitOf(troop));
    for (const BattleHero& hero : forces.heroes)
        all.push_back(recruitOf(hero));
    return all;
}

Field::Field(const RuleSet& rules)
    : members{{Roller::Side, FirstSide, 0}, {Roller::Side, SecondSide, 1}},
      shared(static_cast<std::size_t>(rules.slotNames.size())), stride(rules.stride), numbers(shared + 2 * stride),
      pairs(rules.pairs.empty() ? 0 : 4) {
    byPosition[Roller::Side] = {0, 1};
    for (const Side side : bothSides)
        at(side, slot::fate) = numberOfFate(Fate::Held);
}

int Field::add(const RuleSet& rules, Roller kind, Side side) {
    const std::size_t before = members.size();
    int* link = &first[kind][side];
    while (*link >= 0)
        link = &members[static_cast<std::size_t>(*link)].next;
    *link = static_cast<int>(before);
    members.push_back({kind, side, static_cast<int>(byPosition[kind].size())});
    byPosition[kind].push_back(static_cast<int>(before));
    numbers.resize(numbers.size() + stride);
    if (!rules.pairs.empty()) {
        std::vector<quint8> wider(members.size() * members.size());
        for (std::size_t row = 0; row < before; ++row)
            std::copy_n(&pairs[row * before], before, &wider[row * members.size()]);
        pairs = std::move(wider);
    }
    return static_cast<int>(before);
}

Fate Field::fateOf(Side side) const {
    for (const Fate fate : {Fate::Withdrew, Fate::Routed, Fate::Destroyed, Fate::Surrendered}) {
        if (at(side, slot::fate) == numberOfFate(fate))
            return fate;
    }
    return Fate::Held;
}

double numberOfFate(Fate fate) {
    static const std::vector<double> numbers = [] {
        std::vector<double> all;
        for (const QString& key : enumKeys<Fate>())
            all.push_back(numberOfWord(key));
        return all;
    }();
    return numbers[static_cast<std::size_t>(fate)];
}

} // namespace warledger::ruleset
