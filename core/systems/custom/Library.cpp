#include "core/systems/custom/Library.h"

#include "core/base/Cut.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/campaign/Battles.h"
#include "core/ruleset/Caps.h"

namespace warledger::custom {
namespace {

void replaceInPlans(Campaign& campaign, const QString& before, const QString& after) {
    const Campaign old = campaign;
    for (const BattleRecord& battle : old.battles()) {
        if (battle.status != BattleStatus::Planned || battle.draft->houseRules.get<CustomRules>().ruleSet != before)
            continue;
        BattleRecord record = battle;
        record.draft->houseRules.edit<CustomRules>().ruleSet = after;
        campaign.put(record);
    }
    for (const KeptRuleSet& kept : old.table<KeptRuleSet>()) {
        if (kept.text == before)
            campaign.erase<KeptRuleSet>(kept.id);
    }
}

} // namespace

bool isPreset(const QString& text) {
    return std::ranges::count(ruleset::presets(), text, &ruleset::Preset::text) > 0;
}

std::vector<std::shared_ptr<const RuleSet>> ruleSetsOf(const Campaign& campaign) {
    std::vector<std::shared_ptr<const RuleSet>> all;
    for (const KeptRuleSet& kept : campaign.table<KeptRuleSet>()) {
        if (auto rules = isPreset(kept.text) ? nullptr : ruleset::load(kept.text).rules)
            all.push_back(std::move(rules));
    }
    std::ranges::sort(all, {}, [](const auto& rules) { return std::pair(rules->name.toCaseFolded(), rules->text); });
    for (auto next = all.begin(); const ruleset::Preset& preset : ruleset::presets())
        next = all.insert(next, ruleset::load(preset.text).rules) + 1;
    return all;
}

std::shared_ptr<const RuleSet> latestRuleSet(const Campaign& campaign) {
    const KeptRuleSet* latest = nullptr;
    for (const KeptRuleSet& kept : campaign.table<KeptRuleSet>())
        latest = !latest || kept.sequence > latest->sequence ? &kept : latest;
    return latest ? ruleset::load(latest->text).rules : nullptr;
}

std::shared_ptr<const RuleSet> ruleSetInUse(const Campaign& campaign) {
    std::shared_ptr<const RuleSet> latest = latestRuleSet(campaign);
    const BattleRecord* newest = nullptr;
    for (auto battle = campaign.battles().begin(); latest && battle != campaign.battles().end(); ++battle)
        newest = !newest || battle->id > newest->id ? &*battle : newest;
    return newest && newest->system == id ? latest : nullptr;
}

void chooseRuleSet(Campaign& campaign, const QString& text) {
    if (const auto latest = latestRuleSet(campaign); latest && latest->text == text)
        return;
    KeptRuleSet chosen{{}, text, campaign.nextSequence()};
    for (const KeptRuleSet& kept : campaign.table<KeptRuleSet>())
        chosen.id = kept.text == text ? kept.id : chosen.id;
    campaign.put(chosen);
}

Status replaceRuleSet(Campaign& campaign, const QString& before, const QString& after) {
    const auto rules = ruleset::load(after).result();
    WL_TRY(rules);
    for (const auto& other : ruleSetsOf(campaign)) {
        const bool goes = other->text == before && !isPreset(before);
        if (!goes && other->text != after && other->name.compare((*rules)->name, Qt::CaseInsensitive) == 0)
            return fail(
                fill(Text::tr("There is already a rule set called “%1”. Give this one another name."), other->name));
    }
    if (!before.isEmpty() && !isPreset(before))
        replaceInPlans(campaign, before, after);
    chooseRuleSet(campaign, after);
    return {};
}

void removeRuleSet(Campaign& campaign, const QString& text) {
    replaceInPlans(campaign, text, {});
}

QString copyOf(const Campaign& campaign, const RuleSet& rules) {
    constexpr int roomForNumber = 4;
    QStringList taken;
    for (const auto& other : ruleSetsOf(campaign))
        taken << other->name;
    const QString wanted = isPreset(rules.text) ? fillExactly(Text::tr("Our %1"), rules.name) : rules.name;
    return ruleset::renamed(rules, unusedName(cutTo(wanted, ruleset::caps::nameLength - roomForNumber), taken));
}

} // namespace warledger::custom
