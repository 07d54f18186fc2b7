#include "core/exchange/HouseRulesFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Circumstances.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Bookkeeping.h"
#include "core/campaign/CampaignRules.h"
#include "core/exchange/battlefile/Json.h"

#include <QJsonDocument>

namespace warledger {
namespace {

constexpr QLatin1String houseRulesFormat("warledger-house-rules");
constexpr int houseRulesVersion = 1;

HouseRules rulesIn(const codec::Node& bySystem) {
    HouseRules rules;
    if (!bySystem.isAbsent())
        bySystem.allowOnly(enumKeys<System>());
    for (const System system : systems()) {
        const codec::Node own = bySystem[enumKey(system)];
        for (const QString& key : own.isAbsent() ? QStringList() : own.keys())
            battlefile::check(own, setHouseRule(rules, system, key, own[key].value()));
    }
    return rules;
}

void addCircumstance(Campaign& campaign, const codec::Node& node) {
    node.allowOnly({"name", "effects"});
    const codec::Node bySystem = node.required("effects");
    bySystem.allowOnly(enumKeys<System>());
    CampaignCircumstance circumstance{.name = node["name"].toString().trimmed()};
    for (const CampaignCircumstance& other : campaign.table<CampaignCircumstance>()) {
        if (isSameName(other.name, circumstance.name))
            circumstance = {other.id, other.name, {}, other.places};
    }
    for (const System system : systems()) {
        if (const codec::Node own = bySystem[enumKey(system)]; !own.isAbsent())
            std::ranges::copy(readEffects(own, system), std::back_inserter(circumstance.effects));
    }
    battlefile::check(node, validateCircumstance(circumstance.name, circumstance.effects));
    campaign.put(circumstance);
}

} // namespace

QByteArray writeHouseRules(const Campaign& campaign) {
    QJsonObject rules;
    for (const System system : systems()) {
        if (const QJsonObject changed = changedHouseRules(system, campaign.settings().houseRules); !changed.isEmpty())
            rules.insert(enumKey(system), changed);
    }
    QJsonArray circumstances;
    for (const CampaignCircumstance& one : campaign.table<CampaignCircumstance>()) {
        QJsonObject effects;
        for (const CircumstanceEffect& effect : one.effects)
            effects.insert(enumKey(effect.system), effectsToJson(one.effects, effect.system));
        circumstances.append(QJsonObject{{"name", one.name}, {"effects", effects}});
    }
    return QJsonDocument(QJsonObject{{"format", houseRulesFormat},
                                     {"version", houseRulesVersion},
                                     {"houseRules", rules},
                                     {"circumstances", circumstances}})
        .toJson();
}

Status readHouseRules(Campaign& campaign, const QByteArray& text) {
    const Result<QJsonValue> json = parseJson(text);
    WL_TRY(json);
    return codec::guarded([&] {
        const codec::Node file(*json);
        if (file.value()["format"] != houseRulesFormat)
            file.refuse(fill(Text::tr("This is not a file of house rules: its \"format\" is not \"%1\"."),
                             QString(houseRulesFormat)));
        if (const int version = battlefile::get<int>(file.required("version")); version != houseRulesVersion)
            file["version"].refuse(
                fill(Text::tr("this Warledger reads version %1 of house rules, not %2."), houseRulesVersion, version));
        file.allowOnly({"format", "version", "houseRules", "circumstances"});
        Campaign changed = campaign;
        setHouseRules(changed, rulesIn(file["houseRules"]));
        const codec::Node list = file["circumstances"];
        if (list.value().toArray().size() > limits::circumstances)
            list.refuse(fill(Text::tr("a campaign can have at most %1 of these."), limits::circumstances));
        for (const codec::Node& node : battlefile::namedItems(list, limits::circumstances))
            addCircumstance(changed, node);
        campaign = changed;
    });
}

} // namespace warledger
