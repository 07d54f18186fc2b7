#include "app/cli/Changes.h"
#include "app/cli/Commands.h"
#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/storage/Archive.h"
#include "core/storage/CampaignFile.h"

#include <QDir>
#include <QJsonArray>

namespace warledger::cli {
namespace {

QJsonObject countsOf(const Campaign& campaign) {
    return {{"armies", campaign.armies().size()},
            {"heroes", campaign.heroes().size()},
            {"battles", campaign.battles().size()}};
}

QString contentsOf(const Campaign& campaign) {
    const auto counted = [](qsizetype count, const QString& one, const QString& many) {
        return count == 1 ? one : fill(many, count);
    };
    return fill(Text::tr("%1, %2 and %3"), counted(campaign.armies().size(), Text::tr("1 army"), Text::tr("%1 armies")),
                counted(campaign.heroes().size(), Text::tr("1 hero"), Text::tr("%1 heroes")),
                counted(campaign.battles().size(), Text::tr("1 battle"), Text::tr("%1 battles")));
}

void runExport(const Invocation& call) {
    const QString path = call.argument(0);
    CheckedCampaign checked = orRefuse(checkCampaign(path), path);
    warnOfDamage(path, checked.damage);
    for (const DamagedBattle& battle : checked.damage.battles) {
        if (battle.isSpareCurrent)
            checked.campaign.attachLog(battle.id, *battle.spare);
        warn(fill(battle.isSpareCurrent ? Text::tr("The export has the dice of “%1” from the backup.")
                                        : Text::tr("The export has “%1” without its dice."),
                  battle.name));
    }
    writeOutput(orRefuse(exportCampaign(checked.campaign), path));
}

void runRestore(const Invocation& call) {
    const QString source = call.argument(0);
    const QString path = call.argument(1);
    const Campaign campaign = orRefuse(readFile(source, largestExport).and_then(restoreCampaign), source);
    QJsonObject json = countsOf(campaign);
    json["campaign"] = path;
    createCampaign(path, campaign,
                   [&] { call.print(json, fill(Text::tr("Restored %1 into %2."), contentsOf(campaign), path)); });
    for (const auto& [battle, log] : campaign.attachedLogs()) {
        if (log->steps.empty())
            warn(fill(Text::tr("Warning: %1 has “%2” without its dice."), source, campaign.nameOf(battle)));
    }
}

void runCheck(const Invocation& call) {
    const QString path = call.argument(0);
    const FileResult<CheckedCampaign> checked = checkCampaign(path);
    if (!checked || !checked->audit.errors.isEmpty()) {
        QStringList errors = checked ? checked->audit.errors : QStringList{checked.error().message};
        if (call.has("json"))
            call.print({{"ok", false}, {"errors", QJsonArray::fromStringList(errors)}}, {});
        if (const std::optional<Backup> backup =
                checked || isLoss(checked.error().problem) ? newestGoodBackup(path) : std::nullopt)
            errors += fill(Text::tr("Its newest good backup is %1"), QDir::toNativeSeparators(backup->path));
        if (checked && checked->damage.hasSpares())
            errors += damageText(path, {.battles = checked->damage.battles});
        refuse(path, errors.join('\n'));
    }
    QJsonObject json = countsOf(checked->campaign);
    json["ok"] = true;
    json["errors"] = QJsonArray();
    json["warnings"] = QJsonArray::fromStringList(checked->audit.warnings);
    QString text =
        fill(Text::tr("%1 is sound, and every ledger adds up. It holds %2."), path, contentsOf(checked->campaign));
    for (const QString& warning : checked->audit.warnings)
        text += '\n' + fill(Text::tr("Warning: %1"), warning);
    call.print(json, text);
}

void runRepair(const Invocation& call) {
    const QString path = call.argument(0);
    CampaignChange change(path); // it keeps other writers out while the damage is sought
    const Damage damage = orRefuse(checkCampaign(path), path).damage;
    if (damage.isEmpty())
        return call.print({{"repaired", QJsonArray()}}, fill(Text::tr("%1 is sound, and needs no repair."), path));
    if (!damage.hasSpares())
        refuse(path, fill(Text::tr("Nothing in it can be repaired from a backup. %1"), damage.describe()));
    QJsonArray repaired;
    QStringList lines;
    for (const DamagedBattle& battle : damage.battles) {
        if (!battle.spare)
            continue;
        const QString time = battle.spareTime.toLocalTime().toString("yyyy-MM-dd HH:mm");
        repaired += QJsonObject{{"battle", battle.name},
                                {"backupTime", battle.spareTime.toUTC().toString(Qt::ISODate)},
                                {"current", battle.isSpareCurrent}};
        lines << fill(battle.isSpareCurrent ? Text::tr("“%1” has its dice again, from the backup of %2.")
                                            : Text::tr("“%1” has its dice again, as they were in the backup of %2."),
                      battle.name, time);
    }
    change.backUpFirst();
    change.commit([&](Campaign& campaign) { return restoreSpares(campaign, damage); },
                  [&] { call.print({{"repaired", repaired}}, lines.join('\n')); });
}

} // namespace

Command exportCommand() {
    return {"export", Text::tr("Print the whole campaign as JSON."), {"CAMPAIGN"}, {}, runExport};
}

Command restoreCommand() {
    return {"restore", Text::tr("Make a new campaign file from an export."), {"JSON", "CAMPAIGN"}, {}, runRestore};
}

Command checkCommand() {
    return {"check", Text::tr("Verify the file, and that every ledger adds up."), {"CAMPAIGN"}, {}, runCheck};
}

Command repairCommand() {
    return {"repair", Text::tr("Take the dice of damaged battles from the backups."), {"CAMPAIGN"}, {}, runRepair};
}

} // namespace warledger::cli
