#include "core/report/SituationReport.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/report/ArmyPages.h"
#include "core/report/Contents.h"
#include "core/view/Words.h"

#include <algorithm>

namespace warledger {
namespace {

void appendSection(std::vector<Block>& blocks, const QString& title, const block::Table& table) {
    if (table.rows.empty())
        return;
    blocks.emplace_back(block::Heading{3, title});
    blocks.emplace_back(trimmed(table));
}

std::vector<Block> sectionsOf(const SituationView& war, bool everyArmy) {
    block::Table armies{{{Text::tr("Army"), false, 0.2},
                         {Text::tr("Soldiers"), true, 0.11},
                         {Text::tr("Where"), false, 0.29},
                         {Text::tr("Food"), false, 0.4}}};
    for (const ArmySituation& army : war.armies) {
        if (everyArmy || !army.where.isEmpty() || army.food)
            armies.rows.push_back({{army.name, army.headcount.text(), army.where, reserveText(army.food)}});
    }
    block::Table places{
        {{Text::tr("Place"), false, 0.2}, {Text::tr("State"), false, 0.4}, {Text::tr("Stores"), false, 0.4}}};
    for (const SiegeSituation& siege : war.sieges)
        places.rows.push_back({{siege.place, siege.text, reserveText(siege.food)}});
    for (const PlaceSituation& place : war.places) {
        if (place.food && !place.besieged)
            places.rows.push_back(
                {{place.name, place.holder.isEmpty() ? QString() : fill(Text::tr("Held by %1"), place.holder),
                  reserveText(place.food)}});
    }
    block::Table factions{{{Text::tr("Faction"), false, 0.2}, {Text::tr("Holds")}, {Text::tr("Treasury")}}};
    for (const FactionSituation& faction : war.factions) {
        constexpr qsizetype mostNamed = 8;
        QStringList held = faction.places;
        if (held.size() > mostNamed + 1)
            held = held.first(mostNamed) << fill(Text::tr("%1 more"), held.size() - mostNamed);
        if (faction.coin || !held.isEmpty())
            factions.rows.push_back({{faction.name, listed(held), reserveText(faction.coin)}});
    }
    block::Table captives{{{Text::tr("Who, and on what terms"), false, 1}}};
    for (const QString& captive : war.captives)
        captives.rows.push_back({{captive}});
    std::vector<Block> blocks;
    appendSection(blocks, Text::tr("Where everyone is"), armies);
    appendSection(blocks, Text::tr("Sieges and stores"), places);
    appendSection(blocks, Text::tr("Places and coin"), factions);
    appendSection(blocks, Text::tr("Captives"), captives);
    return blocks;
}

block::Table dueTable(const SituationView& war) {
    constexpr std::size_t mostListed = 30;
    block::Table due{
        {{Text::tr("Date"), false, 0.23}, {Text::tr("When"), false, 0.13}, {Text::tr("What"), false, 0.64}}};
    for (const Due& one : war.due) {
        if (due.rows.size() == mostListed) {
            due.rows.push_back({{fill(Text::tr("And %1 more"), war.due.size() - mostListed)}, block::RowStyle::Band});
            break;
        }
        constexpr qsizetype longest = 200;
        QString text = one.text.simplified();
        if (text.size() > longest)
            text = cutTo(text, longest) + QChar(0x2026);
        due.rows.push_back({{war.calendar.format(one.day), whenText(one.day, war.today), text}});
    }
    return due;
}

} // namespace

QString reserveText(const std::optional<ReserveView>& reserve) {
    return reserve ? fill("%1: %2", reserve->amount, reserve->lasts) : QString();
}

Report situationReport(const CampaignView& campaign) {
    const SituationView& war = campaign.situation;
    Report report{fill(Text::tr("The situation on %1"), war.calendar.format(war.today)), editionName(war.audience),
                  sectionsOf(war, true)};
    std::vector<Block>& blocks = report.blocks;
    if (blocks.empty())
        blocks.emplace_back(block::Paragraph{Text::tr("No army has been mustered yet.")});
    blocks.insert(blocks.begin(), block::Heading{1, Text::tr("The situation"),
                                                 dotted({war.title, war.calendar.formatLong(war.today)})});
    appendSection(blocks, Text::tr("What falls due"), dueTable(war));
    for (const Measure measure : {Measure::Food, Measure::Coin}) {
        const auto hasMoved = [](const ArmyView& line) { return line.history.size() > 1; };
        if (std::ranges::any_of(measure == Measure::Food ? campaign.stores : campaign.treasuries, hasMoved)) {
            blocks.emplace_back(block::Heading{3, fill(Text::tr("%1 over time"), label(measure))});
            blocks.emplace_back(chartFigure(campaign, 19, measure));
        }
    }
    return report;
}

std::vector<Block> situationSections(const SituationView& war) {
    return sectionsOf(war, false);
}

} // namespace warledger
