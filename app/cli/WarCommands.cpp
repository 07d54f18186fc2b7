#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "app/cli/Editions.h"
#include "core/base/Text.h"
#include "core/campaign/War.h"
#include "core/report/SituationReport.h"
#include "core/storage/CampaignFile.h"
#include "core/view/SituationView.h"
#include "core/view/Words.h"

#include <QJsonArray>

namespace warledger::cli {
namespace {

QJsonValue orNull(const QString& text) {
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

template <class Number>
QJsonValue orNull(const std::optional<Number>& number) {
    return number ? QJsonValue(*number) : QJsonValue();
}

/// "food", "foodDays" and "foodRunsOut", or the same for coin.
QJsonObject withReserve(QJsonObject json, const QString& key, const std::optional<ReserveView>& reserve) {
    json[key] = reserve ? QJsonValue(reserve->outlook.held.toDouble()) : QJsonValue();
    json[key + "Days"] = reserve ? orNull(reserve->outlook.days) : QJsonValue();
    json[key + "RunsOut"] = reserve ? orNull(reserve->outlook.runsOut) : QJsonValue();
    return json;
}

QJsonArray dueJson(const std::vector<Due>& list, const Calendar& calendar) {
    QJsonArray json;
    for (const Due& due : list)
        json.append(QJsonObject{{"day", due.day},
                                {"date", calendar.format(due.day)},
                                {"kind", enumKey(due.kind)},
                                {"text", due.text},
                                {"needsDecision", due.stops}});
    return json;
}

QJsonObject statusJson(const SituationView& war) {
    QJsonArray armies;
    for (const ArmySituation& army : war.armies)
        armies.append(withReserve({{"name", army.name},
                                   {"faction", army.faction},
                                   {"headcount", army.headcount.value},
                                   {"rough", army.headcount.rough},
                                   {"at", orNull(army.at)},
                                   {"marchingTo", orNull(army.marchingTo)},
                                   {"arrives", orNull(army.arrives)},
                                   {"seen", orNull(army.seen)}},
                                  "food", army.food));
    QJsonArray factions;
    for (const FactionSituation& faction : war.factions)
        factions.append(withReserve({{"name", faction.name}, {"places", faction.places.size()}}, "coin", faction.coin));
    QJsonArray places;
    for (const PlaceSituation& place : war.places)
        places.append(withReserve({{"name", place.name}, {"holder", orNull(place.holder)}, {"walls", place.walls}},
                                  "food", place.food));
    QJsonArray sieges;
    for (const SiegeSituation& siege : war.sieges)
        sieges.append(withReserve({{"place", siege.place},
                                   {"besieger", siege.besieger},
                                   {"defender", siege.defender},
                                   {"began", siege.began},
                                   {"days", siege.days},
                                   {"assaults", siege.assaults},
                                   {"sallies", siege.sallies}},
                                  "food", siege.food));
    return {{"today", war.today},
            {"date", war.calendar.format(war.today)},
            {"armies", armies},
            {"factions", factions},
            {"places", places},
            {"sieges", sieges},
            {"due", dueJson(war.due, war.calendar)}};
}

QString sectionText(const QString& title, QStringList lines) {
    for (QString& line : lines)
        line = printableLine(line);
    return lines.isEmpty() ? QString() : "\n" + title + "\n  " + lines.join("\n  ") + '\n';
}

QStringList dueLines(const std::vector<Due>& list, const Calendar& calendar) {
    QStringList lines;
    for (const Due& due : list)
        lines << fill("%1: %2", calendar.format(due.day), due.text.simplified());
    return lines;
}

QString statusText(const SituationView& war) {
    QStringList armies;
    for (const ArmySituation& army : war.armies)
        armies << dotted({fill("%1 (%2)", army.name, army.headcount.text()), army.where, reserveText(army.food)});
    QStringList factions;
    for (const FactionSituation& faction : war.factions) {
        if (faction.coin || !faction.places.isEmpty())
            factions << dotted(
                {faction.name, reserveText(faction.coin),
                 faction.places.isEmpty() ? QString() : fill(Text::tr("holds %1"), listed(faction.places))});
    }
    QStringList stores;
    for (const PlaceSituation& place : war.places) {
        if (place.food && !place.besieged)
            stores << dotted({place.name, reserveText(place.food)});
    }
    QStringList sieges;
    for (const SiegeSituation& siege : war.sieges)
        sieges << dotted({siege.place, siege.text, reserveText(siege.food)});
    return fill(Text::tr("Today is %1.\n"), printableLine(war.calendar.formatLong(war.today))) +
           sectionText(Text::tr("Armies"), armies) + sectionText(Text::tr("Sieges"), sieges) +
           sectionText(Text::tr("Stores"), stores) + sectionText(Text::tr("Factions"), factions) +
           sectionText(Text::tr("Captives"), war.captives) +
           sectionText(Text::tr("Due"), dueLines(war.due, war.calendar));
}

void runStatus(const Invocation& call) {
    const QString path = call.argument(0);
    const auto file = orRefuse(CampaignFile::open(path, Access::Read), path);
    const SituationView war = situationOf(file->document().campaign(), editionOf(call, file->document().campaign()));
    call.print(statusJson(war), statusText(war));
}

void runAdvance(const Invocation& call) {
    const QString path = call.argument(0);
    call.required("days");
    const auto days = static_cast<int>(call.number("days", 0, latestDay).value_or(0));
    CampaignChange change(path);
    const Calendar calendar = change.campaign().settings().calendar;
    const Day from = change.campaign().today();
    const Day day = from + days;
    orRefuse(validateDay(day), path);
    const std::vector<Due> due = dueBy(change.campaign(), day);
    change.commit(
        [day](Campaign& war) { return advanceTo(war, day); },
        [&] {
            call.print(
                {{"from", from}, {"today", day}, {"date", calendar.format(day)}, {"due", dueJson(due, calendar)}},
                fill(Text::tr("It is now %1.\n"), printableLine(calendar.formatLong(day))) +
                    (due.empty() ? Text::tr("Nothing fell due.")
                                 : sectionText(Text::tr("Fell due"), dueLines(due, calendar))));
        });
}

} // namespace

Command statusCommand() {
    return {"status",
            Text::tr("Show where everyone is, how long they can last, and what is due."),
            {"CAMPAIGN"},
            {{"players", Text::tr("Only what the players know.")},
             {"for", Text::tr("Only what that faction or hero knows."), "NAME"}},
            runStatus};
}

Command advanceCommand() {
    return {"advance",
            Text::tr("Move today on, and list what fell due. It decides nothing."),
            {"CAMPAIGN"},
            {{"days", Text::tr("How many days."), "N"}},
            runAdvance};
}

} // namespace warledger::cli
