// The dnd5e system exports what a sheet is built from, not its totals, so AC, attack bonus and hp are worked out here
// as that system does, and marked as worked out.

#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/structured/Foundry.h"

#include <QVersionNumber>

namespace warledger::foundry {
namespace {

constexpr int largestFigure = 10'000;

class FifthEditionActor {
public:
    explicit FifthEditionActor(const QJsonObject& actor)
        : m_system(systemOf(actor)), m_items(actor["items"].toArray()), m_isCharacter(actor["type"] == "character"),
          m_changes(changesOfActor(actor)) {
        m_record.row.hero = m_isCharacter;
        m_record.row.fifthEdition = true;
        const QString version =
            at(actor, "_stats.systemVersion").toString(at(actor, "flags.exportSource.systemVersion").toString());
        m_naturalIsFinesse = QVersionNumber::fromString(version) >= QVersionNumber(5, 1);
        for (const QJsonValue item : std::as_const(m_items)) {
            if (item["type"] != "class")
                continue;
            QString name = systemOf(item)["identifier"].toString();
            name = name.isEmpty() ? item["name"].toString().toLower().replace(' ', '-') : name;
            m_level = std::min(m_level + classLevels(item), 1000);
            m_references["@classes." + name + ".levels"] = classLevels(item);
            m_classes.append(fill("%1 %2", name, classLevels(item)));
        }
    }

    SourceRecord read() {
        auto& cells = m_record.cells;
        cells[Field::Size] = plainText(at(m_system, "traits.size"));
        cells[Field::CreatureType] = plainText(at(m_system, "details.type.value"));
        readMovement();
        cells[Field::Con] = signedText(modifier("con"));
        cells[Field::Int] = signedText(modifier("int"));
        cells[Field::Wis] = signedText(modifier("wis"));
        cells[Field::Cha] = signedText(modifier("cha"));
        cells[Field::Hd] =
            m_isCharacter ? QString::number(m_level) : values::diceIn(plainText(at(m_system, "attributes.hp.formula")));
        readAttack();
        readArmour();
        readHp();
        if (m_isCharacter) {
            cells[Field::Class] = m_classes.join(" / ");
            cells[Field::Level] = QString::number(m_level);
            cells[Field::Pc] = "yes";
            std::tie(cells[Field::Slots], cells[Field::MaxSlots]) = spellSlotsOf(m_system, m_items, m_level);
        }
        return m_record;
    }

private:
    int changed(int value, const Changes& changes, const QString& path, Field field) {
        const auto found = changes.find(path);
        if (found == changes.end())
            return value;
        for (const Change& change : found->second) {
            const int by = formula(change.value, field);
            const double factor = figure(change.value) ? plainText(change.value).remove(' ').toDouble() : by;
            switch (change.mode) {
            case Change::Add: value += by; break;
            case Change::Subtract: value -= by; break;
            case Change::Multiply: value = static_cast<int>(std::clamp(value * factor, -1e6, 1e6)); break;
            case Change::Downgrade: value = std::min(value, by); break;
            case Change::Upgrade: value = std::max(value, by); break;
            case Change::Override: value = by; break;
            case Change::Custom:
                m_record.row.doubts[field] = Text::tr("leaves out an effect that only a Foundry module can work out");
                break;
            }
            value = std::clamp(value, -largestFigure, largestFigure);
        }
        return value;
    }

    /// A figure of the actor's after its active effects.
    int affected(const QString& path, Field field, int absent = 0) {
        const QJsonValue own = at(m_system, path);
        return changed(plainText(own).isEmpty() ? absent : formula(own, field), m_changes, path, field);
    }

    /// A word after the last effect that sets it.
    static QString overridden(const QString& word, const Changes& changes, const QString& path) {
        const auto found = changes.find(path);
        return found == changes.end() ? word : plainText(found->second.back().value);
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
        const int rank = m_isCharacter ? m_level : std::max(m_level, figure(at(m_system, "details.cr")).value_or(0));
        return 2 + std::max(rank - 1, 0) / 4;
    }

    /// Works out a sum of products of numbers and references such as "@prof". Another term is left out, with a warning.
    int formula(const QJsonValue& value, Field field) {
        static const Pattern term(R"(([+-]?)((?:@classes\.[\w-]+|[^+-])+))");
        int sum = 0;
        for (const auto& match : term.globalMatch(plainText(value).left(200).remove(' '))) {
            int product = match.captured(1) == "-" ? -1 : 1;
            for (const QString& word : match.captured(2).split('*')) {
                const auto part = valueOf(word);
                if (!part)
                    m_record.row.doubts[field] =
                        fill(Text::tr("leaves out \"%1\", which only Foundry can work out"), match.captured(2));
                product = std::clamp(product * part.value_or(0), -largestFigure, largestFigure);
            }
            sum += product;
        }
        return std::clamp(sum, -largestFigure, largestFigure);
    }

    std::optional<int> valueOf(const QString& word) {
        static const Pattern ability(R"(^@abilities\.(\w{3})\.mod$)");
        if (const auto named = ability.match(word); named.hasMatch() && m_modifiers.size() < 20)
            return modifier(named.captured(1));
        if (const auto known = m_references.find(word); known != m_references.end())
            return known->second;
        return word == "@prof" || word == "@attributes.prof" ? proficiency()
               : word == "@details.level"                    ? m_level
                                                             : figure(word);
    }

    void readMovement() {
        const QString speeds = at(m_system, "attributes.movement.speeds").isObject() ? "attributes.movement.speeds."
                                                                                     : "attributes.movement.";
        for (const QString& way : {QString("walk"), QString("fly")}) {
            // A speed such as "@attributes.movement.walk" is some speed, which is all that a flyer needs.
            const auto effects = m_changes.find(speeds + way);
            const QString own = plainText(at(m_system, speeds + way));
            const int speed = own.startsWith('@') ? 30 : figure(own).value_or(0);
            if (speed > 0 ||
                (way == "fly" && effects != m_changes.end() && plainText(effects->second.back().value) != "0"))
                m_record.cells[Field::Movement] += fill("%1 %2 ft. ", way, speed > 0 ? speed : 30);
        }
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

    /// With its enchantments. An item that wants attunement has no magic without it.
    int magicOf(const QJsonValue& item, const Changes& enchantments, const QString& path, Field field) {
        return isUnattuned(item) ? 0 : changed(formula(at(systemOf(item), path), field), enchantments, path, field);
    }

    struct Attack {
        QString ability;
        QJsonValue bonus;
        bool flat = false;
        bool ranged = false;
        bool spell = false;
    };

    int attackOf(const QJsonValue& item, const Changes& enchantments, const Attack& attack) {
        int total = formula(attack.bonus, Field::Attack);
        QString ability = attack.ability;
        for (const char* path : {"attack.bonus", "activities[attack].attack.bonus"})
            total = changed(total, enchantments, path, Field::Attack);
        for (const char* path : {"ability", "activities[attack].attack.ability"})
            ability = overridden(ability, enchantments, path);
        if (attack.flat)
            return total;
        if (ability == "spellcasting" || (ability.isEmpty() && attack.spell))
            total += modifier(at(m_system, "attributes.spellcasting").toString("int"));
        else if (ability.isEmpty() && (wordsOf(systemOf(item)["properties"]).contains("fin") ||
                                       (m_naturalIsFinesse && subtype(systemOf(item)) == "natural")))
            total += std::max(modifier("str"), modifier("dex"));
        else if (ability != "none")
            total += modifier(!ability.isEmpty() ? ability : attack.ranged ? "dex" : "str");
        const QString kind = QString(attack.ranged ? "r" : "m") + (attack.spell ? "sak" : "wak");
        if (!m_attackBonuses.contains(kind))
            m_attackBonuses[kind] = affected("bonuses." + kind + ".attack", Field::Attack);
        const bool proficient = changed(isProficient(item) ? 1 : 0, enchantments, "proficient", Field::Attack) > 0;
        return total + (proficient ? proficiency() : 0) + magicOf(item, enchantments, "magicalBonus", Field::Attack) +
               m_attackBonuses[kind];
    }

    void readAttack() {
        constexpr int mostActivities = 20;
        std::optional<std::pair<int, QString>> best;
        QStringList weapons;
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            // A caster's usual attack is a cantrip. A monster's is among its actions.
            const bool isCantrip = m_isCharacter && item["type"] == "spell" && figure(system["level"]) == 0;
            if (item["type"] != "weapon" && item["type"] != "feat" && !isCantrip)
                continue;
            const Changes enchantments = changesOfItem(item);
            int offered = 0;
            const auto offer = [&](const Attack& attack) {
                if (++offered > mostActivities)
                    return;
                if (const int bonus = attackOf(item, enchantments, attack); !best || bonus > best->first)
                    best = {bonus, item["name"].toString()};
                weapons.append(item["name"].toString());
            };
            if (const QString type = system["actionType"].toString(); type.endsWith("ak"))
                offer({system["ability"].toString(),
                       system["attack"].isObject() ? at(system, "attack.bonus") : system["attackBonus"],
                       at(system, "attack.flat").toBool(), type.startsWith('r'), type.endsWith("sak")});
            for (const QJsonValue activity : system["activities"].toObject()) {
                const QJsonValue attack = activity["attack"];
                if (activity["type"] == "attack")
                    offer({attack["ability"].toString(), attack["bonus"], attack["flat"].toBool(),
                           at(attack, "type.value") == "ranged" || subtype(system).endsWith('R'),
                           isCantrip || at(attack, "type.classification") == "spell"});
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

    struct Worn {
        std::optional<int> armour;
        int dex = 0; ///< as much of the modifier as the armour allows
        int shield = 0;
    };

    Worn wornArmour() {
        Worn worn{.dex = modifier("dex")};
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            const QString type = subtype(system);
            if (item["type"] != "equipment" || !system["equipped"].toBool())
                continue;
            const Changes enchantments = changesOfItem(item);
            const int value = changed(figure(at(system, "armor.value")).value_or(0), enchantments, "armor.value",
                                      Field::AscendingAc) +
                              magicOf(item, enchantments, "armor.magicalBonus", Field::AscendingAc);
            if (type == "shield") {
                worn.shield = std::max(worn.shield, value);
            } else if (!worn.armour && value > 0 && QStringList{"light", "medium", "heavy", "natural"}.contains(type)) {
                worn.armour = value;
                worn.dex = type == "heavy" ? 0 : std::min(worn.dex, figure(at(system, "armor.dex")).value_or(worn.dex));
            }
        }
        return worn;
    }

    /// Before shield and bonuses. Nothing for a method that the system itself does not have.
    std::optional<int> armourBy(const QString& method, const Worn& worn) {
        const int dex = modifier("dex");
        if (method == "default" || method == "armored" || method.isEmpty())
            return worn.armour.value_or(10) + worn.dex;
        if (method == "natural")
            return affected("attributes.ac.flat", Field::AscendingAc, worn.armour.value_or(10) + worn.dex);
        if (method == "mage" || method == "draconic")
            return 13 + dex;
        if (method == QLatin1String("custom"))
            return formula(
                overridden(plainText(at(m_system, "attributes.ac.formula")), m_changes, "attributes.ac.formula"),
                Field::AscendingAc);
        static const std::map<QString, QString> unarmoured{
            {"unarmored", ""}, {"unarmoredMonk", "wis"}, {"unarmoredBarb", "con"}, {"unarmoredBard", "cha"}};
        if (const auto found = unarmoured.find(method); found != unarmoured.end())
            return 10 + dex + (found->second.isEmpty() ? 0 : modifier(found->second));
        m_record.row.doubts[Field::AscendingAc] =
            fill(Text::tr("may be wrong: the AC is set to be worked out by \"%1\", which only a Foundry module knows"),
                 cutTo(method, 40));
        return std::nullopt;
    }

    /// Later versions keep several methods and formulas, and take the best that fits what is worn.
    std::optional<int> bestArmour(const QJsonValue& stated, const Worn& worn) {
        QStringList methods = wordsOf(stated["calcs"]);
        QJsonArray formulas = stated["formulas"].toArray();
        if (const auto more = m_changes.find("attributes.ac.calcs"); more != m_changes.end())
            for (const Change& change : more->second)
                methods.append(plainText(change.value));
        if (const auto more = m_changes.find("attributes.ac.formulas"); more != m_changes.end())
            for (const Change& change : more->second)
                formulas.append(change.value.isObject() ? change.value : QJsonObject{{"formula", change.value}});
        methods.removeDuplicates();
        std::optional<int> best;
        for (const QString& method : methods)
            if (!worn.armour || !(method.startsWith("unarmored") || method == "mage" || method == "draconic"))
                best = std::max(best,
                                method == "unarmoredMonk" && worn.shield > 0 ? std::nullopt : armourBy(method, worn));
        for (const QJsonValue each : std::as_const(formulas))
            if (each["armored"].toBool(worn.armour.has_value()) == worn.armour.has_value() &&
                each["shielded"].toBool(worn.shield > 0) == (worn.shield > 0))
                best = std::max(best, std::optional(formula(each["formula"], Field::AscendingAc)));
        return best;
    }

    void readArmour() {
        const Field field = Field::AscendingAc;
        const QJsonValue stated = at(m_system, "attributes.ac");
        const QString method = overridden(stated["calc"].toString(), m_changes, "attributes.ac.calc");
        const char* fixed = method == "flat"                                                             ? "flat"
                            : figure(stated["override"]) || m_changes.contains("attributes.ac.override") ? "override"
                            : method.isEmpty() && figure(stated["value"])                                ? "value"
                                                                                                         : nullptr;
        if (fixed) {
            m_record.cells[field] = toText(affected("attributes.ac." + QString(fixed), field, 10));
            return;
        }
        const Worn worn = wornArmour();
        m_references["@attributes.ac.armor"] = worn.armour.value_or(10);
        m_references["@attributes.ac.dex"] = worn.dex;
        m_references["@attributes.ac.flat"] = figure(stated["flat"]).value_or(0);
        std::optional<int> base = bestArmour(stated, worn);
        if (!method.isEmpty() || !base)
            base = std::max(base, armourBy(method, worn));
        const int ac = base.value_or(figure(stated["flat"]).value_or(worn.armour.value_or(10) + worn.dex)) +
                       worn.shield + affected("attributes.ac.bonus", field) + affected("attributes.ac.cover", field);
        m_record.cells[field] = toText(std::max(ac, affected("attributes.ac.min", field)));
        if (method != "natural")
            m_record.row.workings[field] = Text::tr("Worked out from abilities and equipped armour.");
    }

    /// Nothing where no level has its hp chosen.
    std::optional<qint64> hpOfLevels() {
        std::optional<qint64> hp;
        const int con = modifier("con");
        for (const QJsonValue item : std::as_const(m_items)) {
            const QJsonValue system = systemOf(item);
            if (item["type"] != "class")
                continue;
            const int die =
                figure(at(system, "hd.denomination").toString(system["hitDice"].toString()).mid(1)).value_or(8);
            QJsonArray steps = system["advancement"].toArray();
            for (const QJsonValue step : system["advancement"].toObject())
                steps.append(step);
            for (const QJsonValue step : std::as_const(steps)) {
                const QJsonObject rolls = step["type"] == "HitPoints" ? step["value"].toObject() : QJsonObject();
                for (auto roll = rolls.begin(); roll != rolls.end(); ++roll) {
                    const QJsonValue value = *roll;
                    const int rolled = value == "max" ? die : value == "avg" ? die / 2 + 1 : figure(value).value_or(0);
                    if (roll.key().toInt() <= classLevels(item))
                        hp = hp.value_or(0) + std::max(rolled + con, 1);
                }
            }
        }
        return hp;
    }

    void readHp() {
        const Field field = Field::MaxHp;
        const QJsonValue stated = at(m_system, "attributes.hp");
        qint64 full = figure(stated["max"]).value_or(0);
        const auto dice = DiceExpression::parse(plainText(stated["formula"]));
        if (const qint64 ofLevels = full <= 0 && m_isCharacter ? hpOfLevels().value_or(0) : 0; ofLevels > 0) {
            full = ofLevels + affected("attributes.hp.bonuses.overall", field) +
                   qint64{m_level} * affected("attributes.hp.bonuses.level", field);
            m_record.row.workings[field] = Text::tr("Worked out from class levels and Constitution.");
        }
        const bool isRolled = full <= 0 && dice;
        if (isRolled) {
            full = (dice->lowest + dice->highest) / 2;
            m_record.row.workings[field] = Text::tr("The average of its formula.");
        }
        std::optional<int> left = figure(stated["value"]);
        if (full > 0) {
            const int most =
                changed(static_cast<int>(std::min<qint64>(full, 1'000'000)), m_changes, "attributes.hp.max", field) +
                affected("attributes.hp.tempmax", field);
            m_record.cells[field] = toText(std::max(most, 1));
            left = !left || (isRolled && left == 0) ? most : std::min(*left, most);
        }
        if (left)
            m_record.cells[Field::Hp] = toText(std::max(*left, 0));
    }

    const QJsonValue m_system;
    QJsonArray m_items;
    bool m_isCharacter;
    Changes m_changes;
    int m_level = 0;
    QStringList m_classes;
    bool m_naturalIsFinesse = false;
    std::map<QString, int> m_modifiers;
    std::map<QString, int> m_attackBonuses;
    std::map<QString, int> m_references; ///< what a formula may name
    SourceRecord m_record;
};

} // namespace

SourceRecord readFifthEditionActor(const QJsonObject& actor) {
    return FifthEditionActor(actor).read();
}

} // namespace warledger::foundry
