#include "core/systems/units/Targets.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/systems/units/Figures.h"
#include "core/view/Words.h"

#include <bit>

namespace warledger::units {
namespace {

constexpr int lastTier = countOf<UnitKind>;
constexpr unsigned everyKind = (1U << countOf<UnitKind>)-1;

QString kindsText(unsigned bits) {
    QStringList names;
    for (const UnitKind kind : allOf<UnitKind>()) {
        if (Kinds(bits).has(kind))
            names << label(kind).toLower();
    }
    return listed(names);
}

} // namespace

TargetTiers tiersOf(const UnitRules& rules) {
    TargetTiers tiers;
    for (const UnitKind attacker : allOf<UnitKind>()) {
        std::array<unsigned, lastTier + 2> byRank{};
        for (const UnitKind target : allOf<UnitKind>()) {
            const int rank = std::clamp(rules.targets[attacker][target], 0, lastTier);
            const bool isLast = rank == 0 && rules.footReachCavalry && lineOfBattle.has(attacker) && riders.has(target);
            byRank[static_cast<std::size_t>(isLast ? lastTier + 1 : rank)] |= Kinds{target}.bits();
        }
        for (std::size_t rank = 1, next = 0; rank < byRank.size(); ++rank) {
            if (byRank[rank] != 0)
                tiers[attacker][next++] = static_cast<quint8>(byRank[rank]);
        }
    }
    return tiers;
}

QString targetsText(UnitKind attacker, const UnitRules& rules) {
    const auto tiers = tiersOf(rules)[attacker];
    if (tiers[0] == 0 || tiers[0] == everyKind)
        return tiers[0] == 0 ? Text::tr("nobody") : Text::tr("anyone");
    if (const unsigned others = everyKind & ~unsigned{tiers[0]}; tiers[1] == 0 && std::popcount(others) <= 2)
        return fill(Text::tr("anyone but %1"), kindsText(others));
    QStringList parts;
    for (const quint8 tier : tiers) {
        if (tier != 0)
            parts << kindsText(tier);
    }
    return parts.join(Text::tr(", then "));
}

std::pair<QString, QString> whyNotText(UnitKind attacker, UnitKind target, unsigned reach, const UnitRules& rules) {
    if (!units::reach(attacker, {target}, rules).isEmpty()) {
        const auto tiers = tiersOf(rules)[attacker];
        const unsigned first =
            *std::ranges::find_if(tiers, [reach](quint8 tier) { return tier == 0 || (tier & reach) != 0; });
        const auto lead = static_cast<UnitKind>(std::countr_zero(first));
        return {
            fill(Text::tr("The enemy's %1 must be attacked first."), kindsText(first)),
            fill(Text::tr("Screened by %1"), lead == UnitKind::Siege ? Text::tr("engines") : label(lead).toLower())};
    }
    if (rules.targets != publishedTargets)
        return {fill(Text::tr("By the house rules, %1 cannot attack %2."), label(attacker).toLower(),
                     label(target).toLower()),
                Text::tr("Out of reach")};
    if (target == UnitKind::Flyer)
        return {Text::tr("Only archers and flyers can reach flyers."), Text::tr("Flies out of reach")};
    return {Text::tr("Foot and big monsters cannot catch cavalry or fast monsters."), Text::tr("Too fast to catch")};
}

RuleField targetsRule() {
    RuleField table{.key = "targets",
                    .title = Text::tr("Who may attack whom"),
                    .explanation = Text::tr(
                        "A row for each attacker. It must attack the kinds marked 1 while the enemy has any, then "
                        "those marked 2, and so on. Type 0 for never."),
                    .rows = optionsFor<UnitKind>([](UnitKind kind) { return label(kind); })};
    for (const UnitKind kind : allOf<UnitKind>())
        table.columns.push_back(
            {.key = enumKey(kind), .title = label(kind).section(' ', 0, 0), .most = lastTier, .emptyText = "–"});
    return table;
}

} // namespace warledger::units
