#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/dice/DiceExpression.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"
#include "core/exchange/roster/sources/Sources.h"

#include <QRegularExpression>

#include <cmath>

namespace warledger {
namespace {

class TroopReader : public RowReader {
public:
    using RowReader::RowReader;

private:
    void readFigures() override {
        ImportedTroop& troop = m_row.troop;
        TroopStats& stats = troop.stats;
        readCount();
        stats.ac = readAc();
        const auto dice = readHitDice();
        stats.hd = dice ? std::optional(dice->hd) : std::nullopt;
        stats.attack = readAttack(dice);
        stats.morale = readMorale();
        stats.unitSize = readUnitSize();
        multiplyUnits();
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

        if (Findings& found = m_context.found; m_guessing) {
            ++found.troops;
            found.withStatistics += hasStatistics ? 1 : 0;
            found.withoutAc += stats.ac ? 0 : 1;
            found.withoutHd += stats.hd ? 0 : 1;
            found.withoutAttack += stats.attack ? 0 : 1;
            const auto lacks = [&](Field field, bool isStated) {
                const CellMark* said = m_row.mark(field);
                if (hasStatistics && !isStated && (!said || said->kind < CellMark::Doubt))
                    found.lacking[field].append(troop.name);
            };
            lacks(Field::Ac, stats.ac.has_value());
            lacks(Field::Hd, stats.hd.has_value());
            lacks(Field::Attack, stats.attack && !m_row.mark(Field::Attack));
            lacks(Field::Morale, stats.mindless || !cell(Field::Morale).isEmpty());
        }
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
        if (text.isEmpty() && !cell(Field::Units).isEmpty())
            return;
        if (!m_context.has(Field::Count) && !troop.name.isEmpty() && troop.name.front().isDigit()) {
            SourceRecord split = splitCount(troop.name);
            if (const auto count = values::readCount(split.cells[Field::Count]);
                count.value && *count.value <= limits::count) {
                m_context.found.countFromName.append(troop.name);
                troop.name = split.cells[Field::Name];
                troop.count = *count.value;
                return mark(Field::Count, CellMark::Guess, Text::tr("The number before the name."));
            }
        }
        if (!text.isEmpty()) {
            troop.count =
                strictly<Count>(Field::Count, values::readCount(text, m_context.mark), 0, limits::count).value_or(0);
        } else if ((m_context.has(Field::Count) || m_context.has(Field::Units)) &&
                   m_context.part->format != ImportFormat::StatBlocks) {
            const QString why = Text::tr("There is no count, so it is taken as 1.");
            report(Field::Count, CellMark::Doubt, place(Field::Count) + ": " + why, why);
        } else {
            static const QRegularExpression vague(R"((?:^|\()(?:lots|some|several|many|a few|\?+)[ )])",
                                                  QRegularExpression::CaseInsensitiveOption);
            if (m_guessing && troop.name.contains(vague))
                doubt(Field::Name, Text::tr("does not say how many, so it is taken as 1"));
            mark(Field::Count, CellMark::Default, Text::tr("Not given. Type how many there are."));
        }
    }

    void multiplyUnits() {
        if (cell(Field::Units).isEmpty())
            return;
        ImportedTroop& troop = m_row.troop;
        const bool hasTotal = !m_source.cells.value(m_context.column(Field::Count)).isEmpty();
        // Half a company is a fair count, though half a soldier is not.
        const auto whole = values::readCount(cell(Field::Units), m_context.mark);
        const auto units = strictly(Field::Units,
                                    whole.value && std::abs(*whole.value) <= limits::count
                                        ? values::Reading<Decimal>{Decimal::whole(*whole.value), whole.doubt}
                                        : values::readNumber(cell(Field::Units), m_context.mark),
                                    Decimal(), Decimal::whole(limits::count));
        if (units && !troop.stats.unitSize && !hasTotal)
            refuse(Field::Units, Text::tr("counts units, but the row does not say how many make one"));
        if (!units || !troop.stats.unitSize)
            return;
        const Count product = std::llround(units->toDouble() * *troop.stats.unitSize);
        const QString sum = fill(Text::tr("%1 units of %2"), *units, *troop.stats.unitSize);
        if (hasTotal && product != troop.count)
            doubt(Field::Count, fill(Text::tr("is taken for the count, though %1 make %2"), sum, product));
        if (hasTotal)
            return;
        troop.count = within<Count>(Field::Units, product, 0, limits::count).value_or(0);
        mark(Field::Count, CellMark::Guess, sum + '.');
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
        if (!m_source.fifthEdition && (!besideThac0 || m_context.found.ascending == 0))
            ++(scale == ArmourScale::Ascending ? m_context.found.ascending : m_context.found.descending);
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
            return hitDiceFromHp();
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

    std::optional<values::HitDice> hitDiceFromHp() {
        const Field field = cell(Field::MaxHp).isEmpty() ? Field::Hp : Field::MaxHp;
        auto dice = values::diceOfHp(cell(field), m_source.fifthEdition);
        QString how = Text::tr("The dice of its hp.");
        if (!dice) {
            const auto con = values::readAbility(cell(Field::Con));
            const auto die = m_source.fifthEdition ? values::hitDieOfSize(cell(Field::Size)) : std::nullopt;
            const int bonus = !con || !m_source.fifthEdition ? 0
                              : con->isSigned                ? con->figure
                                                             : values::fifthEditionModifier(con->figure);
            const double each = (die.value_or(8) + 1) / 2.0 + bonus;
            dice = values::hitDiceFromHp(cell(field), each);
            if (dice)
                (die && con ? m_context.found.hdFromSize : m_context.found.hdFromHp).append(m_row.troop.name);
            how = fill(Text::tr("Its hp, at d%1%2 for each hit die."), die.value_or(8),
                       bonus == 0 ? QString() : signedText(bonus));
        }
        if (!dice || !within(field, std::optional(dice->hd), Decimal(), limits::hitDice))
            return std::nullopt;
        mark(Field::Hd, CellMark::Guess, how);
        return dice;
    }

    std::optional<int> readMorale() {
        const QString text = m_source.cells.value(m_context.column(Field::Morale));
        if (text.isEmpty() || text.contains("mindless", Qt::CaseInsensitive))
            return std::nullopt;
        if (!m_guessing)
            return whole(Field::Morale, -limits::modifier, limits::modifier);
        const auto morale = asModifier(Field::Morale, values::readMorale(cell(Field::Morale)));
        const bool isWorded = values::isSecondEditionMorale(text);
        const MoraleScale scale = m_context.options.morale.value_or(isWorded ? MoraleScale::On2d10 : m_context.morale);
        if (morale && (morale > 12 || isWorded || scale == MoraleScale::On2d10))
            m_context.result.morale = scale;
        if (morale && morale <= 20 && scale == MoraleScale::On2d10) {
            ++m_context.found.moraleOn2d10;
            mark(Field::Morale, CellMark::Guess, fill(Text::tr("As likely on 2d6 as %1 is on 2d10."), cutTo(text, 40)));
            return values::moraleFrom2d10(cell(Field::Morale));
        }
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
        static const QRegularExpression brokenDice(R"(\dd(?![\d%])|\dd\d+[^\W\dx_]|(?<![a-z])[a-z]d\d)");
        if (most > 0 && cell(Field::Appearing).contains(brokenDice))
            doubt(Field::Appearing, fill(Text::tr("has dice that cannot be read, and is taken as %1"), *most));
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
        // Many hp make a captain no giant.
        const auto hd = cell(Field::Hd).isEmpty() ? std::nullopt : stats.hd;
        const QString fly = cell(Field::Fly);
        const bool flies =
            values::readFlag(fly).value_or(values::firstInteger(fly) > 0 || fly.contains("fly", Qt::CaseInsensitive));
        const CreatureClues clues{m_row.troop.name,  cell(Field::CreatureType),
                                  cell(Field::Size), flies ? "fly" : cell(Field::Movement),
                                  weapons,           hd,
                                  stats.morale,      m_source.fifthEdition};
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
};

} // namespace

ImportRow readTroopRow(SheetContext& context, int source) {
    return TroopReader(context, source).read();
}

} // namespace warledger
