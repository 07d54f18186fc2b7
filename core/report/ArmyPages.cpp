#include "core/report/ArmyPages.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/report/Contents.h"
#include "core/view/Words.h"

namespace warledger {

using namespace block;

Figure chartFigure(const CampaignView& campaign, double ems, Measure measure) {
    const auto kept = std::make_shared<const CampaignView>(campaign);
    return {measure == Measure::Headcount ? Text::tr("Each army's soldiers over time")
                                          : fill(Text::tr("%1 over time"), label(measure)),
            [ems](const Ink& ink, double /*width*/) { return ems * ink.em(); },
            [kept, measure](QPainter& painter, const Ink& ink, QSizeF size) {
                StrengthChart(*kept, ink, size, measure).paint(painter);
            }};
}

QString someText(const Headcount& count) {
    return count.value == 0 ? QString() : count.text();
}

block::Table rosterTable(const CampaignView& campaign, const ArmyView& army, bool statistics) {
    block::Table table{
        {{Text::tr("Troops")}, {Text::tr("Ready"), true}, {Text::tr("Away"), true}, {Text::tr("Dead"), true}}};
    if (statistics)
        table.columns.insert(table.columns.end(), {{Text::tr("Worth"), true},
                                                   {Text::tr("AC"), true},
                                                   {attackTitle(campaign.descendingAc), true},
                                                   {Text::tr("HD"), true},
                                                   {Text::tr("Morale"), true},
                                                   {Text::tr("Kind")},
                                                   {Text::tr("Wage")}});

    std::vector<Headcount> away;
    std::vector<Headcount> dead;
    for (const RosterRow& line : army.roster) {
        Row row{{line.name, line.count.text(), someText(line.away), someText(line.dead)}};
        if (statistics && line.stats) {
            const Creature creature = line.stats->creature();
            row.cells << line.stats->worth.toString()
                      << armourText(creature.ac, campaign.houseRules, campaign.descendingAc)
                      << attackText(creature.attack, campaign.houseRules, campaign.descendingAc)
                      << creature.hd.toString() << moraleText(creature) << label(creature.kind) << line.wage;
        }
        if (line.stats && line.stats->kind)
            row.emblem = emblemOf(*line.stats->kind, line.name);
        table.rows.push_back(row);

        away.push_back(line.away);
        dead.push_back(line.dead);
    }
    if (table.rows.size() > 1)
        table.rows.push_back({{Text::tr("In all"), army.headcount.text(), someText(Headcount::sum(away)),
                               someText(Headcount::sum(dead))},
                              RowStyle::Total});
    return trimmed(table);
}

QString armyDetail(const CampaignView& campaign, const ArmyView& army) {
    const ArmySituation* now = campaign.situation.find(army.id);
    const QString where = now ? now->where : QString();
    return dotted({army.faction == army.name ? QString() : army.faction, where.left(1).toLower() + where.mid(1),
                   army.strength ? fill(Text::tr("strength %1"), *army.strength) : QString(),
                   army.morale ? fill(Text::tr("morale %1"), figureText(*army.morale)) : QString(),
                   army.retired ? Text::tr("retired") : QString(),
                   army.hidden ? Text::tr("hidden from players") : QString()});
}

} // namespace warledger
