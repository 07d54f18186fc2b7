#include "core/base/Limits.h"
#include "core/exchange/roster/Guesses.h"
#include "core/exchange/roster/RowReader.h"

namespace warledger {
namespace {

class HeroReader : public RowReader {
public:
    using RowReader::RowReader;

private:
    void readFigures() override {
        Hero& hero = m_row.hero;
        HeroStats& stats = hero.stats;
        const auto attack = readAttack(values::readHitDice(cell(Field::Hd)).value);
        stats.attack = attack.value_or(0);
        // A column of players' names says who is a PC as well as yes and no do.
        const auto pc = cell(Field::Pc).isEmpty() || !cell(Field::Pc).front().isLetter()
                            ? flag(Field::Pc)
                            : values::readFlag(cell(Field::Pc)).value_or(true);
        stats.pc = pc.value_or(false);
        readHp(pc.has_value());
        readLevels();
        stats.intelligence = readAbility(Field::Int);
        stats.wisdom = readAbility(Field::Wis);
        stats.charisma = readAbility(Field::Cha);
        HeroSupplies& supplies = m_row.condition.supplies;
        const auto potions = whole(Field::Potions, 0, limits::supplies);
        supplies.potions = potions.value_or(0);
        const auto left = take(Field::Slots, values::readSlots(cell(Field::Slots)));
        const auto full = take(Field::MaxSlots, values::readSlots(cell(Field::MaxSlots)));
        stats.maxSlots = full.value_or(left.value_or(SpellSlots{}));
        supplies.spellSlots = left.value_or(stats.maxSlots);
        const auto general = flag(Field::General);
        const auto hidden = flag(Field::Hidden);
        hero.general = general.value_or(false);
        hero.hidden = hidden.value_or(false);
        stats.spells = abilities(Field::Spells, AbilityOwner::Hero);
        hero.notes = written(Field::Notes);
        if (hero.notes.size() > limits::notesLength)
            refuse(Field::Notes, fill(Text::tr("is longer than %1 characters"), limits::notesLength));
        const auto status = enumFromKey<HeroStatus>(cell(Field::Status).toLower());
        m_row.condition.status = status.value_or(HeroStatus::Active);
        if (!status && !cell(Field::Status).isEmpty())
            doubt(Field::Status, Text::tr("is not active, captured or dead, so the hero is active"));
        markDefaults({{Field::Attack, attack.has_value()},
                      {Field::Pc, pc.has_value()},
                      {Field::Potions, potions.has_value()},
                      {Field::General, general.has_value()},
                      {Field::Hidden, hidden.has_value()},
                      {Field::Status, status.has_value()},
                      {Field::Notes, !cell(Field::Notes).isEmpty()},
                      {Field::Slots, left || full}},
                     Text::tr("Not given."));
        if (const Status valid = validate(stats).and_then([&] { return validate(supplies, stats); });
            !valid && !m_row.isFaulty())
            report(Field::Hp, CellMark::Error, valid.error().message);
    }

    void readHp(bool saysPc) {
        HeroStats& stats = m_row.hero.stats;
        const auto pair = take(Field::Hp, values::readHp(cell(Field::Hp)));
        const auto hp = within(Field::Hp, pair ? std::optional(pair->now) : std::nullopt, 0, limits::hp);
        auto full = whole(Field::MaxHp, 1, limits::hp);
        full = full || !pair ? full : within(Field::Hp, pair->full, 1, limits::hp);
        stats.maxHp = full.value_or(std::max(hp.value_or(1), 1));
        stats.tracked = flag(Field::Tracked).value_or(hp || full);
        m_row.condition.supplies.hp = hp.value_or(stats.maxHp);
        if (hp > stats.maxHp)
            refuse(Field::Hp, fill(Text::tr("is more than the full hp, %1"), stats.maxHp));
        if (hp == 0 && !full)
            refuse(Field::Hp, Text::tr("leaves the full hp unknown. Write it as 0/12"));
        const bool isSilent = !hp && !full && !m_row.mark(Field::Hp);
        markDefaults({{Field::Hp, hp || full}}, Text::tr("Not given."));
        if (isSilent && m_context.part->format != ImportFormat::TypedLine) {
            stats.pc = stats.pc || !saysPc;
            if (!saysPc)
                mark(Field::Pc, CellMark::Guess, Text::tr("With no hp, a PC unless the army is not the players'."));
            report(Field::Hp, CellMark::Doubt, Text::tr("There are no hp, so they are not tracked."));
        }
    }

    void readLevels() {
        HeroStats& stats = m_row.hero.stats;
        const auto level =
            within(Field::Level, take(Field::Level, values::readLevel(cell(Field::Level))), 0, limits::modifier);
        const auto read =
            take(Field::Class, values::Reading<ClassLevels>{levelsOf(cell(Field::Class), level.value_or(0))});
        const QString classes = read ? cell(Field::Class) : QString();
        const ClassLevels levels = classes.isEmpty() ? ClassLevels{level.value_or(0), 0} : *read;
        const auto fighter = whole(Field::FighterLevel, 0, limits::modifier);
        const auto caster = whole(Field::CasterLevel, 0, limits::modifier);
        stats.fighterLevel = fighter.value_or(levels.fighter);
        stats.casterLevel = caster.value_or(levels.caster);
        markDefaults({{Field::FighterLevel, fighter || level || values::firstInteger(classes)},
                      {Field::CasterLevel, caster || levels.caster > 0}},
                     Text::tr("Not given."));
        if (!fighter && m_row.gives(Field::FighterLevel))
            mark(Field::FighterLevel, CellMark::Guess,
                 classes.isEmpty() ? Text::tr("With no class given, every level counts.")
                                   : Text::tr("The levels in a fighting class."));
        if (!caster && levels.caster > 0)
            mark(Field::CasterLevel, CellMark::Guess, Text::tr("The level in a casting class."));
    }

    int readAbility(Field field) {
        const auto ability = take(field, values::readAbility(cell(field)));
        markDefaults({{field, ability.has_value()}}, Text::tr("Not given."));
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
};

} // namespace

ImportRow readHeroRow(SheetContext& context, int source) {
    return HeroReader(context, source).read();
}

} // namespace warledger
