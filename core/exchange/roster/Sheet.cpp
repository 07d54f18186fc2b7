#include "core/exchange/roster/Sheet.h"

#include "core/base/Text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace warledger {
namespace {

using Field = ImportField;

struct FieldWords {
    Field field;
    const char* label;
    const char* synonyms; ///< without case, spaces or punctuation; of two columns, the earlier synonym wins
};

constexpr FieldWords vocabulary[] = {
    {Field::Ignored, QT_TRANSLATE_NOOP("Text", "Not used"), ""},
    {Field::Name, QT_TRANSLATE_NOOP("Text", "Name"),
     "name troop troopname unitname monstername creaturename heroname charactername troopline hero character monster "
     "creature unit regiment troops units heroes characters monsters creatures names trooptype soldier title nom "
     "nombre"},
    {Field::Count, QT_TRANSLATE_NOOP("Text", "Count"),
     "count qty quantity headcount number amount num men soldiers howmany troopcount numberoftroops nooftroops "
     "numberofmen figures models no nr # n anzahl"},
    {Field::Worth, QT_TRANSLATE_NOOP("Text", "Worth"),
     "worth value wortheach valueeach worthperman combatvalue battlevalue points pts multiplier factor wert"},
    {Field::Kind, QT_TRANSLATE_NOOP("Text", "Kind"), "kind unitkind unittype arm"},
    {Field::Ac, QT_TRANSLATE_NOOP("Text", "AC"), "ac armourclass armorclass defence defense armour armor"},
    {Field::AscendingAc, QT_TRANSLATE_NOOP("Text", "Ascending AC"),
     "ascendingac acascending aac acasc ascendingarmourclass ascendingarmorclass"},
    {Field::DescendingAc, QT_TRANSLATE_NOOP("Text", "Descending AC"),
     "descendingac acdescending dac acdesc descendingarmourclass descendingarmorclass"},
    {Field::Hd, QT_TRANSLATE_NOOP("Text", "HD"), "hd hitdice hitdie"},
    {Field::Attack, QT_TRANSLATE_NOOP("Text", "Attack bonus"),
     "attackbonus ab tohit tohitbonus hitbonus atkbonus attackmodifier attackmod bab bhb attack atk attackparameters"},
    {Field::Thac0, QT_TRANSLATE_NOOP("Text", "THAC0"), "thac0 thaco"},
    {Field::Morale, QT_TRANSLATE_NOOP("Text", "Morale"), "morale ml mor moral moralescore"},
    {Field::Mindless, QT_TRANSLATE_NOOP("Text", "Mindless"), "mindless"},
    {Field::Ranged, QT_TRANSLATE_NOOP("Text", "Ranged"), "ranged missile"},
    {Field::UnitSize, QT_TRANSLATE_NOOP("Text", "Unit size"), "unitsize perunit menperunit individualsperunit"},
    {Field::Appearing, QT_TRANSLATE_NOOP("Text", "Number appearing"),
     "numberappearing noappearing numappearing appearing #appearing na noenc numberencountered"},
    {Field::Movement, QT_TRANSLATE_NOOP("Text", "Movement"), "movement move mv speed"},
    {Field::Size, QT_TRANSLATE_NOOP("Text", "Body size"), "size bodysize"},
    {Field::Weapons, QT_TRANSLATE_NOOP("Text", "Weapons"),
     "weapons weapon attacks noattacks noofattacks numberofattacks #at att arms actions action"},
    {Field::CreatureType, QT_TRANSLATE_NOOP("Text", "Creature type"), "creaturetype type category role"},
    {Field::Hp, QT_TRANSLATE_NOOP("Text", "hp"), "hp hitpoints currenthp hpcurrent hpnow health"},
    {Field::MaxHp, QT_TRANSLATE_NOOP("Text", "Full hp"), "fullhp maxhp hpmax maximumhp maxhitpoints totalhp"},
    {Field::Level, QT_TRANSLATE_NOOP("Text", "Level"), "level lvl lv characterlevel"},
    {Field::Class, QT_TRANSLATE_NOOP("Text", "Class"), "class characterclass"},
    {Field::FighterLevel, QT_TRANSLATE_NOOP("Text", "Fighter levels"), "fighterlevels fighterlevel fighterlvl"},
    {Field::Int, QT_TRANSLATE_NOOP("Text", "Int"), "intmodifier intmod intbonus int intelligence"},
    {Field::Wis, QT_TRANSLATE_NOOP("Text", "Wis"), "wismodifier wismod wisbonus wis wisdom"},
    {Field::Cha, QT_TRANSLATE_NOOP("Text", "Cha"), "chamodifier chamod chabonus cha charisma chr"},
    {Field::Pc, QT_TRANSLATE_NOOP("Text", "PC"), "pc ispc playercharacter pcnpc player"},
    {Field::Tracked, QT_TRANSLATE_NOOP("Text", "Track hp"), "trackhp tracked hptracked"},
    {Field::Potions, QT_TRANSLATE_NOOP("Text", "Potions"), "potions"},
    {Field::CasterLevel, QT_TRANSLATE_NOOP("Text", "Caster level"), "casterlevel"},
    {Field::Slots, QT_TRANSLATE_NOOP("Text", "Spell slots"), "spellslots slots"},
    {Field::MaxSlots, QT_TRANSLATE_NOOP("Text", "Full spell slots"), "fullspellslots maxslots maxspellslots"},
    {Field::General, QT_TRANSLATE_NOOP("Text", "General"), "general isgeneral"},
    {Field::Status, QT_TRANSLATE_NOOP("Text", "Status"), "status"},
    {Field::Army, QT_TRANSLATE_NOOP("Text", "Army"), "army side"},
    {Field::Hidden, QT_TRANSLATE_NOOP("Text", "Hidden"), "hidden secret"},
    {Field::Notes, QT_TRANSLATE_NOOP("Text", "Notes"), "notes note comment comments remarks"},
    {Field::Day, QT_TRANSLATE_NOOP("Text", "Ledger day"), "ledgerday"},
    {Field::Change, QT_TRANSLATE_NOOP("Text", "Ledger change"), "ledgerchange"},
    {Field::Reason, QT_TRANSLATE_NOOP("Text", "Ledger entry"), "ledgerentry"},
};

QString headingKey(const QString& heading) {
    QString key;
    for (const QChar character : QStringView(heading).left(100))
        if (character.isLetterOrNumber() || character == '#')
            key += character.toLower();
    return key;
}

struct Synonym {
    Field field = Field::Ignored;
    int rank = 0;
};

Synonym synonymOf(const QString& heading) {
    static const QHash<QString, Synonym> synonyms = [] {
        QHash<QString, Synonym> all;
        for (const FieldWords& words : vocabulary)
            for (const QString& word : QString(words.synonyms).split(' ', Qt::SkipEmptyParts))
                all.insert(word, {words.field, static_cast<int>(all.size())});
        return all;
    }();
    // "Count (men)" and "Worth [each]" are known by what stands before the bracket.
    static const QRegularExpression aside(R"(^([^\d(\[]+)[(\[][^\d]*$)");
    const Synonym whole = synonyms.value(headingKey(heading));
    return whole.field != Field::Ignored ? whole
                                         : synonyms.value(headingKey(aside.match(heading.left(100)).captured(1)));
}

class FieldGuesser {
public:
    explicit FieldGuesser(SourceSheet& sheet) : m_sheet(sheet) {}

    void run() {
        byHeadings();
        settleDoubleMeanings();
        if (column(Field::Name) < 0)
            guessName();
        const bool heroes = areHeroes();
        if (!heroes)
            noticeDieSizes();
        const bool fifthEdition = headed({"cr", "challengerating", "challenge"}) >= 0;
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

    void settleDoubleMeanings() {
        // "#" or "No." before the name may only number the rows.
        if (const qsizetype at = headed({"#", "no", "nr", "n"}); at >= 0 && at == column(Field::Count)) {
            int next = 0;
            if (m_sheet.rows.size() > 2 && share(at, [&](const QString& cell) { return cell.toInt() == ++next; }) == 1)
                m_sheet.fields[at] = Field::Ignored;
        }
        const bool hasAbilities = headed({"dex", "dexterity"}) >= 0;
        for (const char* word : {"troops", "units", "size", "strength", "total"})
            if (const qsizetype at = headed({word});
                at >= 0 && !hasAbilities && column(Field::Count) < 0 && isNumeric(at))
                m_sheet.fields[at] = Field::Count;
        if (const qsizetype at = column(Field::CreatureType); at >= 0) {
            if (column(Field::Name) < 0)
                m_sheet.fields[at] = Field::Name;
            else if (column(Field::Kind) < 0 &&
                     share(at, [](const QString& cell) { return values::readKind(cell).has_value(); }) > 0.5)
                m_sheet.fields[at] = Field::Kind;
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

    bool areHeroes() const {
        const auto any = [this](std::initializer_list<Field> fields) {
            return std::ranges::any_of(fields, [this](Field field) { return column(field) >= 0; });
        };
        if (any({Field::Count, Field::Worth, Field::UnitSize, Field::Appearing}))
            return false;
        if (any({Field::Pc, Field::FighterLevel, Field::Class, Field::Tracked}) ||
            headed({"hero", "heroes", "heroname", "character", "characters", "charactername"}) >= 0)
            return true;
        return any({Field::Hp, Field::MaxHp, Field::Cha}) && !any({Field::Hd, Field::Morale, Field::Kind}) &&
               headed({"cr", "challengerating", "challenge", "monster", "creature", "troop", "unit"}) < 0;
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

QString label(ImportField field) {
    return Text::tr(std::ranges::find(vocabulary, field, &FieldWords::field)->label);
}

ImportField fieldOfHeading(const QString& heading) {
    return synonymOf(heading).field;
}

QString label(ImportFormat format) {
    switch (format) {
    case ImportFormat::Table: return Text::tr("a table");
    case ImportFormat::List: return Text::tr("a list");
    case ImportFormat::StatBlocks: return Text::tr("stat blocks");
    case ImportFormat::Json: return Text::tr("JSON records");
    case ImportFormat::Srd: return Text::tr("fifth-edition JSON");
    case ImportFormat::Foundry: return Text::tr("Foundry VTT actors");
    }
    return {};
}

QString SourceSheet::place(int number) const {
    if (format == ImportFormat::Table)
        return fill(sideways ? Text::tr("Column %1") : Text::tr("Row %1"), number);
    const bool isText = format == ImportFormat::List || format == ImportFormat::StatBlocks;
    return fill(isText ? Text::tr("Line %1") : Text::tr("Record %1"), number);
}

SourceSheet sheetOf(ImportFormat format, std::vector<SourceRecord> records) {
    std::set<Field> used{Field::Name};
    for (const SourceRecord& record : records)
        for (const auto& [field, cell] : record.cells)
            if (!cell.isEmpty())
                used.insert(field);
    used.erase(Field::Ignored);
    SourceSheet sheet{.format = format, .fields = {used.begin(), used.end()}};
    for (const Field field : used)
        sheet.headings.append(label(field));
    for (SourceRecord& record : records) {
        for (const Field field : used)
            record.row.cells.append(record.cells[field]);
        record.cells.clear();
        sheet.rows.push_back(std::move(record.row));
    }
    return sheet;
}

void appendSection(SourceSheet& sheet, SourceSheet section) {
    std::vector<qsizetype> places;
    for (qsizetype at = 0; at < section.headings.size(); ++at) {
        const Field field = section.fields[at];
        const auto isFilled = [&](const SourceRow& row) { return !row.cells.value(at).isEmpty(); };
        if (field == Field::Ignored && std::ranges::none_of(section.rows, isFilled)) {
            places.push_back(-1);
            continue;
        }
        const auto fits = [&](qsizetype place) {
            return sheet.fields[place] == field &&
                   (field != Field::Ignored ||
                    (sheet.headings[place] == section.headings[at] && std::ranges::count(places, place) == 0));
        };
        qsizetype place = 0;
        while (place < sheet.headings.size() && !fits(place))
            ++place;
        if (place == sheet.headings.size()) {
            sheet.headings.append(section.headings[at]);
            sheet.fields.push_back(field);
        }
        places.push_back(place);
    }
    for (SourceRow& row : section.rows) {
        QStringList cells(sheet.headings.size());
        for (qsizetype at = 0; at < row.cells.size(); ++at)
            if (places[at] >= 0)
                cells[places[at]] = row.cells[at];
        row.cells = cells;
        sheet.rows.push_back(std::move(row));
    }
    std::ranges::move(section.messages, std::back_inserter(sheet.messages));
}

void guessFields(SourceSheet& sheet) {
    FieldGuesser(sheet).run();
}

Status checkSize(qint64 rows, qint64 columns) {
    if (rows > limits::importRows)
        return fail(fill(Text::tr("There are more than the limit of %1 rows. Split the file."), limits::importRows));
    if (columns > limits::importColumns)
        return fail(fill(Text::tr("There are more than the limit of %1 columns."), limits::importColumns));
    if (rows * columns > limits::importCells)
        return fail(fill(Text::tr("There are more than the limit of %1 cells. Split the file."), limits::importCells));
    return {};
}

} // namespace warledger
