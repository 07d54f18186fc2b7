#include "core/exchange/roster/RowReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/Sources.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

using Field = ImportField;

/// The cell of the preview that a column feeds.
Field shownAs(Field field) {
    switch (field) {
    case Field::AscendingAc:
    case Field::DescendingAc: return Field::Ac;
    case Field::Thac0: return Field::Attack;
    case Field::Appearing: return Field::UnitSize;
    case Field::MaxHp: return Field::Hp;
    case Field::Change: return Field::Count;
    case Field::Level: return Field::FighterLevel;
    default: return field;
    }
}

class RowReader {
public:
    RowReader(SheetContext& context, int source)
        : m_context(context), m_source(context.sheet.rows[source]), m_guessing(!context.sheet.ownExport) {
        m_row.source = source;
        m_row.isHero = context.isHero(m_source);
    }

    ImportRow read() {
        QString name = m_source.cells.value(m_context.column(Field::Name));
        (m_row.isHero ? m_row.hero.name : m_row.troop.name) = m_guessing ? name.simplified() : name;
        if (!m_source.problem.isEmpty()) {
            report(Field::Ignored, CellMark::Error, place() + ": " + m_source.problem + '.', m_source.problem);
            return std::move(m_row);
        }
        if (m_row.isHero)
            readHero();
        else
            readTroop();
        m_row.army = m_source.cells.value(m_context.column(Field::Army));
        if (const Status named = validateName(m_row.name()); !named)
            report(Field::Name, CellMark::Error, place(Field::Name) + ": " + named.error().message,
                   named.error().message);
        for (const auto& [field, how] : m_source.workings)
            if (m_context.has(field))
                mark(field, CellMark::Guess, how);
        for (const auto& [field, why] : m_source.doubts)
            doubt(field, why);
        return std::move(m_row);
    }

private:
    QString cell(Field field) const { return m_context.cell(m_source, field); }

    QString place(Field field = Field::Ignored) const {
        QString text = m_context.sheet.place(m_source.number);
        if (!m_row.name().isEmpty())
            text += " (" + m_row.name().left(60) + ')';
        if (field != Field::Ignored && m_context.has(field))
            text += fill(Text::tr(", column %1"), m_context.sheet.headings[m_context.column(field)]);
        return text;
    }

    void mark(Field field, CellMark::Kind kind, const QString& why) {
        m_row.marks.push_back({shownAs(field), kind, *m_context.reasons.insert(why)});
    }

    void report(Field field, CellMark::Kind kind, const QString& message, const QString& why) {
        mark(field, kind, why);
        m_context.result.messages.push_back({kind == CellMark::Error ? Severity::Error : Severity::Warning, message,
                                             static_cast<int>(m_context.result.rows.size())});
    }

    /// `cause` goes on from the cell's text: "is not a number".
    void complain(Field field, CellMark::Kind kind, const QString& cause) {
        const QString why =
            fill("\"%1\" %2.", m_source.cells.value(m_context.column(field)).left(60).simplified(), cause);
        report(field, kind, place(field) + ": " + why, why);
    }
    void doubt(Field field, const QString& cause) {
        if (!cause.isEmpty())
            complain(field, CellMark::Doubt, cause);
    }
    void refuse(Field field, const QString& cause) { complain(field, CellMark::Error, cause); }

    template <class T>
    std::optional<T> within(Field field, std::optional<T> value, T least, T most) {
        if (!value || (*value >= least && *value <= most))
            return value;
        refuse(field, *value < T() && least == T() ? Text::tr("is negative")
                                                   : fill(Text::tr("is not from %1 to %2"), least, most));
        return std::nullopt;
    }
    std::optional<int> asModifier(Field field, std::optional<int> value) {
        return within(field, value, -limits::modifier, limits::modifier);
    }

    /// For a figure that cannot be guessed: anything unreadable is an error.
    template <class T>
    std::optional<T> strictly(Field field, const values::Reading<T>& reading, T least, T most) {
        if (!reading.value)
            refuse(field, reading.doubt);
        const auto value = within(field, reading.value, least, most);
        if (value)
            doubt(field, reading.doubt);
        return value;
    }

    std::optional<int> whole(Field field, int least, int most) {
        if (cell(field).isEmpty())
            return std::nullopt;
        const auto value = strictly<Count>(field, values::readCount(cell(field), m_context.mark), least, most);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    }

    std::optional<bool> flag(Field field) {
        const auto value = values::readFlag(cell(field));
        if (!value && !cell(field).isEmpty())
            doubt(field, Text::tr("is neither yes nor no, and is passed over"));
        return value;
    }

    void readTroop() {
        ImportedTroop& troop = m_row.troop;
        TroopStats& stats = troop.stats;
        readCount();
        stats.ac = readAc();
        const auto dice = readHitDice();
        stats.hd = dice ? std::optional(dice->hd) : std::nullopt;
        stats.attack = readAttack(dice);
        stats.morale = readMorale();
        stats.unitSize = readUnitSize();
        stats.ranged = flag(Field::Ranged);
        troop.hidden = flag(Field::Hidden).value_or(false);
        const auto mindless =
            cell(Field::Morale).contains("mindless", Qt::CaseInsensitive) ? true : flag(Field::Mindless);
        stats.mindless = mindless.value_or(false);
        if (!cell(Field::Kind).isEmpty() && !(stats.kind = values::readKind(cell(Field::Kind))))
            doubt(Field::Kind,
                  Text::tr("is not foot, big, archer, flyer, cavalry, fast or siege, so the kind is guessed"));

        const bool hasStatistics = stats.ac || stats.hd || stats.attack;
        const TroopType* known = m_guessing && !hasStatistics ? m_context.catalogue.find(troop.name) : nullptr;
        if (known)
            takeFrom(*known, mindless.has_value());
        else if (m_guessing)
            guessNature(mindless.has_value());
        readWorth(known);

        if (m_guessing && hasStatistics && !stats.mindless && cell(Field::Morale).isEmpty())
            ++m_context.withoutMorale;
        const std::pair<Field, bool> given[] = {{Field::Kind, stats.kind.has_value()},
                                                {Field::Ac, stats.ac.has_value()},
                                                {Field::Hd, stats.hd.has_value()},
                                                {Field::Attack, stats.attack.has_value()},
                                                {Field::Morale, stats.morale || stats.mindless},
                                                {Field::UnitSize, stats.unitSize.has_value()}};
        const QString ordinary = Text::tr("Not given: an ordinary soldier's value.");
        for (const auto& [field, isGiven] : given)
            if (!isGiven)
                mark(field, CellMark::Default, ordinary);
    }

    void readCount() {
        ImportedTroop& troop = m_row.troop;
        if (m_context.has(Field::Change))
            return readLedgerEntry();
        QString text = m_source.cells.value(m_context.column(Field::Count));
        if (!m_context.has(Field::Count) && !troop.name.isEmpty() && troop.name.front().isDigit()) {
            SourceRecord split = splitCount(troop.name);
            if (const auto count = values::readCount(split.cells[Field::Count]);
                count.value && *count.value <= limits::count) {
                troop.name = split.cells[Field::Name];
                troop.count = *count.value;
                return mark(Field::Count, CellMark::Guess, Text::tr("The number before the name."));
            }
        }
        if (!text.isEmpty()) {
            troop.count =
                strictly<Count>(Field::Count, values::readCount(text, m_context.mark), 0, limits::count).value_or(0);
        } else if (m_context.has(Field::Count) && m_context.sheet.format != ImportFormat::StatBlocks) {
            const QString why = Text::tr("There is no count, so it is taken as 1.");
            report(Field::Count, CellMark::Doubt, place(Field::Count) + ": " + why, why);
        } else {
            mark(Field::Count, CellMark::Default, Text::tr("Not given. Type how many there are."));
        }
    }

    void readLedgerEntry() {
        PastEntry entry{.day = whole(Field::Day, earliestDay, latestDay).value_or(1),
                        .note = m_source.cells.value(m_context.column(Field::Notes)),
                        .order = m_row.source};
        entry.change = strictly<Count>(Field::Change, values::readCount(cell(Field::Change), m_context.mark),
                                       -limits::count, limits::count)
                           .value_or(0);
        // Losses, returns and transfers refer to battles and lines that the file does not hold, so they keep their
        // words and become adjustments.
        const auto kind = enumFromKey<TroopChange>(cell(Field::Reason).toLower());
        if (kind && *kind <= TroopChange::Disbanded)
            entry.kind = *kind;
        else
            entry.note = entry.note.isEmpty() ? cell(Field::Reason) : cell(Field::Reason) + ": " + entry.note;
        m_row.troop.count = entry.change;
        m_row.troop.history.push_back(entry);
    }

    std::optional<int> readAc() {
        for (const Field field : {Field::AscendingAc, Field::Ac, Field::DescendingAc}) {
            if (cell(field).isEmpty())
                continue;
            const auto [armour, why] = values::readArmour(cell(field));
            doubt(field, armour ? why : fill(Text::tr("%1, so the AC is an ordinary soldier's"), why));
            if (!armour || !asModifier(field, armour->ac))
                return std::nullopt;
            if (armour->bracketed || field == Field::AscendingAc)
                return armour->ac;
            const bool descending = field == Field::DescendingAc || scaleOf(armour->ac) == ArmourScale::Descending;
            return asModifier(field,
                              descending ? flipArmourScale(armour->ac, m_context.options.armourBase) : armour->ac);
        }
        return std::nullopt;
    }

    ArmourScale scaleOf(int ac) {
        const bool besideThac0 = !cell(Field::Thac0).isEmpty();
        const ArmourScale scale = m_context.options.armour.value_or(besideThac0             ? ArmourScale::Descending
                                                                    : m_source.fifthEdition ? ArmourScale::Ascending
                                                                                            : m_context.armour);
        if (!m_context.result.armour || !besideThac0)
            m_context.result.armour = scale;
        if (scale == ArmourScale::Descending && ac > 10)
            doubt(Field::Ac, Text::tr("is read as descending, which makes it worse than no armour"));
        else if (scale == ArmourScale::Ascending && ac < 5)
            doubt(Field::Ac, Text::tr("is read as ascending, which makes it far worse than no armour"));
        else if (!m_context.options.armour && !m_source.fifthEdition)
            mark(Field::Ac, CellMark::Guess,
                 scale == ArmourScale::Ascending ? Text::tr("Read as ascending, like the rest of the file.")
                 : besideThac0                   ? Text::tr("Read as descending, since it stands beside a THAC0.")
                                                 : Text::tr("Read as descending, like the rest of the file."));
        return scale;
    }

    std::optional<values::HitDice> readHitDice() {
        const Field field = cell(Field::Hd).isEmpty() ? Field::Level : Field::Hd;
        if (cell(field).isEmpty())
            return std::nullopt;
        auto [dice, why] = values::readHitDice(cell(field), m_source.fifthEdition);
        if (const auto exact = values::readNumber(cell(field), m_context.mark).value;
            exact && (!m_guessing || *exact < Decimal()))
            dice = values::HitDice{*exact};
        if (dice && !within(field, std::optional(dice->hd), Decimal(), limits::hitDice))
            return std::nullopt;
        if (field == Field::Level && dice)
            mark(Field::Hd, CellMark::Guess, Text::tr("Its level."));
        doubt(field, dice ? why : fill(Text::tr("%1, so it has 1 HD"), why));
        if (dice && dice->hd == Decimal())
            dice->hd = Decimal::fromScaled(Decimal::scale / 2);
        return dice;
    }

    std::optional<int> readAttack(const std::optional<values::HitDice>& dice) {
        if (const auto bonus = values::readAttackBonus(cell(Field::Attack)))
            return asModifier(Field::Attack, bonus);
        if (const auto bonus = values::readThac0(cell(Field::Thac0), m_context.options.armourBase))
            return asModifier(Field::Thac0, bonus);
        if (dice && dice->attack)
            return asModifier(Field::Hd, dice->attack);
        if (const auto bonus = values::highestToHit(cell(Field::Weapons)))
            return asModifier(Field::Weapons, bonus);
        for (const Field field : {Field::Attack, Field::Thac0})
            if (!cell(field).isEmpty())
                doubt(field, dice ? Text::tr("holds no attack bonus, so it comes from the HD")
                                  : Text::tr("holds no attack bonus, so it is +0"));
        if (!dice || !m_guessing)
            return std::nullopt;
        mark(Field::Attack, CellMark::Guess, Text::tr("From its HD, by the old-school progression."));
        return values::attackFromHitDice(*dice);
    }

    std::optional<int> readMorale() {
        const QString text = m_source.cells.value(m_context.column(Field::Morale));
        if (text.isEmpty() || text.contains("mindless", Qt::CaseInsensitive))
            return std::nullopt;
        if (!m_guessing)
            return whole(Field::Morale, -limits::modifier, limits::modifier);
        const auto morale = asModifier(Field::Morale, values::readMorale(text));
        if (!morale && !m_row.mark(Field::Morale) && !cell(Field::Morale).isEmpty())
            doubt(Field::Morale, Text::tr("is not a morale score, so it is 7"));
        else if (morale > 12)
            doubt(Field::Morale, Text::tr("is more than 2d6 can roll"));
        return morale;
    }

    std::optional<int> readUnitSize() {
        if (!cell(Field::UnitSize).isEmpty())
            return whole(Field::UnitSize, 1, limits::unitSize);
        if (cell(Field::Appearing).isEmpty())
            return std::nullopt;
        const auto most = DiceExpression::highestIn(cell(Field::Appearing).left(200));
        if (most > 0 && most <= limits::unitSize && !values::isDate(cell(Field::Appearing)))
            return static_cast<int>(*most);
        doubt(Field::Appearing, fill(Text::tr("gives no usable number, so a unit is %1"), defaultUnitSize));
        return std::nullopt;
    }

    void takeFrom(const TroopType& known, bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString why = fill(Text::tr("From the catalogue's %1."), known.name);
        const auto take = [&](Field field, auto& own, const auto& theirs) {
            if (!own && theirs) {
                own = theirs;
                mark(field, CellMark::Guess, why);
            }
        };
        if (!mindlessIsGiven && !stats.morale)
            stats.mindless = known.stats.mindless;
        take(Field::Kind, stats.kind, known.stats.kind);
        take(Field::Ac, stats.ac, known.stats.ac);
        take(Field::Hd, stats.hd, known.stats.hd);
        take(Field::Attack, stats.attack, known.stats.attack);
        take(Field::Morale, stats.morale, known.stats.morale);
        take(Field::UnitSize, stats.unitSize, known.stats.unitSize);
        take(Field::Ranged, stats.ranged, known.stats.ranged);
    }

    void guessNature(bool mindlessIsGiven) {
        TroopStats& stats = m_row.troop.stats;
        const QString weapons = cell(Field::Weapons).isEmpty() ? cell(Field::Attack) : cell(Field::Weapons);
        const CreatureClues clues{
            m_row.troop.name, cell(Field::CreatureType), cell(Field::Size), cell(Field::Movement), weapons, stats.hd,
            stats.morale,     m_source.fifthEdition};
        if (const auto guess = stats.kind ? std::nullopt : guessKind(clues)) {
            stats.kind = guess->kind;
            mark(Field::Kind, CellMark::Guess, guess->why);
        }
        if (!mindlessIsGiven && seemsMindless(clues)) {
            stats.mindless = true;
            mark(Field::Morale, CellMark::Guess, Text::tr("Mindless, by its name or type."));
        }
    }

    void readWorth(const TroopType* known) {
        TroopStats& stats = m_row.troop.stats;
        if (!cell(Field::Worth).isEmpty()) {
            const auto worth = values::readNumber(cell(Field::Worth), m_context.mark);
            stats.worth = strictly(Field::Worth, worth, Decimal(), limits::worth).value_or(stats.worth);
        } else if (known) {
            stats.worth = known->stats.worth;
            mark(Field::Worth, CellMark::Guess, fill(Text::tr("From the catalogue's %1."), known->name));
        } else if (stats.hd) {
            stats.worth = *stats.hd;
            mark(Field::Worth, CellMark::Guess, Text::tr("One for each hit die."));
        } else {
            mark(Field::Worth, CellMark::Default, Text::tr("Not given: an ordinary soldier's value."));
        }
    }

    void readHero() {
        Hero& hero = m_row.hero;
        HeroStats& stats = hero.stats;
        const auto dice = cell(Field::Attack).isEmpty() ? values::readHitDice(cell(Field::Hd)).value : std::nullopt;
        const auto attack = readAttack(dice);
        stats.attack = attack.value_or(0);
        if (!attack)
            mark(Field::Attack, CellMark::Default, Text::tr("Not given."));
        // A column of players' names says who is a PC as well as yes and no do.
        stats.pc = values::readFlag(cell(Field::Pc)).value_or(!cell(Field::Pc).isEmpty());
        if (!m_context.has(Field::Pc))
            mark(Field::Pc, CellMark::Default, Text::tr("Not given."));
        readHp();
        readLevels();
        stats.intelligence = readAbility(Field::Int);
        stats.wisdom = readAbility(Field::Wis);
        stats.charisma = readAbility(Field::Cha);
        HeroSupplies& supplies = m_row.condition.supplies;
        supplies.potions = whole(Field::Potions, 0, limits::supplies).value_or(0);
        const auto left = readSlots(Field::Slots);
        stats.maxSlots = readSlots(Field::MaxSlots).value_or(left.value_or(SpellSlots{}));
        supplies.spellSlots = left.value_or(stats.maxSlots);
        hero.general = flag(Field::General).value_or(false);
        hero.hidden = flag(Field::Hidden).value_or(false);
        hero.notes = m_source.cells.value(m_context.column(Field::Notes));
        if (hero.notes.size() > limits::notesLength)
            refuse(Field::Notes, fill(Text::tr("is longer than %1 characters"), limits::notesLength));
        const auto status = enumFromKey<HeroStatus>(cell(Field::Status).toLower());
        m_row.condition.status = status.value_or(HeroStatus::Active);
        if (!status && !cell(Field::Status).isEmpty())
            doubt(Field::Status, Text::tr("is not active, captured or dead, so the hero is active"));
        if (const Status valid = validate(stats).and_then([&] { return validate(supplies, stats); });
            !valid && !m_row.isFaulty())
            report(Field::Hp, CellMark::Error, place() + ": " + valid.error().message, valid.error().message);
    }

    void readHp() {
        static const QRegularExpression pair(R"(^(\d{1,9}) ?(?:(?:/|of) ?(\d{1,9})|\(.*\)|hp)$)");
        HeroStats& stats = m_row.hero.stats;
        std::optional<int> full = whole(Field::MaxHp, 1, limits::hp);
        std::optional<int> hp;
        if (const auto match = pair.match(cell(Field::Hp)); match.hasMatch()) {
            hp = within(Field::Hp, std::optional(match.captured(1).toInt()), 0, limits::hp);
            if (!full && match.hasCaptured(2))
                full = within(Field::Hp, std::optional(match.captured(2).toInt()), 1, limits::hp);
        } else {
            hp = whole(Field::Hp, 0, limits::hp);
        }
        stats.maxHp = full.value_or(std::max(hp.value_or(1), 1));
        stats.tracked = flag(Field::Tracked).value_or(hp || full);
        m_row.condition.supplies.hp = hp.value_or(stats.maxHp);
        if (hp > stats.maxHp)
            refuse(Field::Hp, fill(Text::tr("is more than the full hp, %1"), stats.maxHp));
        if (hp == 0 && !full)
            refuse(Field::Hp, Text::tr("leaves the full hp unknown. Write it as 0/12"));
        if (!hp && !full && !m_row.isFaulty()) {
            stats.pc = true;
            const QString why = Text::tr("There are no hp, so this is a PC whose hp stay on the player's sheet.");
            report(Field::Hp, CellMark::Doubt, place(Field::Hp) + ": " + why, why);
        }
    }

    void readLevels() {
        HeroStats& stats = m_row.hero.stats;
        const auto level = within(Field::Level, values::firstInteger(cell(Field::Level)), 0, limits::modifier);
        if (!level && !cell(Field::Level).isEmpty() && !m_row.mark(Field::FighterLevel))
            refuse(Field::Level, Text::tr("is not a number"));
        const QString classes = cell(Field::Class);
        const ClassLevels levels =
            classes.isEmpty() ? ClassLevels{level.value_or(0), 0} : levelsOf(classes, level.value_or(0));
        const auto fighter = whole(Field::FighterLevel, 0, limits::modifier);
        const auto caster = whole(Field::CasterLevel, 0, limits::modifier);
        stats.fighterLevel = fighter.value_or(levels.fighter);
        stats.casterLevel = caster.value_or(levels.caster);
        if (!fighter && !level && classes.isEmpty())
            mark(Field::FighterLevel, CellMark::Default, Text::tr("Not given."));
        else if (!fighter)
            mark(Field::FighterLevel, CellMark::Guess,
                 classes.isEmpty() ? Text::tr("With no class given, every level counts.")
                                   : Text::tr("The levels in a fighting class."));
        if (!caster)
            mark(Field::CasterLevel, levels.caster > 0 ? CellMark::Guess : CellMark::Default,
                 levels.caster > 0 ? Text::tr("The level in a casting class.") : Text::tr("Not given."));
    }

    int readAbility(Field field) {
        const auto ability = values::readAbility(cell(field));
        if (cell(field).isEmpty())
            mark(field, CellMark::Default, Text::tr("Not given."));
        else if (!ability)
            refuse(field, Text::tr("is neither a score nor a modifier"));
        if (!ability || !asModifier(field, ability->figure))
            return 0;
        if (ability->isSigned || !m_context.abilitiesAreScores || ability->figure == 0)
            return ability->figure;
        const AbilityScale scale =
            m_context.options.abilities.value_or(m_source.fifthEdition ? AbilityScale::Fifth : AbilityScale::OldSchool);
        m_context.result.abilities = scale;
        mark(field, CellMark::Guess, fill(Text::tr("The modifier for a score of %1."), ability->figure));
        return scale == AbilityScale::Fifth ? values::fifthEditionModifier(ability->figure)
                                            : values::oldSchoolModifier(ability->figure);
    }

    std::optional<SpellSlots> readSlots(Field field) {
        static const QRegularExpression separator("[ ,;/]+");
        const QStringList figures = cell(field).split(separator, Qt::SkipEmptyParts);
        SpellSlots slotsOfLevel{};
        bool readable = figures.size() <= std::ssize(slotsOfLevel);
        for (qsizetype level = 0; readable && level < figures.size(); ++level) {
            slotsOfLevel[level] = figures[level].toInt(&readable);
            readable = readable && slotsOfLevel[level] >= 0 && slotsOfLevel[level] <= limits::supplies;
        }
        if (!readable)
            refuse(field, Text::tr("is not a number of slots for each spell level, such as 4 3 2"));
        return readable && !figures.isEmpty() ? std::optional(slotsOfLevel) : std::nullopt;
    }

    SheetContext& m_context;
    const SourceRow& m_source;
    bool m_guessing;
    ImportRow m_row;
};

} // namespace

QString SheetContext::cell(const SourceRow& row, ImportField field) const {
    const QString text = row.cells.value(column(field));
    return text.isEmpty() || values::isBlank(text) ? QString() : text;
}

void readRow(SheetContext& context, int source) {
    context.result.rows.push_back(RowReader(context, source).read());
}

} // namespace warledger
