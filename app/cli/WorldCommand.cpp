#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/exchange/world/World.h"

#include <QFileInfo>
#include <QJsonArray>

namespace warledger::cli {
namespace {

std::set<QString> statesOtherThan(const QString& wanted, const std::vector<World>& worlds) {
    std::set<QString> others{QString()};
    for (const World& world : worlds) {
        for (const World::State& state : world.states)
            others.insert(state.name);
    }
    const QStringList all(std::next(others.begin()), others.end());
    for (const QString& name : wanted.split(',', Qt::SkipEmptyParts)) {
        if (!all.contains(name.trimmed(), Qt::CaseInsensitive))
            wrongUsage(fill(Text::tr("--states: there is no state \"%1\". The file has: %2."), name.trimmed(),
                            all.join(", ")));
        std::erase_if(others,
                      [&](const QString& other) { return other.compare(name.trimmed(), Qt::CaseInsensitive) == 0; });
    }
    return others;
}

void tellOfWorlds(const Invocation& call, const std::vector<World>& worlds, const WorldTotals& totals) {
    QStringList sources;
    for (const World& world : worlds)
        sources << world.source;
    QString text = fill(Text::tr("Read as %1.\n"), sources.join(Text::tr(" and "))) + totals.toString() + '\n';
    for (const QString& warning : totals.warnings)
        text += Text::tr("Warning: ") + warning + '\n';
    for (const QString& unused : totals.unused)
        text += fill(Text::tr("Not used: %1.\n"), unused);
    const auto orNull = [](const QString& value) { return value.isEmpty() ? QJsonValue() : QJsonValue(value); };
    call.print({{"sources", QJsonArray::fromStringList(sources)},
                {"factions", totals.factions},
                {"places", totals.places},
                {"walled", totals.walled},
                {"routes", totals.routes},
                {"junctions", totals.junctions},
                {"armies", totals.armies},
                {"soldiers", totals.soldiers},
                {"scale", orNull(totals.scale)},
                {"today", orNull(totals.today)},
                {"warnings", QJsonArray::fromStringList(totals.warnings)},
                {"unused", QJsonArray::fromStringList(totals.unused)}},
               text);
}

void bringWorld(const Invocation& call) {
    const QString path = call.argument(0);
    WorldChoice choice;
    choice.leastPopulation = static_cast<qint64>(call.number("least-population", 0, limits::population).value_or(0));
    std::vector<World> worlds;
    for (const QString& file : call.argumentsFrom(1))
        worlds.push_back(orRefuse(readWorldFile(file), file));
    if (call.has("states"))
        choice.statesLeftOut = statesOtherThan(call.value("states"), worlds);
    if (const QString picture = call.value("map"); call.has("map"))
        orRefuse(choice.setPicture(orRefuse(readFile(picture, limits::mapBytes), picture)), picture);

    WorldTotals totals;
    const auto edit = [&](Campaign& campaign) {
        return addWorlds(campaign, worlds, choice).map([&](WorldTotals added) { totals = std::move(added); });
    };
    const auto tell = [&] { tellOfWorlds(call, worlds, totals); };
    if (QFileInfo::exists(path))
        return CampaignChange(path).commit(edit, tell);
    Campaign campaign;
    orRefuse(edit(campaign), call.argument(1));
    orRefuse(validate(campaign), call.argument(1));
    createCampaign(path, campaign, tell);
}

} // namespace

Command worldCommand() {
    return {"world",
            Text::tr("Bring in a map from Azgaar's generator, or a calendar. The campaign is made if need be."),
            {"CAMPAIGN", "FILE..."},
            {{"map", Text::tr("The map's picture, as PNG or JPEG."), "PICTURE"},
             {"states", Text::tr("Keep only these states."), "NAME,..."},
             {"least-population", Text::tr("Keep only capitals, and towns of at least this many people."), "N"}},
            bringWorld};
}

} // namespace warledger::cli
