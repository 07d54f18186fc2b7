#include "core/base/Limits.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"

#include <QRegularExpression>

#include <algorithm>

namespace warledger {
namespace {

class HeroReader : public RowReader {
public:
    using RowReader::RowReader;

private:
    void readFigures() override {
        Hero& hero = m_row.hero;
        HeroStats& stats = hero.stats;
        const auto dice = cell(Field::Attack).isEmpty() ? values::readHitDice(cell(Field::Hd)).value : std::nullopt;
        const auto attack = readAttack(dice);
        stats.attack = attack.value_or(0);
        if (!attack)
            mark(Field::Attack, CellMark::Default, Text::tr("Not given."));
        // A column of players' names says who is a PC as well as yes and no do.
        stats.pc = values::readFlag(cell(Field::Pc)).value_or(!cell(Field::Pc).isEmpty());
        if (cell(Field::Pc).isEmpty())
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
        for (const Field field : {Field::Potions, Field::General, Field::Hidden, Field::Notes, Field::Status})
            if (cell(field).isEmpty())
                mark(field, CellMark::Default, Text::tr("Not given."));
        if (cell(Field::Slots).isEmpty() && cell(Field::MaxSlots).isEmpty())
            mark(Field::Slots, CellMark::Default, Text::tr("Not given."));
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
        if (!hp && !full)
            mark(Field::Hp, CellMark::Default, Text::tr("Not given."));
        if (!hp && !full && !m_row.isFaulty() && m_context.part->format != ImportFormat::TypedLine) {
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
};

} // namespace

ImportRow readHeroRow(SheetContext& context, int source) {
    return HeroReader(context, source).read();
}

} // namespace warledger
