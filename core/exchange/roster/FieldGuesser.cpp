// What a table's columns mean, where a heading alone does not settle it.

#include "core/exchange/roster/Catalogue.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/Readers.h"

namespace warledger {
namespace {

class FieldGuesser {
public:
    explicit FieldGuesser(SourceSheet& sheet) : m_sheet(sheet) {}

    void run() {
        byHeadings();
        spreadKinds();
        settleUnits();
        settleDoubleMeanings();
        if (!has(Field::Name))
            guessName();
        const bool heroes = areHeroes();
        if (const qsizetype ac = column(Field::Ac); ac >= 0 && !has(Field::AscendingAc) && isShadowdark())
            m_sheet.fields[ac] = Field::AscendingAc;
        if (!heroes) {
            noticeDieSizes();
            noticeCountedAttacks();
        }
        const bool fifthEdition = hasChallenge() || (!heroes && has(Field::Con) && has(Field::Size) &&
                                                     !has(Field::Thac0) && !has(Field::Morale));
        for (SourceRow& row : m_sheet.rows) {
            row.hero = heroes;
            row.fifthEdition = fifthEdition;
        }
    }

private:
    qsizetype column(Field field) const { return m_sheet.column(field); }
    bool has(Field field) const { return column(field) >= 0; }
    bool hasAny(std::initializer_list<Field> fields) const {
        return std::ranges::any_of(fields, [this](Field field) { return has(field); });
    }

    qsizetype headed(const QStringList& keys) const {
        for (qsizetype at = 0; at < m_sheet.headings.size(); ++at)
            if (keys.contains(headingKey(m_sheet.headings[at])))
                return at;
        return -1;
    }

    /// The share of a column's filled cells that pass the test.
    template <class Test>
    double share(qsizetype at, Test test) const {
        constexpr int sample = 500;
        int filled = 0;
        int passed = 0;
        for (auto row = m_sheet.rows.begin(); row != m_sheet.rows.end() && filled < sample; ++row) {
            if (const QString cell = row->cells.value(at); !values::isBlank(cell)) {
                ++filled;
                passed += std::invoke(test, cell) ? 1 : 0;
            }
        }
        return filled == 0 ? 0 : static_cast<double>(passed) / filled;
    }

    static bool isCount(const QString& cell) { return values::readCount(cell).value.has_value(); }
    bool isNumeric(qsizetype at) const { return share(at, isCount) > 0.5; }

    void byHeadings() {
        m_sheet.fields.assign(m_sheet.headings.size(), Field::Ignored);
        for (qsizetype at = 0; at < m_sheet.headings.size(); ++at) {
            const Field field = fieldOfHeading(m_sheet.headings[at]);
            const qsizetype rival = column(field);
            // "#" or "No." may only number the rows, and so may "Number" before the names.
            const QString key = headingKey(m_sheet.headings[at]);
            const bool isIndex = field == Field::Count &&
                                 (key.size() < 3 || (key.startsWith("num") && key.size() < 7 && !has(Field::Name))) &&
                                 numbersRows(m_sheet, at);
            if (field == Field::Ignored || isIndex ||
                (rival >= 0 && rankOfHeading(m_sheet.headings[rival]) <= rankOfHeading(m_sheet.headings[at])))
                continue;
            if (rival >= 0)
                m_sheet.fields[rival] = Field::Ignored;
            m_sheet.fields[at] = field;
        }
        claim(has(Field::Army) ? Field::Faction : Field::Ignored, {"side", "allegiance", "nation", "realm", "kingdom"});
    }

    /// Gives a meaning that no column has yet to an unused column with one of these headings.
    void claim(Field field, const QStringList& keys) {
        if (const qsizetype at = headed(keys); at >= 0 && m_sheet.fields[at] == Field::Ignored && !has(field))
            m_sheet.fields[at] = field;
    }

    /// Where a row is an army with a column for each kind of troops, every such cell becomes a row of its own.
    void spreadKinds() {
        // A number under "Troops" counts a named row, or else is all that is known of an army.
        if (const qsizetype troops = headed({"troops"}); troops >= 0 && isNumeric(troops)) {
            if (troops != column(Field::Name) || !has(Field::Army))
                return;
            m_sheet.fields[troops] = Field::Ignored;
        }
        std::vector<qsizetype> kinds;
        for (qsizetype at = 0; at < m_sheet.headings.size(); ++at)
            if ((m_sheet.fields[at] == Field::Ignored || m_sheet.fields[at] == Field::Ranged) &&
                soundsLikeTroops(m_sheet.headings[at]) && share(at, isCount) > 0)
                kinds.push_back(at);
        static const Catalogue builtIn;
        const auto isSure = [&](qsizetype at) {
            return builtIn.find(m_sheet.headings[at]) || values::readKind(m_sheet.headings[at]);
        };
        const bool areArmies = has(Field::Army) && !has(Field::Name);
        if (kinds.size() < (areArmies ? 1 : 2) || (!areArmies && std::ranges::none_of(kinds, isSure)) ||
            hasAny({Field::Count, Field::Units, Field::Ac, Field::AscendingAc, Field::Hd, Field::Hp, Field::Class}))
            return;
        claim(Field::Faction, {"state", "nation", "realm", "kingdom"});
        if (!hasAny({Field::Name, Field::Army, Field::Faction}))
            guessName();
        std::ranges::replace(m_sheet.fields, has(Field::Name) || has(Field::Army) ? Field::Name : Field::Faction,
                             has(Field::Army) ? Field::Ignored : Field::Army);
        const auto others = [&](auto all) {
            for (auto kind = kinds.rbegin(); kind != kinds.rend(); ++kind)
                all.erase(all.begin() + *kind);
            return all;
        };
        std::vector<SourceRow> lines;
        for (SourceRow& row : m_sheet.rows) {
            row.cells.resize(m_sheet.headings.size());
            const bool isTotal = std::ranges::any_of(row.cells, isTotalName);
            if (isTotal)
                m_sheet.say(Severity::Note, fill(Text::tr("Row %1 is a total, and is left out."), row.number));
            for (const qsizetype at : kinds)
                if (!isTotal && !values::isBlank(row.cells[at]) && values::readCount(row.cells[at]).value != 0 &&
                    std::ssize(lines) <= limits::importRows)
                    lines.emplace_back(row).cells = others(row.cells) << m_sheet.headings[at] << row.cells[at];
        }
        m_sheet.rows = std::move(lines);
        m_sheet.headings = others(m_sheet.headings) << Text::tr("Kind of troops") << label(Field::Count);
        m_sheet.fields = others(m_sheet.fields);
        m_sheet.fields.insert(m_sheet.fields.end(), {Field::Name, Field::Count});
    }

    /// Three units of 120 are 360.
    void settleUnits() {
        const qsizetype units = has(Field::Units) ? column(Field::Units) : headed({"units"});
        if (units < 0)
            return;
        if (!isNumeric(units)) {
            if (m_sheet.fields[units] == Field::Units)
                m_sheet.fields[units] = Field::Ignored;
            return;
        }
        if (const qsizetype at = headed({"size", "each"}); at >= 0 && !has(Field::UnitSize) && isNumeric(at))
            m_sheet.fields[at] = Field::UnitSize;
        if (has(Field::UnitSize)) {
            m_sheet.fields[units] = Field::Units;
            return;
        }
        const qsizetype count = has(Field::Count) ? column(Field::Count) : headed({"troops", "strength", "total"});
        m_sheet.fields[units] = count >= 0 && isNumeric(count) ? Field::Ignored : Field::Count;
        if (m_sheet.fields[units] == Field::Ignored)
            m_sheet.warn(Text::tr("Column \"%1\" is read as all the soldiers of a row. If it is those of one unit, "
                                  "give it the meaning Unit size, and \"%2\" the meaning Number of units."),
                         m_sheet.headings[count], m_sheet.headings[units]);
        else if (count < 0)
            m_sheet.warn(Text::tr("No column says how many make a unit, so \"%1\" is read as a count of soldiers."),
                         m_sheet.headings[units]);
        else
            m_sheet.fields[count] = m_sheet.fields[count] == Field::Count ? Field::Ignored : m_sheet.fields[count];
    }

    void settleDoubleMeanings() {
        const bool hasAbilities = headed({"dex", "dexterity"}) >= 0;
        for (const char* word : {"troops", "size", "strength", "total"})
            if (const qsizetype at = headed({word}); at >= 0 && !hasAbilities && !has(Field::Count) &&
                                                     m_sheet.fields[at] != Field::UnitSize && isNumeric(at))
                m_sheet.fields[at] = Field::Count;
        if (const qsizetype at = column(Field::CreatureType); at >= 0) {
            if (!has(Field::Name))
                m_sheet.fields[at] = Field::Name;
            else if (!has(Field::Kind) &&
                     share(at, [](const QString& cell) { return values::readKind(cell).has_value(); }) > 0.5)
                m_sheet.fields[at] = Field::Kind;
            else if (!has(Field::Pc) && share(at, [](const QString& cell) {
                                            return QStringList{"pc", "npc"}.contains(cell, Qt::CaseInsensitive);
                                        }) == 1)
                m_sheet.fields[at] = Field::Pc;
        }
    }

    void guessName() {
        const auto isWords = [](const QString& cell) { return !cell.front().isDigit() && cell.size() > 1; };
        for (qsizetype at = 0; at < m_sheet.headings.size(); ++at) {
            if (m_sheet.fields[at] != Field::Ignored || share(at, isWords) <= 0.5)
                continue;
            m_sheet.fields[at] = Field::Name;
            m_sheet.warn(Text::tr("No column is headed Name, so \"%1\" is taken for it."), m_sheet.headings[at]);
            return;
        }
    }

    bool hasChallenge() const { return headed({"cr", "challengerating", "challenge"}) >= 0; }

    /// Only its monsters move "near".
    bool isShadowdark() const {
        return share(column(Field::Movement),
                     [](const QString& cell) { return cell.contains("near", Qt::CaseInsensitive); }) > 0.5;
    }

    bool areHeroes() {
        const auto any = [this](std::initializer_list<Field> fields) {
            return std::ranges::any_of(fields,
                                       [this](Field field) { return share(column(field), &QString::size) > 0; });
        };
        if (hasAny({Field::Count, Field::Worth, Field::UnitSize, Field::Appearing, Field::Units}))
            return false;
        if (any({Field::Pc, Field::FighterLevel, Field::Tracked}) || (any({Field::Class}) && !hasChallenge()) ||
            headed({"hero", "heroes", "heroname", "character", "characters", "charactername"}) >= 0)
            return true;
        if (!any({Field::Hp, Field::MaxHp, Field::Cha}) || any({Field::Hd, Field::Morale, Field::Kind}) ||
            seemMonsters())
            return false;
        // Nobody's heroes need an AC here, so a table with one may well be of monsters.
        if (any({Field::Ac, Field::AscendingAc, Field::DescendingAc}))
            m_sheet.warn(Text::tr("The rows are taken for heroes, as they have hp and no count or HD. If they are "
                                  "monsters, say that the rows are troops (--as troops on the command line)."));
        return true;
    }

    bool seemMonsters() const {
        constexpr std::size_t largestParty = 24;
        static const Pattern types(
            R"(\b(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monst|ooze|)"
            R"(outsider|plant|undead|vermin))",
            anyCase);
        const qsizetype type = column(Field::CreatureType);
        return hasChallenge() || isShadowdark() || has(Field::Size) ||
               (hasAny({Field::Ac, Field::AscendingAc}) && m_sheet.rows.size() > largestParty) ||
               headed({"monster", "monsters", "monstername", "creature", "creatures", "creaturename", "troop", "unit",
                       "environment", "habitat", "biome", "treasure", "frequency"}) >= 0 ||
               (type >= 0 && share(type, [](const QString& cell) { return cell.contains(types); }) > 0.5);
    }

    /// In old-school tables "Atk" is how many attacks there are. A bonus has a sign, or else keeps pace with the HD.
    void noticeCountedAttacks() {
        static const Pattern counted(R"(^[1-9]\d?\**(?:$|[ /x×-](?!.*[+\[])))");
        const qsizetype at = column(Field::Attack);
        const qsizetype hd = column(Field::Hd);
        if (at < 0 || hd < 0 || !QStringList{"atk", "attack"}.contains(headingKey(m_sheet.headings[at])) ||
            share(at, [](const QString& cell) { return cell.contains(counted); }) < 0.8)
            return;
        int rows = 0;
        int behind = 0;
        int high = 0;
        for (const SourceRow& row : m_sheet.rows) {
            const auto dice = values::readHitDice(row.cells.value(hd)).value;
            const auto figure = values::firstInteger(row.cells.value(at));
            if (!dice || !figure)
                continue;
            ++rows;
            behind += values::attackFromHitDice(*dice) - *figure >= 2 ? 1 : 0;
            high += *figure > 4 ? 1 : 0;
        }
        const bool besideDamage = headed({"dam", "dmg", "damage", "damageattack"}) >= 0;
        const bool areCounts =
            5 * high <= rows && (has(Field::Thac0) || 3 * behind > rows || (besideDamage && behind > 0));
        if (areCounts) {
            m_sheet.fields[at] = !has(Field::Weapons) ? Field::Weapons : Field::Ignored;
            m_sheet.warn(Text::tr("Column \"%1\" seems to count attacks, so it is not read as a bonus. If it is "
                                  "one, give it the meaning Attack bonus."),
                         m_sheet.headings[at]);
        } else if (besideDamage || headingKey(m_sheet.headings[at]) == "atk") {
            m_sheet.warn(Text::tr("Column \"%1\" is read as an attack bonus. If it counts "
                                  "attacks, give it the meaning Weapons."),
                         m_sheet.headings[at]);
        }
    }

    /// Some bestiaries give the size of the hit die under "hd", and the number of dice under "level".
    void noticeDieSizes() {
        static const QStringList sizes{"4", "6", "8", "10", "12", "20", "d4", "d6", "d8", "d10", "d12", "d20"};
        const qsizetype hd = column(Field::Hd);
        const qsizetype level = column(Field::Level);
        const auto isSize = [](const QString& cell) { return sizes.contains(cell); };
        const auto agrees = [&](const SourceRow& row) { return row.cells.value(hd) == row.cells.value(level); };
        if (hd < 0 || level < 0 || share(hd, isSize) < 0.98 || std::ranges::all_of(m_sheet.rows, agrees))
            return;
        m_sheet.fields[hd] = Field::Ignored;
        m_sheet.fields[level] = Field::Hd;
        m_sheet.warn(Text::tr("Column \"%1\" holds only sizes of dice, so \"%2\" is taken for the number of HD."),
                     m_sheet.headings[hd], m_sheet.headings[level]);
    }

    SourceSheet& m_sheet;
};

} // namespace

bool numbersRows(const SourceSheet& sheet, qsizetype column) {
    static const Pattern id("^(?:u?u?id|index|idx|row|line|key|ref|rank|page|year|[xy]|roll|1?d\\d+)$");
    const SourceRow* last = nullptr;
    int steps = 0;
    int breaks = 0;
    for (const SourceRow& row : sheet.rows) {
        if (row.cells.value(column).isEmpty())
            continue;
        // The numbers may pass over hidden rows, or begin again for each army.
        const qint64 number = row.cells[column].toInt();
        const qint64 step = last ? number - last->cells[column].toInt() : 0;
        steps += last && step > 0 && (step == 1 || step == row.number - last->number) ? 1 : 0;
        breaks += last ? (step != 1 && step != row.number - last->number && (number != 1 || step == 0) ? 1 : 0)
                       : (number > 1 ? 1 : 0);
        last = &row;
    }
    return headingKey(sheet.headings[column]).contains(id) || (steps > 3 * breaks && (steps > 1 || column == 0));
}

void guessFields(SourceSheet& sheet) {
    FieldGuesser(sheet).run();
}

} // namespace warledger
