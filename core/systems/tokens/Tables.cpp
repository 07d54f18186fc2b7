#include "core/systems/tokens/Tables.h"

#include "core/base/Text.h"

namespace warledger {

std::vector<EngagementLevel> tokens::publishedLevels() {
    static const std::vector<EngagementLevel> levels{
        {Text::tr("Reserves"), -5, -2, 0}, {Text::tr("Engaged"), 0, 0, 2}, {Text::tr("Thick of things"), 5, 1, 4}};
    return levels;
}

std::vector<DeedRow> tokens::publishedDeeds() {
    static const std::vector<DeedRow> deeds = [] {
        std::vector<DeedRow> rows;
        for (const int bonus : {1, 2}) {
            for (int row = 1; row <= deedsPerBonus; ++row) {
                const Deed deed{bonus, row};
                rows.push_back({bonus,
                                deedText(bonus, row),
                                {},
                                deed == vengeance   ? DeedEffect::Vengeance
                                : deed == clearShot ? DeedEffect::ClearShot
                                                    : DeedEffect::None});
            }
        }
        return rows;
    }();
    return deeds;
}

std::vector<Engagement> TokenRules::engagements() const {
    std::vector<Engagement> all = allOf<Engagement>();
    all.resize(levels.size());
    return all;
}

std::vector<DeedRow> TokenRules::deedsFor(int bonus) const {
    std::vector<DeedRow> rows;
    std::ranges::copy_if(deeds, std::back_inserter(rows), [bonus](const DeedRow& row) { return row.bonus == bonus; });
    return rows;
}

DeedRow TokenRules::deedRow(int bonus, int row) const {
    for (const DeedRow& one : deeds) {
        if (one.bonus == bonus && --row == 0)
            return one;
    }
    return {};
}

Deed TokenRules::deed(int bonus, int row) const {
    const DeedRow own = deedRow(bonus, row);
    if (!own.told.isEmpty())
        return {bonus, row, own.told};
    for (int position = 0; const DeedRow& published : tokens::publishedDeeds()) {
        if (published.name == own.name)
            return {published.bonus, position % deedsPerBonus + 1};
        ++position;
    }
    return {bonus, row, fillExactly(Text::tr("did a deed, “%1”"), own.name)};
}

namespace tokens {

int damageDice(const AttackBand& band, Engagement level, const TokenRules& rules) {
    if (band.damageDice == 0 && !rules.thickAlwaysHurts)
        return 0;
    return std::max(0, band.damageDice + rules.level(level).damageDice);
}

PreparedRules::PreparedRules(const TokenRules& rules)
    : TokenRules(rules), m_hasPublishedFigures(static_cast<const TokenFigures&>(rules) == TokenFigures()) {
    for (const Engagement which : engagements()) {
        m_attackModifiers[which] = level(which).attack;
        auto& results = m_attacks[which];
        for (const AttackBand& band : attackBands) {
            const int first = &band == &attackBands.front() ? 0 : band.from - lowestBand + 1;
            std::fill(
                results.begin() + first, results.end(),
                AttackResult{static_cast<qint16>(band.bonus), static_cast<qint16>(damageDice(band, which, rules))});
        }
    }
}

Shared<PreparedRules> prepare(const HouseRules& rules) {
    const Shared<PreparedRules> published;
    const auto& own = rules.get<TokenRules>();
    return own == static_cast<const TokenRules&>(*published) ? published : Shared(PreparedRules(own));
}

} // namespace tokens
} // namespace warledger
