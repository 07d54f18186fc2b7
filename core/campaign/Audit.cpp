#include "core/campaign/Audit.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Circumstances.h"
#include "core/battle/Outcome.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/Corrections.h"
#include "core/campaign/Decisions.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/NameForms.h"
#include "core/campaign/Pictures.h"
#include "core/campaign/Places.h"
#include "core/campaign/war/Marches.h"
#include "core/campaign/war/Retirements.h"
#include "core/campaign/war/WarChecks.h"

#include <QRegularExpression>

#include <set>

namespace warledger {
namespace {

Status within(qint64 value, qint64 least, qint64 most, const char* what) {
    if (value < least || value > most)
        return fail(fill(Text::tr("%1 must be from %2 to %3."), Text::tr(what), least, most));
    return {};
}

Status shortText(const QString& text) {
    return text.isEmpty() ? Status() : validateName(text);
}

Status longText(const QString& text) {
    if (text.size() > limits::notesLength)
        return fail(fill(Text::tr("A note can have %1 characters at most."), limits::notesLength));
    return {};
}

Status colour(const QString& text) {
    static const QRegularExpression hex(QRegularExpression::anchoredPattern("#[0-9a-fA-F]{6}"));
    return text.contains(hex) ? Status() : fail(Text::tr("A colour must be written like #b23a2e."));
}

Status check(const Campaign& campaign, const NameForm& form) {
    WL_TRY(validateName(form.name));
    WL_TRY(shortText(form.article.value_or(QString())));
    if (nameFormOf(campaign.table<NameForm>(), form.kind, form.name)->id != form.id)
        return fail(fill(Text::tr("The name “%1” has two forms."), form.name));
    return shortText(form.shortForm);
}

template <class Key>
Status exists(const Campaign& campaign, Key id) {
    if (!campaign.find(id))
        return fail(fill(Text::tr("It refers to number %1, which is not in the campaign."), id.value));
    return {};
}

template <class Key>
Status noneOrExists(const Campaign& campaign, Key id) {
    return id ? exists(campaign, id) : Status();
}

Status decided(const Campaign& campaign, BattleId id) {
    WL_TRY(exists(campaign, id));
    if (!campaign.find(id)->isDecided())
        return fail(fill(Text::tr("It comes from %1, which has no result."), campaign.nameOf(id)));
    return {};
}

Status single(SingleId id) {
    return id.value == 1 ? Status() : fail(Text::tr("There can be only one of these."));
}

Status check(const Campaign& campaign, const Settings& settings) {
    WL_TRY(check(campaign, settings.war));
    WL_TRY(check(campaign, settings.hardship.hunger));
    WL_TRY(check(campaign, settings.hardship.unpaid));
    WL_TRY(single(settings.id));
    WL_TRY(shortText(settings.title));
    WL_TRY(validate(settings.calendar));
    WL_TRY(validateDay(settings.today));
    WL_TRY(validate(settings.houseRules));
    return validate(settings.recovery);
}

Status check(const Campaign& /*campaign*/, const MapImage& map) {
    WL_TRY(single(map.id));
    return within(map.bytes.size(), 1, limits::mapBytes, QT_TRANSLATE_NOOP("Text", "A map's size in bytes"));
}

Status check(const Campaign& /*campaign*/, const Place& place) {
    WL_TRY(validateName(place.name));
    if (place.population < 0 || place.population > limits::population)
        return fail(fill(Text::tr("A population must be from 0 to %1."), limits::population));
    const auto isShare = [](double value) { return value >= 0 && value <= 1; };
    return isShare(place.x) && isShare(place.y) ? Status() : fail(Text::tr("A place must lie on the map."));
}

Status check(const Campaign& campaign, const CampaignCircumstance& circumstance) {
    WL_TRY(validateCircumstance(circumstance.name, circumstance.effects));
    int count = 0;
    for (const CampaignCircumstance& other : campaign.table<CampaignCircumstance>()) {
        if (++count > limits::circumstances)
            return fail(fill(Text::tr("A campaign can have at most %1 circumstances."), limits::circumstances));
        if (other.id != circumstance.id && isSameName(other.name, circumstance.name))
            return fail(fill(Text::tr("There is already a circumstance named %1."), other.name));
    }
    for (const PlaceId place : circumstance.places)
        WL_TRY(exists(campaign, place));
    return {};
}

Status check(const Campaign& campaign, const Army& army) {
    WL_TRY(validateName(army.name));
    for (const Army* other : campaign.armies().of(army.owner())) {
        if (other->id != army.id && isSameName(other->name, army.name) && !retiresForGood(campaign, other->id) &&
            !retiresForGood(campaign, army.id))
            return fail(fill(Text::tr("There is already an army called %1."), other->name));
    }
    WL_TRY(colour(army.colour));

    WL_TRY(within(army.morale, -limits::modifier, limits::modifier, QT_TRANSLATE_NOOP("Text", "Morale")));
    if (army.pace)
        WL_TRY(validatePace(*army.pace));
    WL_TRY(validatePicture(army.picture));
    return longText(army.notes);
}

Status check(const Campaign& campaign, const Troop& troop) {
    WL_TRY(exists(campaign, troop.army));
    WL_TRY(validateName(troop.name));
    WL_TRY(validate(troop.stats));
    WL_TRY(noneOrExists(campaign, troop.mergedInto));
    // Mergers that only ever lead to later ones cannot form a circle.
    if (const Troop* next = campaign.find(troop.mergedInto);
        next && next->mergedInto && next->sequence <= troop.sequence)
        return fail(Text::tr("It is merged into a line that had been merged before."));
    return validateDay(troop.mergedOn);
}

Status check(const Campaign& campaign, const Hero& hero) {
    WL_TRY(noneOrExists(campaign, hero.army));
    WL_TRY(noneOrExists(campaign, hero.undercoverFor));
    WL_TRY(validateName(hero.name));
    WL_TRY(validate(hero.stats));
    WL_TRY(validateDay(hero.joined.value_or(1)));
    WL_TRY(validatePicture(hero.portrait));
    return longText(hero.notes);
}

Status check(const Campaign& campaign, const BattleRecord& battle) {
    WL_TRY(validateName(battle.name));
    WL_TRY(validateDay(battle.day));
    WL_TRY(noneOrExists(campaign, battle.place));
    if (battle.tale) {
        WL_TRY(longText(battle.tale->text));
        WL_TRY(longText(battle.tale->playersText));
        WL_TRY(shortText(battle.tale->basis));
    }
    WL_TRY(within(battle.rounds, 0, 2 * qint64{limits::rounds}, QT_TRANSLATE_NOOP("Text", "The rounds fought")));
    for (const RecordSide& side : battle.sides) {
        WL_TRY(shortText(side.name));
        WL_TRY(colour(side.colour));
        WL_TRY(within(side.headcount, 0, limits::count * limits::troops, QT_TRANSLATE_NOOP("Text", "A headcount")));
        WL_TRY(within(side.casualties, 0, side.headcount, QT_TRANSLATE_NOOP("Text", "The casualties")));
        for (const ArmyId army : side.armies)
            WL_TRY(exists(campaign, army));
    }
    if (battle.hasLog() == battle.draft.has_value() || battle.isDecided() != battle.ending.has_value())
        return fail(Text::tr("Its status does not agree with its set-up or its ending."));
    if (!battle.draft)
        return {};
    for (const BattleSide& side : battle.draft->sides) {
        for (const ArmyId army : side.armies)
            WL_TRY(exists(campaign, army));
    }
    return validateDraft(*battle.draft);
}

Status check(const Campaign& campaign, const AftermathRecord& aftermath) {
    return exists(campaign, aftermath.id);
}

bool isPaired(TroopChange kind) {
    return kind == TroopChange::Promoted || kind == TroopChange::Transferred || kind == TroopChange::Merged;
}

Status check(const Campaign& campaign, const TroopEntry& entry) {
    WL_TRY(exists(campaign, entry.troop));
    WL_TRY(validateDay(entry.day));
    const bool onlyAdds =
        entry.kind <= TroopChange::Reinforced || isReturn(entry.kind) || entry.kind == TroopChange::Shortfall;
    const bool onlyTakes =
        entry.kind == TroopChange::Deserted || entry.kind == TroopChange::Disbanded || isLoss(entry.kind);
    WL_TRY(within(entry.change, onlyAdds ? 0 : -limits::count, onlyTakes ? 0 : limits::count,
                  QT_TRANSLATE_NOOP("Text", "The change in a count")));
    WL_TRY(within(entry.involved, 0, limits::count, QT_TRANSLATE_NOOP("Text", "The count")));
    if (entry.battle || isLoss(entry.kind) || isReturn(entry.kind))
        WL_TRY(decided(campaign, entry.battle));
    if (entry.other || isPaired(entry.kind))
        WL_TRY(exists(campaign, entry.other));
    return longText(entry.note);
}

Status check(const Campaign& campaign, const HeroEntry& entry) {
    WL_TRY(exists(campaign, entry.hero));
    WL_TRY(validateDay(entry.day));
    WL_TRY(within(entry.hp, -limits::hp, limits::hp, QT_TRANSLATE_NOOP("Text", "The change in hp")));
    constexpr const char* supplies = QT_TRANSLATE_NOOP("Text", "The change in potions or slots");
    WL_TRY(within(entry.potions, -limits::supplies, limits::supplies, supplies));
    for (const int change : entry.spellSlots.value_or(SpellSlots()))
        WL_TRY(within(change, -limits::supplies, limits::supplies, supplies));
    if (entry.captivity)
        WL_TRY(check(campaign, *entry.captivity));
    return entry.battle ? decided(campaign, entry.battle) : Status();
}

Status check(const Campaign& campaign, const Service& service) {
    WL_TRY(exists(campaign, service.hero));
    WL_TRY(decided(campaign, service.battle));
    WL_TRY(within(service.wounds, 0, 1'000'000, QT_TRANSLATE_NOOP("Text", "The wounds")));
    WL_TRY(within(service.spells, 0, 10 * qint64{limits::rounds}, QT_TRANSLATE_NOOP("Text", "The spells cast")));
    for (const Deed& deed : service.deeds) {
        if (deed.told) {
            WL_TRY(longText(*deed.told));
            continue;
        }
        WL_TRY(within(deed.bonus, 1, 2, QT_TRANSLATE_NOOP("Text", "A deed's bonus")));
        WL_TRY(within(deed.deed, 1, 6, QT_TRANSLATE_NOOP("Text", "A deed's number")));
    }
    return {};
}

Status check(const Campaign& campaign, const March& march) {
    WL_TRY(exists(campaign, march.army));
    WL_TRY(exists(campaign, march.place));
    return validateDay(march.day);
}

Status check(const Campaign& /*campaign*/, const KeptRuleSet& rules) {
    return longText(rules.text);
}

Status check(const Campaign& campaign, const JournalNote& note) {
    WL_TRY(validateDay(note.day));
    WL_TRY(noneOrExists(campaign, note.place));
    return note.text.trimmed().isEmpty() ? fail(Text::tr("A note needs some text.")) : longText(note.text);
}

template <class Row>
QString tableNameOf() {
    return QString::fromUtf8(Row::tableName.data(), static_cast<qsizetype>(Row::tableName.size()));
}

template <class Row>
Status checkSize(const Table<Row>& table) {
    int most = limits::rows;
    if constexpr (std::is_same_v<Row, Army>)
        most = limits::armies;
    else if constexpr (std::is_same_v<Row, Hero>)
        most = limits::campaignHeroes;
    else if constexpr (std::is_same_v<Row, BattleRecord>)
        most = limits::battles;
    else if constexpr (std::is_same_v<Row, Place>)
        most = limits::places;
    if (table.size() > most)
        return fail(fill(Text::tr("A campaign can hold %1 %2 at most."), most, tableNameOf<Row>()));
    return {};
}

Status checkSizes(const Campaign& campaign) {
    Status status;
    campaign.forEachTable([&](const auto& table) { status = status ? checkSize(table) : status; });
    return status;
}

Status checkBalance(const Campaign& campaign, TroopId troop) {
    Count balance = 0;
    for (const TroopEntry* entry : entriesOf(campaign, troop)) {
        balance += entry->change;
        if (balance < 0 || balance > limits::count)
            return fail(fill(Text::tr("%1 would number %2 on %3. A count must be from 0 to %4."),
                             fullNameOf(campaign, troop), balance, campaign.dateText(entry->day), limits::count));
    }
    return {};
}

void auditLine(const Campaign& campaign, const Troop& troop, Audit& result) {
    const QString name = fullNameOf(campaign, troop.id);
    if (!isSettled(campaign, troop.id))
        result.errors << fill(Text::tr("%1: its shortfalls and mergers do not follow from its other entries."), name);
    std::map<std::pair<BattleId, TroopChange>, Count> away;
    Count fielded = 0;
    for (const TroopEntry* entry : entriesOf(campaign, troop.id)) {
        const QString date = campaign.dateText(entry->day);
        if (isLoss(entry->kind)) {
            away[{entry->battle, entry->kind}] -= entry->change;
            fielded = (entry->kind == TroopChange::Dead ? entry->involved : fielded) + entry->change;
            if (fielded < 0 || entry->day != campaign.find(entry->battle)->day)
                result.errors << fill(Text::tr("%1: the losses of %2 do not agree with the battle."), name, date);
        } else if (isReturn(entry->kind) && (away[{entry->battle, lossBehind(entry->kind)}] -= entry->change) < 0) {
            result.errors << fill(Text::tr("%1: more return on %2 than were away."), name, date);
        }
    }
}

void auditPairs(const Campaign& campaign, Audit& result) {
    std::map<std::tuple<Day, qint64, TroopId, TroopId>, Count> sums;
    for (const TroopEntry& entry : campaign.troopLedger()) {
        if (isPaired(entry.kind))
            sums[{entry.day, entry.sequence, std::min(entry.troop, entry.other), std::max(entry.troop, entry.other)}] +=
                entry.change;
    }
    for (const auto& [key, sum] : sums) {
        if (const auto [day, sequence, one, other] = key; sum != 0)
            result.errors << fill(Text::tr("On %1, what moved between %2 and %3 is out by %4."), campaign.dateText(day),
                                  fullNameOf(campaign, one), fullNameOf(campaign, other), std::abs(sum));
    }
}

} // namespace

Status auditLog(const BattleRecord& record, const BattleLog& log) {
    const Result<Battle> battle = Battle::resume(log.setup, log.steps, log.cursor);
    WL_TRY(battle);
    const PerSide<Fate> fates{record.sides[FirstSide].fate, record.sides[SecondSide].fate};
    if (battle->system() != record.system ||
        (record.isDecided() && (!battle->isOver() || battle->progress().fates != fates)))
        return fail(Text::tr("Its dice do not give its recorded result."));
    return {};
}

Status validate(const RecoveryRules& rules) {
    for (const LossRule& rule : {rules.wounded, rules.captured, rules.scattered}) {
        WL_TRY(within(rule.percent, 0, 100, QT_TRANSLATE_NOOP("Text", "A percentage")));
        WL_TRY(within(rule.days.value_or(0), 0, latestDay, QT_TRANSLATE_NOOP("Text", "The days until a return")));
    }
    if (const int sum = rules.wounded.percent + rules.captured.percent + rules.scattered.percent; sum > 100)
        return fail(fill(Text::tr("The wounded, captured and scattered come to %1%, which is more than all."), sum));
    return within(rules.hpPerDay, 0, limits::hp, QT_TRANSLATE_NOOP("Text", "The healing a day"));
}

Status validate(const Campaign& campaign) {
    Status status = checkSizes(campaign);
    campaign.forEachTable([&]<class Row>(const Table<Row>& table) {
        for (auto row = table.begin(); status && row != table.end(); ++row) {
            if (const Status good = check(campaign, *row); !good)
                status =
                    fail(fill(Text::tr("Row %1 of %2: %3"), row->id.value, tableNameOf<Row>(), good.error().message));
        }
    });
    WL_TRY(status);
    for (const Troop& troop : campaign.troops())
        WL_TRY(checkBalance(campaign, troop.id));
    return {};
}

Status validate(const Campaign& campaign, const ChangeSet& changes) {
    Status status = checkSizes(campaign);
    changes.forEachTable([&](const auto& change) {
        for (const auto& row : change.written)
            status = status ? check(campaign, row) : status;
    });
    WL_TRY(status);
    // Anything at all may have referred to a row that is gone.
    if (!changes.of<Army>().removed.empty() || !changes.of<Troop>().removed.empty() ||
        !changes.of<Hero>().removed.empty() || !changes.of<Faction>().removed.empty() ||
        !changes.of<Place>().removed.empty() || !changes.of<BattleRecord>().removed.empty() ||
        !changes.of<TroopEntry>().removed.empty() || !changes.of<Junction>().removed.empty())
        return validate(campaign);
    // An army that comes back may find its name taken.
    if (changes.touches<Retirement>()) {
        for (const Army& army : campaign.armies())
            WL_TRY(check(campaign, army));
    }
    std::set<TroopId> lines;
    for (const TroopEntry& entry : changes.of<TroopEntry>().written)
        lines.insert(entry.troop);
    for (const TroopId troop : lines)
        WL_TRY(checkBalance(campaign, troop));
    return {};
}

Audit audit(const Campaign& campaign) {
    if (const Status good = validate(campaign); !good)
        return {{good.error().message}};
    Audit result;
    for (const Troop& troop : campaign.troops())
        auditLine(campaign, troop, result);
    auditPairs(campaign, result);
    for (const auto& [battle, text, cause] : flagsIn(campaign))
        result.warnings << (battle ? fill(Text::tr("%1 is flagged. %2"), campaign.nameOf(battle), text) : text);
    for (const AftermathRecord& aftermath : campaign.aftermaths()) {
        if (const Status good = auditDecisions(campaign, aftermath); !good)
            result.errors << campaign.nameOf(aftermath.id) + ": " + good.error().message;
    }
    for (const Misfit& misfit : misfitsIn(campaign))
        result.warnings << misfit.text;
    auditWar(campaign, result);
    for (const auto& [id, log] : campaign.attachedLogs()) {
        const BattleRecord* record = campaign.find(id);
        if (!record || !record->hasLog())
            result.errors << fill(Text::tr("There are dice for battle number %1, which has not begun."), id.value);
        else if (const Status good = auditLog(*record, *log); !good)
            result.errors << record->name + ": " + good.error().message;
    }
    if (const MapImage* map = campaign.map()) {
        if (const Result<QImage> image = decodeMap(map->bytes); !image)
            result.errors << fill(Text::tr("The map: %1"), image.error().message);
    }
    return result;
}

} // namespace warledger
