#include "core/storage/Archive.h"

#include "core/base/Codec.h"
#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Decisions.h"
#include "core/campaign/war/WarChecks.h"
#include "core/storage/CampaignFile.h"
#include "core/storage/Format.h"
#include "core/storage/Logs.h"
#include "core/storage/OldSetups.h"
#include "core/storage/Records.h"
#include "core/storage/Upgrade.h"

namespace warledger {
namespace {

constexpr const char* formatName = "warledger-campaign";

QByteArray listOf(const QByteArrayList& items, const QByteArray& indent) {
    if (items.isEmpty())
        return "[]";
    const QByteArray lineStart = '\n' + indent + "  ";
    return '[' + lineStart + items.join(',' + lineStart) + '\n' + indent + ']';
}

template <class T>
T orRefuse(const codec::Node& node, Result<T> (*fromJson)(const QJsonValue&)) {
    Result<T> result = fromJson(node.value());
    if (!result)
        node.refuse(result.error().message);
    return std::move(*result);
}

void attachLogFrom(const codec::Node& node, Campaign& campaign) {
    node.allowOnly({"battle", "cursor", "setup", "steps", "lost"});
    const BattleId id{node.required("battle").toInteger(1, codec::largestInteger)};
    if (const BattleRecord* battle = campaign.find(id); !battle || !battle->hasLog())
        node.refuse(fill(Text::tr("there is a log for battle %1, which has not begun."), id.value));
    if (campaign.attachedLogs().contains(id))
        node.refuse(fill(Text::tr("battle %1 has two logs."), id.value));
    if (!node["lost"].isAbsent() && node["lost"].toBool()) {
        node.allowOnly({"battle", "lost"});
        return campaign.attachLog(id, lostLog(*campaign.find(id)));
    }
    BattleLog log{.setup = orRefuse(node.required("setup"), setupFromJson),
                  .cursor = node.required("cursor").toInt(1, limits::logEntries)};
    for (const codec::Node& step : node.required("steps").items())
        log.steps.push_back(std::make_shared<const Step>(orRefuse(step, stepFromJson)));
    if (log.steps.empty())
        node.refuse(Text::tr("the log has no steps."));
    campaign.attachLog(id, std::move(log));
}

Campaign withoutLostLogs(Campaign campaign) {
    BattleLogs logs = campaign.attachedLogs();
    std::erase_if(logs, [](const auto& log) { return log.second->steps.empty(); });
    campaign.setAttachedLogs(std::move(logs));
    return campaign;
}

} // namespace

Result<QByteArray> exportCampaign(const Campaign& campaign) {
    return toResult(catchFileError([&] {
        QByteArrayList tables;
        for (const auto& [name, rows] : recordsToJson(campaign))
            tables += "    \"" + name.toUtf8() + "\": " + listOf(rows, "    ");
        QByteArrayList logs;
        for (const BattleRecord& battle : campaign.battles()) {
            if (!battle.hasLog())
                continue;
            const QByteArray start = "{\"battle\": " + QByteArray::number(battle.id.value);
            if (!campaign.attachedLogs().contains(battle.id)) {
                logs += start + ", \"lost\": true}";
                continue;
            }
            const StoredLog stored = encodeLog(*campaign.attachedLogs().at(battle.id));
            logs += start + ", \"cursor\": " + QByteArray::number(stored.cursor) + ", \"setup\": " + stored.setup +
                    ", \"steps\": " + listOf(stored.steps, "    ") + '}';
        }
        return QByteArray("{\n  \"format\": \"") + formatName +
               "\",\n  \"version\": " + QByteArray::number(qint64{std::ssize(format::migrations())}) +
               ",\n  \"tables\": {\n" + tables.join(",\n") + "\n  },\n  \"logs\": " + listOf(logs, "  ") + "\n}\n";
    }));
}

Result<Campaign> restoreCampaign(const QByteArray& json) {
    return codec::guarded([&] {
        const codec::Node root(orThrow(parseJson(json)));
        if (root.value()["format"].toString() != formatName)
            throw Error{Text::tr("This is not a campaign from \"warledger-cli export\".")};
        const int version = root.required("version").toInt(1, codec::largestInt);
        if (version > std::ssize(format::migrations()))
            throw Error{Text::tr("This campaign was exported by a newer Warledger. Update Warledger to restore it.")};
        root.allowOnly({"format", "version", "tables", "logs"});

        root.required("tables").keys(); // refuses all but an object
        QJsonObject tables = root["tables"].value().toObject();
        const std::optional<UndatedFacts> undated =
            version < 3 ? std::optional(takeUndatedFacts(tables)) : std::nullopt;
        root.required("logs").items(); // refuses all but a list
        QJsonArray logs = root["logs"].value().toArray();
        if (undated)
            upgradeSetups(tables, logs);
        Campaign campaign = recordsFromJson(codec::Node(tables, root["tables"].place()),
                                            format::schemaOfVersion(version, format::migrations()));
        orThrow(undated ? upgradeToFormat3(campaign, *undated) : validate(campaign));
        for (const codec::Node& log : codec::Node(logs, root["logs"].place()).items())
            attachLogFrom(log, campaign);
        for (const BattleRecord& battle : campaign.battles()) {
            if (battle.hasLog() && !campaign.attachedLogs().contains(battle.id))
                throw Error{fill(Text::tr("The log of \"%1\" is missing."), battle.name)};
        }
        recoverAftermaths(campaign, [&](BattleId battle) { return *campaign.attachedLogs().at(battle); });
        if (const QStringList errors = audit(withoutLostLogs(campaign)).errors; !errors.isEmpty())
            throw Error{errors.first()};
        if (const QStringList broken = brokenRulesOf(campaign); !broken.isEmpty())
            throw Error{broken.first()};
        return campaign;
    });
}

FileResult<CheckedCampaign> checkCampaign(const QString& path) {
    return CampaignFile::open(path, Access::Read).map([&](const std::unique_ptr<CampaignFile>& file) {
        const Campaign& campaign = file->document().campaign();
        CheckedCampaign checked{campaign, audit(campaign)};
        checked.damage.otherErrors = std::exchange(checked.audit.errors, {});
        for (const BattleRecord& battle : campaign.battles()) {
            if (!battle.hasLog())
                continue;
            Result<BattleLog> log = file->document().store().loadLog(battle.id);
            if (const Status sound = log.and_then([&](const BattleLog& read) { return auditLog(battle, read); })) {
                checked.campaign.attachLog(battle.id, std::move(*log));
            } else {
                checked.damage.battles.push_back({battle.id, battle.name, sound.error().message});
                checked.audit.errors += battle.name + ": " + sound.error().message;
            }
        }
        checked.audit.errors += checked.damage.otherErrors;
        findSpares(checked.damage, path, Backups::of(path));
        return checked;
    });
}

std::optional<Backup> newestGoodBackup(const QString& campaignPath) {
    for (const Backup& backup : Backups::of(campaignPath).list()) {
        if (backup.state == BackupState::Damaged)
            continue;
        if (const FileResult<CheckedCampaign> checked = checkCampaign(backup.path);
            checked && checked->audit.errors.isEmpty())
            return backup;
    }
    return std::nullopt;
}

} // namespace warledger
