#include "core/report/MarchesTold.h"

#include "core/base/Text.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/Words.h"

namespace warledger {

namespace {

QString journeyText(const Name& army, const std::vector<const WarEvent*>& events) {
    using enum WarEvent::Kind;
    constexpr std::size_t mostPassed = 3;
    const WarEvent& first = *events.front();
    const WarEvent& last = *events.back();
    std::vector<Name> reached;
    for (const WarEvent* event : events) {
        if (event->kind == Arrival || event->kind == Placing)
            reached.push_back(event->goal);
    }
    if (reached.empty())
        return last.text;
    QStringList clauses;
    const bool fellBack = first.kind == March && first.battle && reached.front() == first.goal;
    if (fellBack || first.kind == Arrival) {
        clauses << fillClause(fellBack ? Text::tr("fell back to %1") : Text::tr("reached %1"), reached.front());
        reached.erase(reached.begin());
    }
    if (!reached.empty()) {
        const Name goal = reached.back();
        reached.pop_back();
        QString clause = fillClause(clauses.isEmpty() ? Text::tr("moved to %1") : Text::tr("marched on to %1"), goal);
        if (clauses.isEmpty() && !first.origin.isEmpty())
            clause = goal == first.origin ? fillClause(Text::tr("marched out from %1 and back"), goal)
                                          : fillClause(Text::tr("marched from %1 to %2"), first.origin, goal);
        clauses << (reached.empty() || reached.size() > mostPassed
                        ? clause
                        : fillClause(Text::tr("%1 by way of %2"), clause, Name::listOf(reached)));
    }
    if (last.kind == March)
        clauses << fillClause(Text::tr("then set out for %1"), last.goal);
    return fill("%1 %2.", army, listed(clauses)) + (last.kind == Halt ? ' ' + last.text : QString());
}

} // namespace

QString marchesText(const CampaignView& campaign, const std::vector<const WarEvent*>& events,
                    const std::vector<ArmyId>& first) {
    constexpr std::size_t mostTold = 6;
    std::vector<ArmyId> armies;
    std::map<ArmyId, std::vector<const WarEvent*>> journeys;
    for (const WarEvent* event : events) {
        if (journeys[event->army].empty())
            armies.push_back(event->army);
        journeys[event->army].push_back(event);
    }
    sortStably(armies, [&](ArmyId army) { return std::ranges::count(first, army) == 0; });
    const std::size_t told = armies.size() <= mostTold + 1 ? armies.size() : mostTold;
    QStringList sentences;
    for (std::size_t at = 0; at < told; ++at)
        sentences << journeyText(campaign.find(armies[at])->name, journeys[armies[at]]);
    if (told < armies.size())
        sentences << fill(Text::tr("%1 other armies were on the march."),
                          capitalised(inWords(std::ssize(armies) - static_cast<qint64>(told))));
    return sentences.join(' ');
}

} // namespace warledger
