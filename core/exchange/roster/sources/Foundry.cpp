// Foundry VTT actors. The dnd5e system exports what a sheet is built from, not its totals, so AC, attack bonus and hp
// are worked out here as that system does, and marked as worked out.

#include "core/base/Text.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace warledger {
namespace {

using Field = ImportField;

QJsonValue at(QJsonValue value, const QString& path) {
    for (const QString& key : path.split('.'))
        value = value.toObject().value(key);
    return value;
}

/// Foundry 10 renamed "data" to "system".
QJsonValue systemOf(const QJsonValue& document) {
    return document["system"].isObject() ? document["system"] : document["data"];
}

QString plainText(const QJsonValue& value) {
    return value.isDouble() ? QString::number(value.toDouble(), 'g', 15) : value.toString().trimmed();
}

/// Figures are numbers in some versions and text in others.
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

class FifthEditionActor {
public:
    explicit FifthEditionActor(const QJsonObject& actor)
        : m_system(systemOf(actor)), m_items(actor["items"].toArray()), m_isCharacter(actor["type"] == "character") {
        m_record.row.hero = m_isCharacter;
        m_record.row.fifthEdition = true;
        addEffects(actor["effects"], false);
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            if (item["type"] == "class")
                m_level = std::min(m_level + figure(system["levels"]).value_or(1), 1000);
            // From version 3, an item's effects are no longer copied to its owner.
            const bool unattuned =
                (system["attunement"] == "required" && !system["attuned"].toBool()) || system["attunement"] == 1;
            if (system["equipped"].toBool(true) && !unattuned)
                addEffects(item["effects"], true);
        }
    }

    SourceRecord read() {
        auto& cells = m_record.cells;
        cells[Field::Size] = plainText(at(m_system, "traits.size"));
        cells[Field::CreatureType] = plainText(at(m_system, "details.type.value"));
        for (const char* way : {"walk", "fly"})
            if (const int speed = figure(at(m_system, "attributes.movement")[way]).value_or(0); speed > 0)
                cells[Field::Movement] += fill("%1 %2 ft. ", QString(way), speed);
        cells[Field::Int] = signedText(modifier("int"));
        cells[Field::Wis] = signedText(modifier("wis"));
        cells[Field::Cha] = signedText(modifier("cha"));
        cells[Field::Hp] = plainText(at(m_system, "attributes.hp.value"));
        cells[Field::MaxHp] = plainText(at(m_system, "attributes.hp.max"));
        cells[Field::Hd] = m_isCharacter ? QString::number(m_level) : plainText(at(m_system, "attributes.hp.formula"));
        readAttack();
        readArmour();
        if (m_isCharacter)
            readClasses();
        return m_record;
    }

private:
    void addEffects(const QJsonValue& effects, bool onItem) {
        for (const QJsonValue effect : effects.toArray()) {
            if (effect["disabled"].toBool() || (onItem && !effect["transfer"].toBool()))
                continue;
            const QString name = effect["name"].toString(effect["label"].toString());
            if (onItem && m_ownEffects.contains(name))
                continue;
            if (!onItem)
                m_ownEffects.append(name);
            for (const QJsonValue change : effect["changes"].toArray())
                m_changes.emplace(change["key"].toString().section('.', 1), change);
        }
    }

    /// A figure of the actor's after its active effects.
    int affected(const QString& path, Field field, int absent = 0) {
        enum Mode { Add = 2, Downgrade, Upgrade, Override };
        int value = plainText(at(m_system, path)).isEmpty() ? absent : formula(at(m_system, path), field);
        for (auto [change, end] = m_changes.equal_range(path); change != end; ++change) {
            const QJsonValue& effect = change->second;
            const int by = formula(effect["value"], field);
            const int mode = effect["mode"].toInt();
            value = mode == Add         ? value + by
                    : mode == Downgrade ? std::min(value, by)
                    : mode == Upgrade   ? std::max(value, by)
                    : mode == Override  ? by
                                        : value;
            value = std::clamp(value, -10'000, 10'000);
        }
        return value;
    }

    int modifier(const QString& ability) {
        if (!m_modifiers.contains(ability)) {
            m_modifiers[ability] = 0; // a score whose formula names its own modifier must not recur
            m_modifiers[ability] =
                values::fifthEditionModifier(affected("abilities." + ability + ".value", Field::Attack, 10));
        }
        return m_modifiers[ability];
    }

    int proficiency() const {
        const int rank = m_isCharacter ? m_level : figure(at(m_system, "details.cr")).value_or(0);
        return 2 + std::max(rank - 1, 0) / 4;
    }

    /// A sum of numbers, "@prof" and "@abilities.dex.mod". Anything else is left out, with a warning.
    int formula(const QJsonValue& value, Field field) {
        static const QRegularExpression term(R"(([+-]?)([^+-]+))");
        static const QRegularExpression ability(R"(^@abilities\.(\w{3})\.mod$)");
        int sum = 0;
        for (const auto& match : term.globalMatch(plainText(value).left(200).remove(' '))) {
            const QString word = match.captured(2);
            std::optional<int> part = word == "@prof" ? proficiency() : figure(word);
            if (const auto named = ability.match(word); named.hasMatch() && m_modifiers.size() < 20)
                part = modifier(named.captured(1));
            if (!part)
                m_record.row.doubts[field] = fill(Text::tr("leaves out \"%1\", which only Foundry can work out"), word);
            sum += (match.captured(1) == "-" ? -1 : 1) * part.value_or(0);
        }
        return sum;
    }

    static QString subtype(const QJsonValue& system) {
        return at(system, "type.value").toString(system["weaponType"].toString(at(system, "armor.type").toString()));
    }

    bool isProficient(const QJsonValue& item) const {
        const QJsonValue system = systemOf(item);
        if (system["proficient"].isBool() || system["proficient"].isDouble())
            return system["proficient"].toBool() || system["proficient"].toDouble() > 0;
        const QStringList known = wordsOf(at(m_system, "traits.weaponProf.value"));
        return !m_isCharacter || item["type"] != "weapon" || subtype(system) == "natural" ||
               known.contains(subtype(system).left(3)) ||
               known.contains(at(system, "type.baseItem").toString(system["baseItem"].toString()));
    }

    int attackOf(const QJsonValue& item, const QString& ability, const QJsonValue& bonus, bool flat, bool ranged,
                 bool spell) {
        const QJsonValue system = systemOf(item);
        int total = formula(bonus, Field::Attack);
        if (flat)
            return total;
        if (ability == "spellcasting" || (ability.isEmpty() && spell))
            total += modifier(at(m_system, "attributes.spellcasting").toString("int"));
        else if (ability.isEmpty() && wordsOf(system["properties"]).contains("fin"))
            total += std::max(modifier("str"), modifier("dex"));
        else if (ability != "none")
            total += modifier(!ability.isEmpty() ? ability : ranged ? "dex" : "str");
        const QString kind = QString(ranged ? "r" : "m") + (spell ? "sak" : "wak");
        return total + (isProficient(item) ? proficiency() : 0) + figure(system["magicalBonus"]).value_or(0) +
               affected("bonuses." + kind + ".attack", Field::Attack);
    }

    void readAttack() {
        std::optional<std::pair<int, QString>> best;
        QStringList weapons;
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            // A caster's usual attack is a cantrip. A monster's is among its actions.
            const bool isCantrip = m_isCharacter && item["type"] == "spell" && figure(system["level"]) == 0;
            if (item["type"] != "weapon" && item["type"] != "feat" && !isCantrip)
                continue;
            const auto offer = [&](int bonus) {
                if (!best || bonus > best->first)
                    best = {bonus, item["name"].toString()};
                weapons.append(item["name"].toString());
            };
            if (const QString type = system["actionType"].toString(); type.endsWith("ak"))
                offer(attackOf(item, system["ability"].toString(),
                               system["attack"].isObject() ? at(system, "attack.bonus") : system["attackBonus"],
                               at(system, "attack.flat").toBool(), type.startsWith('r'), type.endsWith("sak")));
            for (const QJsonValue activity : system["activities"].toObject()) {
                const QJsonValue attack = activity["attack"];
                if (activity["type"] == "attack")
                    offer(attackOf(item, attack["ability"].toString(), attack["bonus"], attack["flat"].toBool(),
                                   at(attack, "type.value") == "ranged" || subtype(system).endsWith('R'),
                                   isCantrip || at(attack, "type.classification") == "spell"));
            }
        }
        if (!best && m_isCharacter)
            best = {modifier("str") + proficiency(), Text::tr("an unarmed strike")};
        if (!best)
            return;
        weapons.removeDuplicates();
        m_record.cells[Field::Weapons] = weapons.join(", ");
        m_record.cells[Field::Attack] = signedText(best->first);
        m_record.row.workings[Field::Attack] =
            fill(Text::tr("Worked out from abilities and proficiency, for %1."), best->second);
    }

    void readArmour() {
        const QJsonValue stated = at(m_system, "attributes.ac");
        QString method = stated["calc"].toString();
        if (const auto change = m_changes.find("attributes.ac.calc"); change != m_changes.end())
            method = std::as_const(change->second)["value"].toString();
        if (method == "flat" || (method.isEmpty() && figure(stated["value"]))) {
            m_record.cells[Field::AscendingAc] = plainText(stated[method.isEmpty() ? "value" : "flat"]);
            return;
        }
        const int dex = modifier("dex");
        std::optional<int> worn;
        int shield = 0;
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            const QString type = subtype(system);
            if (item["type"] != "equipment" || !system["equipped"].toBool())
                continue;
            const int value =
                figure(at(system, "armor.value")).value_or(0) + figure(at(system, "armor.magicalBonus")).value_or(0);
            if (type == "shield")
                shield = std::max(shield, value);
            else if (!worn && value > 0 && QStringList{"light", "medium", "heavy", "natural"}.contains(type))
                worn = value + (type == "heavy" ? 0 : std::min(dex, figure(at(system, "armor.dex")).value_or(dex)));
        }
        int ac = worn.value_or(10 + dex);
        if (method == "natural")
            ac = figure(stated["flat"]).value_or(ac);
        else if (method == "mage" || method == "draconic")
            ac = 13 + dex;
        else if (method.startsWith("unarmored"))
            ac = 10 + dex + modifier(method.endsWith("Monk") ? "wis" : method.endsWith("Bard") ? "cha" : "con");
        else if (method == "custom")
            ac = formula(stated["formula"], Field::AscendingAc);
        m_record.cells[Field::AscendingAc] =
            QString::number(ac + shield + affected("attributes.ac.bonus", Field::AscendingAc));
        if (method != "natural")
            m_record.row.workings[Field::AscendingAc] = Text::tr("Worked out from abilities and equipped armour.");
    }

    void readClasses() {
        QStringList classes;
        qint64 hp = affected("attributes.hp.bonuses.overall", Field::MaxHp) +
                    qint64{m_level} * (modifier("con") + affected("attributes.hp.bonuses.level", Field::MaxHp));
        bool hasRolls = false;
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            if (item["type"] != "class")
                continue;
            const int levels = figure(system["levels"]).value_or(1);
            const QString identifier = system["identifier"].toString();
            classes.append(fill("%1 %2", identifier.isEmpty() ? item["name"].toString() : identifier, levels));
            const int die =
                figure(at(system, "hd.denomination").toString(system["hitDice"].toString()).mid(1)).value_or(8);
            QJsonArray steps = system["advancement"].toArray();
            for (const QJsonValue step : system["advancement"].toObject())
                steps.append(step);
            for (const QJsonValue step : std::as_const(steps)) {
                const QJsonObject rolls = step["type"] == "HitPoints" ? step["value"].toObject() : QJsonObject();
                for (auto roll = rolls.begin(); roll != rolls.end(); ++roll) {
                    const QJsonValue value = *roll;
                    if (roll.key().toInt() <= levels)
                        hp += value == "max" ? die : value == "avg" ? die / 2 + 1 : figure(value).value_or(0);
                    hasRolls = true;
                }
            }
        }
        auto& cells = m_record.cells;
        cells[Field::Class] = classes.join(" / ");
        cells[Field::Level] = QString::number(m_level);
        cells[Field::Pc] = "yes";
        if (cells[Field::MaxHp].isEmpty() && hasRolls) {
            cells[Field::MaxHp] = QString::number(hp);
            m_record.row.workings[Field::MaxHp] = Text::tr("Worked out from class levels and Constitution.");
        }
        for (int level = 1; level <= 9; ++level)
            cells[Field::Slots] += fill("%1 ", figure(at(m_system, fill("spells.spell%1.value", level))).value_or(0));
    }

    QJsonValue m_system;
    QJsonArray m_items;
    bool m_isCharacter;
    int m_level = 0;
    QStringList m_ownEffects;
    std::multimap<QString, QJsonValue> m_changes; ///< by the path that they change
    std::map<QString, int> m_modifiers;
    SourceRecord m_record;
};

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
    }
    cells[Field::Attack] = signedText(attack);
    return record;
}

} // namespace

bool isFoundryActor(const QJsonObject& object) {
    return object["type"].isString() && object.contains("name") && systemOf(object).isObject();
}

SourceRecord readFoundryActor(const QJsonObject& actor) {
    const QJsonValue system = systemOf(actor);
    SourceRecord record;
    if (system["thac0"].isObject())
        record = readOseActor(actor);
    else if (at(system, "abilities.str.value").isDouble() && at(system, "attributes.hp").isObject() &&
             !system["saves"].isObject())
        record = FifthEditionActor(actor).read();
    else
        record.row.problem = Text::tr("it is not a creature or character of Foundry's dnd5e or OSE system");
    record.cells[Field::Name] = plainText(actor["name"]);
    return record;
}

} // namespace warledger
