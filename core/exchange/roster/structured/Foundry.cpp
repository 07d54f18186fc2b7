// Foundry VTT actors: which system they are of, and those of Old-School Essentials.

#include "core/exchange/roster/structured/Foundry.h"

#include <cmath>

namespace warledger::foundry {

QJsonValue at(QJsonValue value, const QString& path) {
    for (const QString& key : path.split('.'))
        value = value.toObject().value(key);
    return value;
}

QJsonValue systemOf(const QJsonValue& document) {
    return document["system"].isObject() ? document["system"] : document["data"];
}

QString plainText(const QJsonValue& value) {
    return value.isDouble() ? QString::number(value.toDouble(), 'g', 15) : value.toString().trimmed();
}

std::optional<int> figure(const QJsonValue& value) {
    bool isNumber = false;
    const double number = plainText(value).remove(' ').toDouble(&isNumber);
    return isNumber && std::abs(number) <= 10'000 ? std::optional(static_cast<int>(number)) : std::nullopt;
}

QStringList wordsOf(const QJsonValue& value) {
    QStringList words;
    for (const QJsonValue word : value.toArray())
        words.append(word.toString());
    const QJsonObject flags = value.toObject();
    for (auto flag = flags.begin(); flag != flags.end(); ++flag)
        if (flag->toBool())
            words.append(flag.key());
    return words;
}

namespace {

SourceRecord readOseActor(const QJsonObject& actor) {
    const QJsonValue system = systemOf(actor);
    const auto text = [&](const char* path) { return plainText(at(system, path)); };
    SourceRecord record{{.hero = actor["type"] == "character"},
                        {{Field::AscendingAc, text("aac.value")},
                         {Field::DescendingAc, text("ac.value")},
                         {Field::Hd, text("hp.hd")},
                         {Field::Hp, text("hp.value")},
                         {Field::MaxHp, text("hp.max")},
                         {Field::Morale, text("details.morale")},
                         {Field::Movement, fill("%1 (%2) %3%4", text("movement.base"), text("movement.encounter"),
                                                text("movement.value"), text("details.movement"))}}};
    auto& cells = record.cells;
    cells[Field::Appearing] = text("details.appearing.w").isEmpty()
                                  ? text("details.appearing.d")
                                  : fill("%1 (%2)", text("details.appearing.d"), text("details.appearing.w"));
    // The system keeps both scales, but an edited actor may have only one of them set.
    const auto thac0 = figure(at(system, "thac0.value"));
    const int stated = figure(at(system, "thac0.bba")).value_or(0);
    int attack = stated == 0 && thac0 ? 19 - *thac0 : stated;

    const auto scoreBonus = [&](const char* ability) {
        return values::oldSchoolModifier(figure(at(system["scores"][ability], "value")).value_or(10));
    };
    QStringList weapons;
    std::optional<int> bestWeapon;
    for (const QJsonValue item : actor["items"].toArray()) {
        const QJsonValue weapon = systemOf(item);
        if (item["name"].toString().compare("Undead", Qt::CaseInsensitive) == 0)
            cells[Field::CreatureType] = "undead";
        if (item["type"] != "weapon")
            continue;
        weapons.append(item["name"].toString());
        const bool missile = weapon["missile"].toBool() && !weapon["melee"].toBool();
        const int bonus = figure(weapon["bonus"]).value_or(0) + scoreBonus(missile ? "dex" : "str") +
                          figure(at(system, missile ? "thac0.mod.missile" : "thac0.mod.melee")).value_or(0);
        bestWeapon = std::max(bestWeapon.value_or(bonus), bonus);
    }
    cells[Field::Weapons] = weapons.join(", ");
    if (record.row.hero) {
        attack += bestWeapon.value_or(scoreBonus("str"));
        record.row.workings[Field::Attack] = Text::tr("Worked out from THAC0, abilities and the best weapon.");
        cells[Field::Int] = signedText(scoreBonus("int"));
        cells[Field::Wis] = signedText(scoreBonus("wis"));
        cells[Field::Cha] = signedText(scoreBonus("cha"));
        cells[Field::Class] = text("details.class");
        cells[Field::Level] = text("details.level");
        cells[Field::Pc] = at(system, "retainer.enabled").toBool() ? "no" : "yes";
        for (int level = 1; level <= 9 && at(system, "spells.enabled").toBool(true) && system["spells"].isObject();
             ++level)
            cells[Field::MaxSlots] +=
                fill(level == 1 ? "%1" : " %1", figure(at(system, fill("spells.%1.max", level))).value_or(0));
    }
    cells[Field::Attack] = signedText(attack);
    return record;
}

} // namespace

bool isActor(const QJsonObject& object) {
    return object["type"].isString() && object.contains("name") && systemOf(object).isObject();
}

std::optional<SourceRecord> readActor(const QJsonObject& actor) {
    const QJsonValue system = systemOf(actor);
    const QString game = at(actor, "_stats.systemId").toString("dnd5e");
    SourceRecord record;
    if (system["thac0"].isObject() && system["hp"].isObject())
        record = readOseActor(actor);
    else if (game.contains("5e") && figure(at(system, "abilities.str.value")) &&
             at(system, "attributes.hp").isObject() && !system["saves"].isObject() &&
             !at(system, "attributes.savingThrows").isObject())
        record = readFifthEditionActor(actor);
    else
        return std::nullopt;
    record.cells[Field::Name] = plainText(actor["name"]);
    return record;
}

} // namespace warledger::foundry
