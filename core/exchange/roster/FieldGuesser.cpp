// What a table's columns mean, where a heading alone does not settle it.

#include "core/base/Text.h"
#include "core/exchange/roster/Headings.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace warledger {
namespace {

using Field = ImportField;

class FieldGuesser {
public:
    explicit FieldGuesser(SourceSheet& sheet) : m_sheet(sheet) {}

    void run() {
        byHeadings();
        settleUnits();
        settleDoubleMeanings();
        if (column(Field::Name) < 0)
            guessName();
        const bool heroes = areHeroes();
        if (const qsizetype ac = column(Field::Ac); ac >= 0 && column(Field::AscendingAc) < 0 && isShadowdark())
            m_sheet.fields[ac] = Field::AscendingAc;
        if (!heroes) {
            noticeDieSizes();
            noticeCountedAttacks();
        }
        const bool fifthEdition = hasChallenge() || (!heroes && column(Field::Con) >= 0 && column(Field::Size) >= 0 &&
                                                     column(Field::Thac0) < 0 && column(Field::Morale) < 0);
        for (SourceRow& row : m_sheet.rows) {
            row.hero = heroes;
            row.fifthEdition = fifthEdition;
        }
    }

private:
    qsizetype column(Field field) const {
        const auto found = std::ranges::find(m_sheet.fields, field);
        return found == m_sheet.fields.end() ? -1 : found - m_sheet.fields.begin();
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
                passed += test(cell) ? 1 : 0;
            }
        }
        return filled == 0 ? 0 : static_cast<double>(passed) / filled;
    }

    bool isNumeric(qsizetype at) const {
        return share(at, [](const QString& cell) { return values::readCount(cell).value.has_value(); }) > 0.5;
    }

    void byHeadings() {
        m_sheet.fields.assign(m_sheet.headings.size(), Field::Ignored);
        for (qsizetype at = 0; at < m_sheet.headings.size(); ++at) {
            const Synonym synonym = synonymOf(m_sheet.headings[at]);
            const qsizetype rival = column(synonym.field);
            if (synonym.field == Field::Ignored ||
                (rival >= 0 && synonymOf(m_sheet.headings[rival]).rank <= synonym.rank))
                continue;
            if (rival >= 0)
                m_sheet.fields[rival] = Field::Ignored;
            m_sheet.fields[at] = synonym.field;
        }
    }

    /// Three units of 120 are 360.
    void settleUnits() {
        const qsizetype units = column(Field::Units) >= 0 ? column(Field::Units) : headed({"units"});
        if (units < 0)
            return;
        if (!isNumeric(units)) {
            if (m_sheet.fields[units] == Field::Units)
                m_sheet.fields[units] = Field::Ignored;
            return;
        }
        if (const qsizetype at = headed({"size", "each"}); at >= 0 && column(Field::UnitSize) < 0 && isNumeric(at))
            m_sheet.fields[at] = Field::UnitSize;
        if (column(Field::UnitSize) >= 0) {
            m_sheet.fields[units] = Field::Units;
            return;
        }
        const qsizetype count =
            column(Field::Count) >= 0 ? column(Field::Count) : headed({"troops", "strength", "total"});
        m_sheet.fields[units] = count >= 0 && isNumeric(count) ? Field::Ignored : Field::Count;
        if (m_sheet.fields[units] == Field::Ignored)
            m_sheet.say(Severity::Warning,
                        fill(Text::tr("Column \"%1\" is read as all the soldiers of a row. If it is those of one unit, "
                                      "give it the meaning Unit size, and \"%2\" the meaning Number of units."),
                             m_sheet.headings[count], m_sheet.headings[units]));
        else if (count < 0)
            m_sheet.say(Severity::Warning,
                        fill(Text::tr("No column says how many make a unit, so \"%1\" is read as a count of soldiers."),
                             m_sheet.headings[units]));
        else
            m_sheet.fields[count] = m_sheet.fields[count] == Field::Count ? Field::Ignored : m_sheet.fields[count];
    }

    void settleDoubleMeanings() {
        // "#" or "No." before the name may only number the rows.
        if (const qsizetype at = headed({"#", "no", "nr", "n"}); at >= 0 && at == column(Field::Count)) {
            int next = 0;
            if (m_sheet.rows.size() > 2 && share(at, [&](const QString& cell) { return cell.toInt() == ++next; }) == 1)
                m_sheet.fields[at] = Field::Ignored;
        }
        const bool hasAbilities = headed({"dex", "dexterity"}) >= 0;
        for (const char* word : {"troops", "size", "strength", "total"})
            if (const qsizetype at = headed({word}); at >= 0 && !hasAbilities && column(Field::Count) < 0 &&
                                                     m_sheet.fields[at] != Field::UnitSize && isNumeric(at))
                m_sheet.fields[at] = Field::Count;
        if (const qsizetype at = column(Field::CreatureType); at >= 0) {
            if (column(Field::Name) < 0)
                m_sheet.fields[at] = Field::Name;
            else if (column(Field::Kind) < 0 &&
                     share(at, [](const QString& cell) { return values::readKind(cell).has_value(); }) > 0.5)
                m_sheet.fields[at] = Field::Kind;
            else if (column(Field::Pc) < 0 && share(at, [](const QString& cell) {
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
            m_sheet.messages.push_back(
                {Severity::Warning,
                 fill(Text::tr("No column is headed Name, so \"%1\" is taken for it."), m_sheet.headings[at])});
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
            return std::ranges::any_of(fields, [this](Field field) {
                return column(field) >= 0 && share(column(field), [](const QString&) { return true; }) > 0;
            });
        };
        if (std::ranges::any_of(std::array{Field::Count, Field::Worth, Field::UnitSize, Field::Appearing, Field::Units},
                                [this](Field field) { return column(field) >= 0; }))
            return false;
        if (any({Field::Pc, Field::FighterLevel, Field::Tracked}) || (any({Field::Class}) && !hasChallenge()) ||
            headed({"hero", "heroes", "heroname", "character", "characters", "charactername"}) >= 0)
            return true;
        if (!any({Field::Hp, Field::MaxHp, Field::Cha}) || any({Field::Hd, Field::Morale, Field::Kind}) ||
            seemMonsters())
            return false;
        // Nobody's heroes need an AC here, so a table with one may well be of monsters.
        if (any({Field::Ac, Field::AscendingAc, Field::DescendingAc}))
            m_sheet.say(Severity::Warning,
                        Text::tr("The rows are taken for heroes, as they have hp and no count or HD. If they are "
                                 "monsters, say that the rows are troops (--as troops on the command line)."));
        return true;
    }

    bool seemMonsters() const {
        constexpr std::size_t largestParty = 24;
        static const QRegularExpression types(
            R"(\b(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monst|ooze|)"
            R"(outsider|plant|undead|vermin))",
            QRegularExpression::CaseInsensitiveOption);
        const qsizetype type = column(Field::CreatureType);
        const bool hasAc = column(Field::Ac) >= 0 || column(Field::AscendingAc) >= 0;
        return hasChallenge() || isShadowdark() || column(Field::Size) >= 0 ||
               (hasAc && m_sheet.rows.size() > largestParty) ||
               headed({"monster", "monsters", "monstername", "creature", "creatures", "creaturename", "troop", "unit",
                       "environment", "habitat", "biome", "treasure", "frequency"}) >= 0 ||
               (type >= 0 && share(type, [](const QString& cell) { return cell.contains(types); }) > 0.5);
    }

    /// In old-school tables "Atk" is how many attacks there are. A bonus has a sign, or else keeps pace with the HD.
    void noticeCountedAttacks() {
        static const QRegularExpression counted(R"(^[1-9]\d?\**(?:$|[ /x×-](?!.*[+\[])))");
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
            5 * high <= rows && (column(Field::Thac0) >= 0 || 3 * behind > rows || (besideDamage && behind > 0));
        if (areCounts) {
            m_sheet.fields[at] = column(Field::Weapons) < 0 ? Field::Weapons : Field::Ignored;
            m_sheet.say(Severity::Warning,
                        fill(Text::tr("Column \"%1\" seems to count attacks, so it is not read as a bonus. If it is "
                                      "one, give it the meaning Attack bonus."),
                             m_sheet.headings[at]));
        } else if (besideDamage || headingKey(m_sheet.headings[at]) == "atk") {
            m_sheet.say(Severity::Warning, fill(Text::tr("Column \"%1\" is read as an attack bonus. If it counts "
                                                         "attacks, give it the meaning Weapons."),
                                                m_sheet.headings[at]));
        }
    }

    /// Some bestiaries give the size of the hit die under "hd", and the number of dice under "level".
    void noticeDieSizes() {
        static const QStringList sizes{"4", "6", "8", "10", "12", "20", "d4", "d6", "d8", "d10", "d12", "d20"};
        const qsizetype hd = column(Field::Hd);
        const qsizetype level = column(Field::Level);
        if (hd < 0 || level < 0 ||
            share(
                hd, [](const QString& cell) { return sizes.contains(cell); }) < 0.98 ||
            std::ranges::all_of(
                m_sheet.rows, [&](const SourceRow& row) { return row.cells.value(hd) == row.cells.value(level); }))
            return;
        m_sheet.fields[hd] = Field::Ignored;
        m_sheet.fields[level] = Field::Hd;
        m_sheet.messages.push_back(
            {Severity::Warning,
             fill(Text::tr("Column \"%1\" holds only sizes of dice, so \"%2\" is taken for the number of HD."),
                  m_sheet.headings[hd], m_sheet.headings[level])});
    }

    SourceSheet& m_sheet;
};

} // namespace

void guessFields(SourceSheet& sheet) {
    FieldGuesser(sheet).run();
}

} // namespace warledger
