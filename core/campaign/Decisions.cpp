#include "core/campaign/Decisions.h"

#include "core/base/Codec.h"
#include "core/base/Text.h"
#include "core/campaign/Audit.h"
#include "core/campaign/Bookkeeping.h"

#include <QJsonDocument>

namespace warledger {
namespace {

/// Takes the battle's losses in the line's ledger from `losses`.
void deductLedger(Losses& losses, const Campaign& campaign, TroopId troop, BattleId battle) {
    for (const TroopEntry* entry : campaign.troopLedger().of(troop)) {
        if (entry->battle != battle)
            continue;
        losses.dead += entry->kind == TroopChange::Dead ? entry->change : 0;
        for (const Absence& absence : absences)
            losses.*absence.count += entry->kind == absence.loss ? entry->change : 0;
    }
}

} // namespace

Decisions decisionsOf(const Aftermath& aftermath) {
    Decisions decisions{.sides = aftermath.sides, .laterReturns = aftermath.laterReturns};
    for (const auto& [troop, casualties, proposed, losses, joins] : aftermath.troops)
        decisions.troops.push_back(
            {troop.name, troop.side, troop.origin, troop.count, casualties, proposed, losses, joins});
    for (const auto& [hero, left, after, proposed, fate, joins, lostUnit] : aftermath.heroes)
        decisions.heroes.push_back({hero.name, hero.side, hero.origin, left, after, proposed, fate, joins});
    return decisions;
}

void putDecisions(Campaign& campaign, BattleId battle, const Decisions& decisions) {
    campaign.put(
        AftermathRecord{battle, {QJsonDocument(codec::encode(decisions).toObject()).toJson(QJsonDocument::Compact)}});
}

Result<Decisions> unpack(const Packed<Decisions>& packed) {
    const QJsonDocument json = QJsonDocument::fromJson(packed.json);
    if (!json.isObject())
        return fail(Text::tr("It is not a JSON object."));
    Result<Decisions> decisions = codec::decode<Decisions>(json.object());
    WL_TRY(decisions);
    for (const LineDecision& line : decisions->troops) {
        for (const Losses& losses : {line.proposed, line.losses}) {
            for (const Count count : {losses.dead, losses.wounded, losses.captured, losses.scattered})
                WL_TRY(validateCount(count));
        }
    }
    for (const SideAftermath& side : decisions->sides) {
        if (side.terms.rules)
            WL_TRY(validate(*side.terms.rules));
    }
    for (const LaterReturn& later : decisions->laterReturns) {
        WL_TRY(validateCount(later.count));
        if (!isReturn(later.kind))
            return fail(fill(Text::tr("\"%1\" is no kind of return."), enumKey(later.kind)));
    }
    return decisions;
}

std::optional<Decisions> decisionsFor(const Campaign& campaign, BattleId battle) {
    const AftermathRecord* record = campaign.aftermaths().find(battle);
    if (!record)
        return std::nullopt;
    Result<Decisions> decisions = unpack(record->decisions);
    return decisions ? std::optional(std::move(*decisions)) : std::nullopt;
}

Status auditDecisions(const Campaign& campaign, const AftermathRecord& aftermath) {
    const Result<Decisions> decisions = unpack(aftermath.decisions);
    if (!decisions)
        return fail(fill(Text::tr("Its aftermath is damaged. %1"), decisions.error().message));
    const BattleRecord& battle = *campaign.find(aftermath.id);
    if (!battle.isDecided())
        return {};
    const auto differs = [](const QString& name) {
        return fail(fill(Text::tr("Its aftermath and the ledgers differ over %1."), name));
    };
    for (const Side side : bothSides) {
        if (decisions->sides[side].fate != battle.sides[side].fate)
            return differs(battle.sides[side].name);
    }
    std::map<TroopId, Losses> lost;
    for (const LineDecision& line : decisions->troops) {
        if (campaign.find(line.troop))
            lost[line.troop] += line.losses;
    }
    for (auto& [troop, losses] : lost) {
        deductLedger(losses, campaign, troop, battle.id);
        if (losses != Losses())
            return differs(fullNameOf(campaign, troop));
    }
    for (const HeroDecision& one : decisions->heroes) {
        for (const Service* service : campaign.service().of(one.hero)) {
            if (service->battle == battle.id && service->fate != one.fate)
                return differs(one.name);
        }
    }
    return {};
}

} // namespace warledger
